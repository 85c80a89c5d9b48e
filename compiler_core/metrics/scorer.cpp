#include "compiler_core/metrics/scorer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace lowerdeck {
namespace {

bool hasNan(std::span<const float> values) {
    return std::ranges::any_of(values, [](float value) { return std::isnan(value); });
}

bool hasNan(const Tensor& tensor) {
    if (!isFloating(tensor.dtype())) return false;
    const Tensor floats = tensor.cast(DType::Float32);
    return hasNan(floats.elements<float>());
}

std::int32_t topClass(std::span<const float> scores) {
    if (hasNan(scores)) return noClass;
    return static_cast<std::int32_t>(std::ranges::max_element(scores) - scores.begin());
}

std::int32_t rankOf(std::int32_t label, std::span<const float> scores) {
    if (hasNan(scores)) return std::numeric_limits<std::int32_t>::max();
    std::int32_t ahead = 0;
    for (std::int32_t i = 0; i < std::ssize(scores); ++i) {
        ahead += scores[i] > scores[label] || (i < label && scores[i] == scores[label]) ? 1 : 0;
    }
    return ahead;
}

std::int32_t labelOf(const Sample& sample, std::size_t row) {
    return static_cast<std::int32_t>(sample.label->elements<std::int64_t>()[row]);
}

std::vector<std::int32_t> classNumbers(const Tensor& output, std::int32_t limit) {
    const Tensor numbers = output.cast(DType::Int64);
    return transformed<std::int32_t>(numbers.elements<std::int64_t>(), [&](std::int64_t number) {
        return number >= 0 && number < limit ? number : noClass;
    });
}

std::vector<Confusion> confusionOfPixels(std::span<const std::int32_t> labels,
                                         std::span<const std::int32_t> answers) {
    std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t> counts;
    for (std::size_t start = 0, end = 0; start < labels.size(); start = end) {
        while (end < labels.size() && labels[end] == labels[start] &&
               answers[end] == answers[start]) {
            ++end;
        }
        if (labels[start] != noClass) counts[{labels[start], answers[start]}] += end - start;
    }
    std::vector<Confusion> cells;
    cells.reserve(counts.size());
    for (const auto& [pair, count] : counts) cells.push_back({pair.first, pair.second, count});
    return cells;
}

/// As many rows as are labelled anomalous, from the largest error down.
void flagAnomalies(std::vector<Answer>& rows) {
    auto byError = transformed<Answer*>(rows, [](Answer& row) { return &row; });
    std::ranges::stable_sort(byError, std::greater(), &Answer::error);
    std::ptrdiff_t left = std::ranges::count(rows, 1, &Answer::label);
    for (Answer* row : byError) row->answer = left-- > 0 ? 1 : 0;
}

std::int32_t classesThatOccur(std::span<const Answer> rows) {
    std::int32_t highest = noClass;
    for (const Answer& row : rows) {
        highest = std::max({highest, row.label, row.answer});
        for (const Confusion& cell : row.pixels) {
            highest = std::max({highest, cell.label, cell.answer});
        }
    }
    return highest + 1;
}

}  // namespace

Scorer::Scorer(Task task, bool labelled, std::vector<std::string> classNames)
    : answers_{.task = task, .labelled = labelled && task != Task::Values} {
    if (task != Task::Values) answers_.classNames = std::move(classNames);
}

std::int32_t Scorer::classLimit() const {
    const auto named = static_cast<std::int32_t>(answers_.classNames.size());
    return named > 0 ? named : maxClasses;
}

std::int64_t Scorer::rowCount(const Sample& sample, const Tensor& output) const {
    return answers_.labelled ? static_cast<std::int64_t>(sample.label->size())
                             : rowsOf(output.shape(), answers_.task);
}

Result<void> Scorer::addClassScores(const Sample& sample, const Tensor& output) {
    const Tensor floats = output.cast(DType::Float32);
    const std::size_t rows = rowCount(sample, output);
    const std::size_t classes = floats.size() / rows;
    answers_.classes = static_cast<std::int32_t>(std::min<std::size_t>(classes, maxClasses));
    if (answers_.labelled) LD_TRY(requireClassLabels(sample, answers_.classes));
    for (std::size_t index = 0; index < rows; ++index) {
        const auto scores = floats.elements<float>().subspan(index * classes, classes);
        Answer& row = answers_.rows.emplace_back();
        row.answer = latest_.emplace_back(topClass(scores));
        if (!answers_.labelled) continue;
        row.label = labelOf(sample, index);
        row.rank = rankOf(row.label, scores);
    }
    return {};
}

