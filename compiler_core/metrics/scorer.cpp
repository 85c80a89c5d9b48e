#include "compiler_core/metrics/scorer.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

constexpr double hundred = 100;

Shape withoutOnes(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

/// An autoencoder's output has one row too, but its largest element is not a class.
bool reconstructs(const Shape& output, std::span<const TensorSpec> inputs) {
    constexpr std::int64_t fewestFeatures = 33;  // below that, equal sizes are often chance
    return std::ranges::any_of(inputs, [&](const TensorSpec& input) {
        return input.shape == output && !output.empty() && output.back() >= fewestFeatures;
    });
}

/// Whether the shape is `rows` rows of at least two scores, with any dimensions of size 1.
bool isScoreTable(const Shape& shape, std::int64_t rows) {
    const Shape dims = withoutOnes(shape);
    if (elementCount(shape) == 0) return false;
    if (rows == 1) return dims.size() == 1 && (shape.size() == 1 || shape[0] == 1);
    return dims.size() == 2 && dims[0] == rows;
}

bool hasNan(std::span<const float> values) {
    return std::ranges::any_of(values, [](float value) { return std::isnan(value); });
}

std::ptrdiff_t argmax(std::span<const float> scores) {
    return std::ranges::max_element(scores) - scores.begin();
}

}  // namespace

Result<Task> taskOf(const TensorSpec& output, const Shape& label,
                    std::span<const TensorSpec> inputs) {
    const Shape& shape = output.shape;
    const bool mask = withoutOnes(label).size() >= 2;
    if (!isFloating(output.dtype) && withoutOnes(shape) == withoutOnes(label)) {
        return mask ? Task::Mask : Task::Classes;
    }
    if (mask && shape.size() == 4 && shape[1] > 1 &&
        withoutOnes({shape[0], shape[2], shape[3]}) == withoutOnes(label)) {
        return Task::MaskScores;
    }
    if (mask) {
        return fail("the first output, {}, is not class scores for masks of shape {}", shape,
                    label);
    }
    if (reconstructs(shape, inputs)) {
        return fail("the first output has the shape of an input, {}, so it is not class scores",
                    shape);
    }
    if (isScoreTable(shape, elementCount(label))) return Task::ClassScores;
    return fail("the first output, {}, is not a row of class scores for each label", shape);
}

void Scorer::Share::add(bool hit) {
    hits += hit ? 1 : 0;
    ++total;
}

std::optional<double> Scorer::Share::percent() const {
    if (total == 0) return std::nullopt;
    return hundred * static_cast<double>(hits) / static_cast<double>(total);
}

Error Scorer::outOfRange(std::int64_t label, std::int64_t classes) const {
    return fail("sample {} has the label {}, but the model's classes are 0 to {}", samples_, label,
                classes - 1);
}

Result<void> Scorer::addScores(const Tensor& output, std::span<const std::int64_t> labels) {
    constexpr std::int64_t five = 5;
    const auto classes = static_cast<std::int64_t>(output.size() / labels.size());
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const std::int64_t label = labels[row];
        if (label < 0 || label >= classes) return outOfRange(label, classes);
        const auto scores = output.elements<float>().subspan(row * classes, classes);
        std::int64_t ahead = 0;
        for (std::int64_t i = 0; i < classes; ++i) {
            const bool behind = i < label ? scores[i] < scores[label] : scores[i] <= scores[label];
            ahead += behind ? 0 : 1;
        }
        top1_.add(ahead == 0);
        if (classes > five) top5_.add(ahead < five);
    }
    return {};
}

void Scorer::addPixel(std::int64_t predicted, std::int64_t label) {
    pixels_.add(predicted == label);
    overlaps_[label].add(predicted == label);
    if (predicted != label) overlaps_[predicted].add(false);
}

