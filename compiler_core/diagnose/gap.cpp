#include "compiler_core/diagnose/gap.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/diagnose/layers.h"

#include "compiler_core/data/class_layout.h"

namespace lowerdeck {
namespace {

/// The class that each row or pixel of an output stands for. There are none if it has no classes.
std::vector<std::int64_t> topClasses(const Tensor& output) {
    if (!isFloating(output.dtype())) {
        const Tensor classes = output.cast(DType::Int64);
        return {classes.elements<std::int64_t>().begin(), classes.elements<std::int64_t>().end()};
    }
    const Tensor floats = output.cast(DType::Float32);
    const Tensor rows = floats.shape().size() == 4 ? floats.permuted({0, 2, 3, 1}) : floats;
    const std::size_t width = rows.shape().empty() ? 1 : rows.shape().back();
    std::vector<std::int64_t> classes;
    for (std::size_t first = 0; width > 1 && first < rows.size(); first += width) {
        const std::span<const float> scores = rows.elements<float>().subspan(first, width);
        classes.push_back(std::ranges::max_element(scores) - scores.begin());
    }
    return classes;
}

}  // namespace

Result<void> Gap::add(const Tensor& actual, const Tensor& reference) {
    LD_TRY(difference.add(actual, reference));
    const Tensor floats = reference.cast(DType::Float32);
    for (const float value : floats.elements<float>()) {
        if (std::isfinite(value))
            largestReference = std::max(largestReference, double{std::abs(value)});
    }
    return {};
}

Gap& Gap::operator+=(const Gap& other) {
    difference += other.difference;
    largestReference = std::max(largestReference, other.largestReference);
    return *this;
}

std::optional<double> Gap::steps() const {
    if (!step) return {};
    return std::round(difference.maxAbsoluteError / *step);
}

bool isBeyondRounding(const Gap& own, const Plan& plan, ValueId id, bool floatIsHalf) {
    const Difference& difference = own.difference;
    const TensorType& type = plan.graph[id].type;
    if (difference.notFinite > 0) return true;
    if (const std::optional<Interval> held = representableRange(type)) {
        // Tables for 16 bits are interpolated, so these too are measured in steps of 8 bits.
        const double step = (double{held->high} - held->low) / 255;
        const double meanSquare =
            difference.noise / static_cast<double>(std::max<std::size_t>(difference.count, 1));
        return difference.maxAbsoluteError > 2.5 * step ||
               (difference.count >= 64 && std::sqrt(meanSquare) > 0.75 * step);
    }
    if (!isFloating(type.dtype)) return difference.maxAbsoluteError > 0;
    const double share = floatIsHalf && plan.placements[id].partition ? 2e-2 : 1e-3;
    return difference.maxAbsoluteError > share * std::max(own.largestReference, 1e-2);
}

void ClassChanges::add(const Tensor& actual, const Tensor& reference) {
    const std::vector<std::int64_t> got = topClasses(actual);
    const std::vector<std::int64_t> wanted = topClasses(reference);
    for (std::size_t i = 0; i < std::min(got.size(), wanted.size()); ++i) {
        changed += got[i] != wanted[i] ? 1 : 0;
        ++total;
    }
}

std::optional<double> ClassChanges::percent() const {
    if (total == 0) return {};
    return 100 * static_cast<double>(changed) / static_cast<double>(total);
}

Result<void> OutputCost::add(const Outputs& actual, const Outputs& reference) {
    for (std::size_t sample = 0; sample < actual.size(); ++sample, ++samples) {
        LD_TRY(errors.add(actual[sample], reference[sample]));
        if (actual[sample].empty()) continue;
        const Shape& shape = reference[sample][0].shape();
        const bool isEmbedding =
            !shape.empty() && shape.size() < 4 && isEmbeddingSize(shape.back());
        if (!isEmbedding) classes.add(actual[sample][0], reference[sample][0]);
    }
    verdict = errors.verdict();
    return {};
}

double OutputCost::snrDb() const {
    const PartError* part = verdict.noisiest();
    return part == nullptr ? highestSnrDb
                           : snrDbOf(part->difference.signal, share * part->difference.noise);
}

double OutputCost::scoreDb() const {
    return snrDbOf(1, share * noiseAt(verdict.scoreDb()));
}

}  // namespace lowerdeck