Result<void> Scorer::addClasses(const Sample& sample, const Tensor& output) {
    if (answers_.labelled) LD_TRY(requireClassLabels(sample, classLimit()));
    latest_ = classNumbers(output, classLimit());
    for (std::size_t index = 0; index < latest_.size(); ++index) {
        Answer& row = answers_.rows.emplace_back();
        row.answer = latest_[index];
        if (!answers_.labelled) continue;
        row.label = labelOf(sample, index);
        row.rank = row.answer == row.label ? 0 : 1;
    }
    return {};
}

Result<void> Scorer::addReconstruction(const Sample& sample, const Tensor& output) {
    answers_.classes = 2;
    if (answers_.labelled) {
        LD_TRY_IN(fail("an autoencoder is scored with 0 for normal and 1 for anomalous"),
                  requireClassLabels(sample, 2));
    }
    const auto input = std::ranges::find(sample.inputs, output.shape(), &Tensor::shape);
    if (input == sample.inputs.end()) return fail("no input has the first output's shape");
    const Tensor given = input->cast(DType::Float32);
    const Tensor made = output.cast(DType::Float32);
    const std::size_t rows = rowCount(sample, output);
    const std::size_t width = made.size() / rows;
    for (std::size_t index = 0; index < rows; ++index) {
        Difference difference;
        difference.add(made.elements<float>().subspan(index * width, width),
                       given.elements<float>().subspan(index * width, width));
        Answer& row = answers_.rows.emplace_back();
        row.error = difference.notFinite > 0
                        ? HUGE_VALF
                        : static_cast<float>(difference.noise / static_cast<double>(width));
        if (answers_.labelled) row.label = labelOf(sample, index);
    }
    return {};
}

void Scorer::readPixels(const Tensor& output) {
    if (answers_.task == Task::Mask) {
        latest_ = classNumbers(output, classLimit());
    } else if (answers_.task == Task::MaskScores) {
        const std::size_t classes = output.shape()[1];
        answers_.classes = static_cast<std::int32_t>(classes);
        const Tensor byPixel = output.cast(DType::Float32).permuted({0, 2, 3, 1});
        for (auto rest = byPixel.elements<float>(); !rest.empty(); rest = rest.subspan(classes)) {
            latest_.push_back(topClass(rest.first(classes)));
        }
    } else {
        answers_.classes = 2;
        const Tensor floats = output.cast(DType::Float32);
        const auto values = floats.elements<float>();
        // Rounding may take a probability a little beyond its range.
        const auto isLogit = [](float value) { return value < -0.01F || value > 1.01F; };
        const float threshold = std::ranges::any_of(values, isLogit) ? 0 : 0.5F;
        for (const float value : values) {
            latest_.push_back(std::isnan(value) ? noClass : static_cast<int>(value > threshold));
        }
    }
}

/// The labels, with `noClass` for those that do not count.
std::vector<std::int32_t> Scorer::countedPixels(const Sample& sample, std::int64_t classes) {
    const bool classesKnown = answers_.task != Task::Mask || !answers_.classNames.empty();
    std::vector<std::int32_t> counted;
    counted.reserve(sample.label->size());
    for (std::int64_t label : sample.label->elements<std::int64_t>()) {
        if (answers_.task == Task::Foreground) label = std::min<std::int64_t>(label, 1);
        if ((label < -1 || label >= classes) && label != unlabelledPixel && !strayPixel_) {
            strayPixel_ = warning(
                "pixels labelled beyond the model's classes, 0 to {}, do not count; the first is "
                "{} in {}",
                classes - 1, label, sample.name);
        }
        const bool ignored =
            label < 0 || label >= classes || (label == unlabelledPixel && !classesKnown);
        counted.push_back(ignored ? noClass : static_cast<std::int32_t>(label));
    }
    return counted;
}

void Scorer::addMasks(const Sample& sample, const Tensor& output) {
    readPixels(output);
    std::vector<std::int32_t> labels;
    if (answers_.labelled) {
        labels =
            countedPixels(sample, answers_.task == Task::Mask ? classLimit() : answers_.classes);
    }
    const Shape& shape = answers_.labelled ? sample.label->shape() : output.shape();
    const std::size_t area = latest_.size() / (shape.size() > 2 ? shape.front() : 1);
    for (std::size_t start = 0; start < latest_.size(); start += area) {
        const auto answered = std::span(latest_).subspan(start, area);
        Answer& row = answers_.rows.emplace_back();
        row.mask = SmallMask::of(answered, shape.back());
        if (!answers_.labelled) continue;
        row.labelMask = SmallMask::of(std::span(labels).subspan(start, area), shape.back());
        row.pixels = confusionOfPixels(std::span(labels).subspan(start, area), answered);
    }
}