Result<void> Scorer::addMaskScores(const Tensor& output, std::span<const std::int64_t> labels) {
    const std::int64_t classes = output.shape()[1];
    const Tensor byPixel = output.permuted({0, 2, 3, 1});
    for (std::size_t pixel = 0; pixel < labels.size(); ++pixel) {
        const std::int64_t label = labels[pixel];
        if (label < 0 || (label == ignoredPixel && classes <= ignoredPixel)) continue;
        if (label >= classes) return outOfRange(label, classes);
        addPixel(argmax(byPixel.elements<float>().subspan(pixel * classes, classes)), label);
    }
    return {};
}

Result<void> Scorer::addLabelled(Task task, const Tensor& output, const Tensor& label) {
    const auto labels = label.elements<std::int64_t>();
    if (task == Task::ClassScores || task == Task::MaskScores) {
        const Tensor scores = output.cast(DType::Float32);
        samplesWithNan_ += hasNan(scores.elements<float>()) ? 1 : 0;
        LD_TRY(task == Task::ClassScores ? addScores(scores, labels)
                                         : addMaskScores(scores, labels));
    } else {
        const Tensor classes = output.cast(DType::Int64);
        const auto predicted = classes.elements<std::int64_t>();
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (task == Task::Classes) {
                top1_.add(predicted[i] == labels[i]);
            } else if (labels[i] >= 0 && labels[i] != ignoredPixel) {
                addPixel(predicted[i], labels[i]);
            }
        }
    }
    ++samples_;
    return {};
}

Result<void> Scorer::addCompared(std::span<const Tensor> outputs, std::span<const Tensor> reference,
                                 std::span<const TensorSpec> inputs) {
    if (!std::ranges::equal(outputs, reference, {}, &Tensor::size, &Tensor::size)) {
        return fail("the program's outputs differ from the model's in number or size");
    }
    energies_.resize(outputs.size());
    bool anyNan = false;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Tensor actualTensor = outputs[i].cast(DType::Float32);
        const Tensor expectedTensor = reference[i].cast(DType::Float32);
        const auto actual = actualTensor.elements<float>();
        const auto expected = expectedTensor.elements<float>();
        for (std::size_t j = 0; j < actual.size(); ++j) {
            if (!std::isfinite(expected[j])) continue;
            anyNan |= !std::isfinite(actual[j]);
            const double wanted = expected[j];
            const double error = std::isfinite(actual[j]) ? actual[j] - wanted : wanted;
            energies_[i].signal += wanted * wanted;
            energies_[i].noise += error * error;
        }
        const Shape& shape = reference[i].shape();
        const std::int64_t rows = shape.size() > 1 ? shape[0] : 1;
        if (i > 0 || !isFloating(reference[i].dtype()) || !isScoreTable(shape, rows) ||
            reconstructs(shape, inputs)) {
            continue;
        }
        const std::size_t classes = actual.size() / rows;
        for (std::size_t first = 0; first < actual.size(); first += classes) {
            agreement_.add(argmax(actual.subspan(first, classes)) ==
                           argmax(expected.subspan(first, classes)));
        }
    }
    samplesWithNan_ += anyNan ? 1 : 0;
    ++samples_;
    return {};
}

Accuracy Scorer::accuracy() const {
    Accuracy accuracy{.samples = samples_,
                      .top1 = top1_.percent(),
                      .top5 = top5_.percent(),
                      .agreement = agreement_.percent(),
                      .pixelAccuracy = pixels_.percent()};
    for (const Energy& energy : energies_) {
        constexpr double decibelsPerDecade = 10;
        const double snr = energy.noise == 0
                               ? highestSnrDb
                               : decibelsPerDecade * std::log10(energy.signal / energy.noise);
        accuracy.snrDb = std::clamp(snr, -highestSnrDb, accuracy.snrDb.value_or(highestSnrDb));
    }
    for (const auto& [label, overlap] : overlaps_) {
        accuracy.meanIou = accuracy.meanIou.value_or(0) +
                           overlap.percent().value_or(0) / static_cast<double>(overlaps_.size());
    }
    return accuracy;
}

std::vector<Error> Scorer::warnings() const {
    if (samplesWithNan_ == 0) return {};
    return {fail("the outputs for {} of {} samples hold values that are not numbers",
                 samplesWithNan_, samples_)};
}

}  // namespace lowerdeck
