#include <cmath>
#include <map>

#include "compiler_core/metrics/scorer.h"

namespace lowerdeck {
namespace {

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

}  // namespace

bool Scorer::holdsLogits(const Tensor& output) {
    const Tensor floats = output.cast(DType::Float32);
    // Rounding may take a probability a little beyond its range.
    return std::ranges::any_of(floats.elements<float>(),
                               [](float value) { return value < -0.01F || value > 1.01F; });
}

void Scorer::noteLogits(bool found) {
    if (!found || asLogits_.empty()) return;
    Scorer other = std::move(asLogits_.front());
    *this = std::move(other);
}

void Scorer::readPixels(const Tensor& output) {
    if (answers_.task == Task::Mask) {
        latest_ = classNumbers(output);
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
        for (const float value : floats.elements<float>()) {
            latest_.push_back(std::isnan(value) ? noClass : static_cast<int>(value > threshold()));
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

}  // namespace lowerdeck