Result<void> Scorer::add(const CheckedSample& sample, std::span<const Tensor> outputs) {
    if (answers_.labelled && !sample.label) return fail("{} has no label", sample.name);
    latest_.clear();
    if (answers_.task == Task::ClassScores) LD_TRY(addClassScores(sample, outputs[0]));
    if (answers_.task == Task::Classes) LD_TRY(addClasses(sample, outputs[0]));
    if (answers_.task == Task::Reconstruction) LD_TRY(addReconstruction(sample, outputs[0]));
    if (answersWithMasks(answers_.task)) addMasks(sample, outputs[0]);
    const auto holdsNan = [](const Tensor& output) { return hasNan(output); };
    samplesWithNan_ += std::ranges::any_of(outputs, holdsNan) ? 1 : 0;
    answers_.samples.push_back({.name = sample.name, .check = sample.check});
    return {};
}

Result<void> Scorer::add(const CheckedSample& sample, std::span<const Tensor> outputs,
                         std::span<const Tensor> floatOutputs, Scorer& floatScorer) {
    if (!std::ranges::equal(outputs, floatOutputs, {}, &Tensor::size, &Tensor::size)) {
        return fail("the program's outputs differ from the model's in number or size");
    }
    const std::size_t withNanBefore = samplesWithNan_;
    LD_TRY(add(sample, outputs));
    LD_TRY(floatScorer.add(sample, floatOutputs));
    answers_.besideFloat = true;
    LD_TRY(errors_.add(outputs, floatOutputs));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        Difference difference;
        LD_TRY(difference.add(outputs[i], floatOutputs[i]));
        if (difference.notFinite > 0) samplesWithNan_ = withNanBefore + 1;
    }
    std::size_t same = 0;
    for (std::size_t i = 0; i < latest_.size(); ++i) {
        same += latest_[i] == floatScorer.latest_[i] && latest_[i] != noClass ? 1 : 0;
    }
    if (same > 0) {
        answers_.samples.back().agreement =
            static_cast<float>(same) / static_cast<float>(latest_.size());
    }
    return {};
}

Answers Scorer::answers() const {
    Answers answers = answers_;
    if (answers.task == Task::Reconstruction && answers.labelled) flagAnomalies(answers.rows);
    if (answers.task == Task::Classes || answers.task == Task::Mask) {
        answers.classes =
            answers.classNames.empty() ? classesThatOccur(answers.rows) : classLimit();
    }
    const Verdict verdict = errors_.verdict();
    const PartError* worst = verdict.noisiest();
    for (std::size_t i = 0; worst != nullptr && i < worst->samples.size(); ++i) {
        answers.samples[i].signal = static_cast<float>(worst->samples[i].signal);
        answers.samples[i].noise = static_cast<float>(worst->samples[i].noise);
    }
    return answers;
}

std::vector<Difference> Scorer::differences() const {
    return transformed<Difference>(errors_.verdict().parts, &PartError::difference);
}

std::vector<Message> Scorer::warnings() const {
    std::vector<Message> warnings;
    if (samplesWithNan_ > 0) {
        warnings.push_back(
            warning("the outputs for {} of {} samples hold values that are not numbers",
                    samplesWithNan_, answers_.samples.size()));
    }
    if (const Verdict verdict = errors_.verdict();
        samplesWithNan_ == 0 && verdict.status() == Verdict::Status::Ruined)
        warnings.push_back(warning("on these samples the outputs are far from float's")
                               .because(describeWorst(verdict)));
    if (strayPixel_) warnings.push_back(*strayPixel_);
    if (!answers_.labelled) return warnings;
    const std::vector<Answer>& rows = answers_.rows;
    const auto isBlank = [](const Answer& row) { return row.pixels.empty(); };
    if (answersWithMasks(answers_.task) && std::ranges::all_of(rows, isBlank)) {
        warnings.push_back(warning("no pixel is labelled with one of the model's classes"));
    }
    const auto anomalies = std::ranges::count(rows, 1, &Answer::label);
    if (answers_.task == Task::Reconstruction &&
        (anomalies == 0 || anomalies == std::ssize(rows))) {
        warnings.push_back(warning("there is no AUC without both normal and anomalous samples"));
    }
    return warnings;
}

}  // namespace lowerdeck
