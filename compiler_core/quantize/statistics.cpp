#include "compiler_core/quantize/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace lowerdeck {
namespace {

// GCC's portable vectors: the compiler will not vectorize float comparisons by itself.
using Floats = float __attribute__((vector_size(16)));
using Integers = std::int32_t __attribute__((vector_size(16)));
constexpr std::size_t lanes = sizeof(Floats) / sizeof(float);

Floats load(const float* values) {
    Floats loaded;
    std::memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

/// The smallest and largest value, or nothing if one is not finite.
std::optional<Interval> finiteRange(std::span<const float> values) {
    constexpr std::size_t ways = 4;  // independent chains hide the latency of each comparison
    std::array<Floats, ways> low{};
    low.fill(Floats{} + values[0]);
    std::array<Floats, ways> high = low;
    Integers unordered{};
    std::size_t i = 0;
    for (; i + ways * lanes <= values.size(); i += ways * lanes) {
#pragma GCC unroll 4
        for (std::size_t way = 0; way < ways; ++way) {
            const Floats next = load(&values[i + way * lanes]);
            low[way] = low[way] < next ? low[way] : next;
            high[way] = high[way] > next ? high[way] : next;
            unordered |= next != next;  // NOLINT(misc-redundant-expression): true for NaN
        }
    }
    Interval range{values[0], values[0]};
    bool finite = true;
    const auto include = [&](float value) {
        finite = finite && std::isfinite(value);
        range = {std::min(range.low, value), std::max(range.high, value)};
    };
    for (; i < values.size(); ++i) include(values[i]);
    for (std::size_t lane = 0; lane < ways * lanes; ++lane) {
        finite = finite && unordered[lane % lanes] == 0;
        include(low[lane / lanes][lane % lanes]);
        include(high[lane / lanes][lane % lanes]);
    }
    return finite ? std::optional(range) : std::nullopt;
}

std::int64_t binOf(float value, int exponent) {
    return static_cast<std::int64_t>(std::floor(std::ldexp(double{value}, -exponent)));
}

/// The finest bins that span the range. They are never finer than float32 is at its far end, so
/// bin numbers stay exact in a float.
int exponentFor(Interval range) {
    constexpr int finest = -100;
    constexpr int exactBits = 22;
    const float reach = std::max(-range.low, range.high);
    int exponent = reach == 0 ? finest : std::max(finest, std::ilogb(reach) - exactBits);
    while (binOf(range.high, exponent) - binOf(range.low, exponent) >=
           static_cast<std::int64_t>(Histogram::binCount)) {
        ++exponent;
    }
    return exponent;
}

/// Where a bin falls once the width has doubled `steps` times.
std::int64_t coarser(std::int64_t bin, int steps) {
    constexpr int allBits = 63;
    return bin >> std::min(steps, allBits);
}

}  // namespace

double Histogram::binWidth() const {
    return std::ldexp(1.0, exponent_);
}

double Histogram::binStart(std::size_t bin) const {
    return static_cast<double>(firstBin_ + static_cast<std::int64_t>(bin)) * binWidth();
}

void Histogram::cover(Interval range) {
    if (!empty()) range = {std::min(range.low, range_.low), std::max(range.high, range_.high)};
    range_ = range;
    const int exponent = exponentFor(range);
    const std::int64_t firstBin = binOf(range.low, exponent);
    if (!empty() && exponent == exponent_ && firstBin == firstBin_) return;

    std::vector<std::uint64_t> counts(binCount);
    for (std::int64_t bin = 0; bin < std::ssize(counts_); ++bin) {
        if (counts_[bin] == 0) continue;
        counts[coarser(firstBin_ + bin, exponent - exponent_) - firstBin] += counts_[bin];
    }
    counts_ = std::move(counts);
    exponent_ = exponent;
    firstBin_ = firstBin;
}

std::optional<Interval> Histogram::add(std::span<const float> values) {
    if (values.empty()) return {};
    const std::optional<Interval> range = finiteRange(values);
    if (!range) {
        allFinite_ = false;
        std::vector<float> finite(values.begin(), values.end());
        std::erase_if(finite, [](float value) { return !std::isfinite(value); });
        return add(finite);
    }
    cover(*range);

    // Runs of one value, as ReLU leaves, would make each count wait for the last; lanes do not.
    constexpr std::size_t worthLanes = 4 * binCount;
    constexpr std::size_t maxAtOnce = std::size_t{1} << 31;
    const auto perWidth = static_cast<float>(1 / binWidth());
    const auto first = static_cast<std::int32_t>(firstBin_);
    while (values.size() >= worthLanes) {
        const std::size_t count = std::min(values.size(), maxAtOnce) / lanes * lanes;
        std::array<std::array<std::uint32_t, lanes>, binCount> local{};
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats scaled = load(&values[i]) * perWidth;
            const Integers cut = __builtin_convertvector(scaled, Integers);
            const Integers bins = cut + (scaled < __builtin_convertvector(cut, Floats)) - first;
#pragma GCC unroll 4
            for (std::size_t lane = 0; lane < lanes; ++lane)
                ++local[bins[lane] & (binCount - 1)][lane];
        }
        for (std::size_t bin = 0; bin < binCount; ++bin) {
            for (const std::uint32_t part : local[bin]) counts_[bin] += part;
        }
        values = values.subspan(count);
    }
    for (const float value : values) {
        const float scaled = value * perWidth;
        const auto cut = static_cast<std::int32_t>(scaled);
        ++counts_[(cut - (scaled < static_cast<float>(cut) ? 1 : 0) - first) & (binCount - 1)];
    }
    return range;
}

void Histogram::merge(const Histogram& other) {
    allFinite_ = allFinite_ && other.allFinite_;
    if (other.empty()) return;
    cover(other.range_);
    for (std::int64_t bin = 0; bin < std::ssize(other.counts_); ++bin) {
        if (other.counts_[bin] == 0) continue;
        counts_[coarser(other.firstBin_ + bin, exponent_ - other.exponent_) - firstBin_] +=
            other.counts_[bin];
    }
}

}  // namespace lowerdeck
