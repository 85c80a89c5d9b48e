#include "compiler_core/metrics/output_parts.h"

#include <cmath>
#include <numeric>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// Calls `visit(index, elements)` for each run of elements that share their index along an axis.
template <typename Visitor>
void forEachSlice(const Tensor& output, std::int64_t axis, const Visitor& visit) {
    const Tensor floats = output.cast(DType::Float32);
    const std::size_t run = contiguousStrides(output.shape())[axis];
    const std::span<const float> values = floats.elements<float>();
    for (std::size_t first = 0; first < values.size(); first += run)
        visit(first / run % output.shape()[axis], values.subspan(first, run));
}

/// The finite values at one index of an axis.
struct SliceValues {
    double squares = 0;
    std::size_t count = 0;
    std::size_t nonZero = 0;
    float low = 0;
    float high = 0;

    void add(std::span<const float> values) {
        for (const float value : values) {
            if (!std::isfinite(value)) continue;
            squares += double{value} * value;
            nonZero += value != 0 ? 1 : 0;
            low = std::min(low, value);
            high = std::max(high, value);
        }
        count += values.size();
    }

    [[nodiscard]] double magnitude() const {
        return std::sqrt(squares / static_cast<double>(std::max<std::size_t>(nonZero, 1)));
    }
    [[nodiscard]] bool isProbability() const { return low == 0 && high <= 1; }
    /// A feature that seldom fires is small by chance, and not by its unit.
    [[nodiscard]] bool isSparse() const { return 2 * nonZero < count; }
};

OutputParts partsAlong(std::span<const Tensor> samples, std::int64_t axis) {
    // Up to this many indices are taken for separate quantities, and more for classes or positions.
    constexpr std::size_t shortAxis = 16;
    constexpr double gap = 4;
    constexpr double widestSpread = 32;
    constexpr double negligible = 1e-7;

    std::vector<SliceValues> slices(samples.front().shape()[axis]);
    for (const Tensor& sample : samples)
        forEachSlice(sample, axis, [&](std::size_t index, auto run) { slices[index].add(run); });
    const bool isShort = slices.size() <= shortAxis;
    auto magnitudes = transformed<double>(slices, &SliceValues::magnitude);
    double likeliest = 0;
    for (const SliceValues& slice : slices) {
        if (slice.isProbability()) likeliest = std::max(likeliest, slice.magnitude());
    }
    for (std::size_t i = 0; i < slices.size() && !isShort; ++i) {
        if (slices[i].isProbability()) magnitudes[i] = likeliest;
    }

    std::vector<std::size_t> order(slices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return magnitudes[i]; });
    OutputParts parts{axis, std::vector<std::size_t>(slices.size())};
    const double largest = magnitudes[order.front()];
    double first = largest;
    double last = largest;
    for (const std::size_t i : order) {
        const double magnitude = magnitudes[i];
        if (!slices[i].isSparse() && magnitude > negligible * largest &&
            (gap * magnitude < (isShort ? first : last) ||
             (slices[i].low < 0 && widestSpread * magnitude < first))) {
            ++parts.count;
            first = magnitude;
        }
        last = magnitude;
        parts.partOfIndex[i] = parts.count - 1;
    }
    return parts;
}

}  // namespace

OutputParts OutputParts::of(std::span<const Tensor> samples) {
    OutputParts best;
    const Tensor& first = samples.front();
    if (!isFloating(first.dtype()) || first.size() == 0) return best;
    for (std::int64_t axis = 0; axis < std::ssize(first.shape()); ++axis) {
        // A few values say little about their magnitude.
        constexpr std::size_t minValues = 8;
        const auto size = static_cast<std::size_t>(first.shape()[axis]);
        if (size == 1 || samples.size() * first.size() / size < minValues) continue;
        if (OutputParts parts = partsAlong(samples, axis); parts.count > best.count)
            best = std::move(parts);
    }
    return best;
}

std::vector<std::vector<float>> OutputParts::split(const Tensor& output) const {
    std::vector<std::vector<float>> parts(count);
    if (count > 1) {
        forEachSlice(output, axis, [&](std::size_t index, auto run) {
            appendRange(parts[partOfIndex[index]], run);
        });
    } else {
        appendRange(parts.front(), output.cast(DType::Float32).elements<float>());
    }
    return parts;
}

std::string OutputParts::subscript(std::size_t part) const {
    constexpr std::size_t maxRuns = 4;
    if (count == 1) return {};
    std::vector<std::string> runs;
    for (std::size_t begin = 0, end = 0; begin < partOfIndex.size(); begin = end) {
        while (end < partOfIndex.size() && partOfIndex[end] == partOfIndex[begin]) ++end;
        if (partOfIndex[begin] != part) continue;
        runs.push_back(end - begin == 1 ? std::to_string(begin) : fmt::format("{}:{}", begin, end));
    }
    if (runs.size() > maxRuns) {
        runs.resize(maxRuns);
        runs.back() = "...";
    }
    std::vector<std::string> dimensions(axis, ":");
    dimensions.push_back(runs.size() == 1 ? runs.front() : '(' + joined(runs) + ')');
    return '[' + joined(dimensions) + ']';
}

}  // namespace lowerdeck
