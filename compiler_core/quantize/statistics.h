#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler_core/ir/types/tensor_type.h"

namespace lowerdeck {

/// The distribution of one value. Bins have a width that is a power of two and begin at a multiple
/// of it, so they merge exactly: the result does not depend on the order of the samples.
class Histogram {
public:
    static constexpr std::size_t binCount = 2048;

    /// Values that are not finite are noted, and left out of the bins and the range. Returns the
    /// range of these values alone, if any is finite.
    std::optional<Interval> add(std::span<const float> values);
    void merge(const Histogram& other);

    [[nodiscard]] bool empty() const { return counts_.empty(); }
    [[nodiscard]] bool allFinite() const { return allFinite_; }
    /// The smallest and the largest value seen.
    [[nodiscard]] Interval range() const { return range_; }
    /// The moving average of each sample's smallest and largest value; `range` if none was set.
    [[nodiscard]] Interval averageRange() const { return average_.value_or(range_); }
    void setAverageRange(Interval average) { average_ = average; }
    [[nodiscard]] std::span<const std::uint64_t> counts() const { return counts_; }
    [[nodiscard]] double binWidth() const;
    [[nodiscard]] double binStart(std::size_t bin) const;

    bool operator==(const Histogram&) const = default;

private:
    void cover(Interval range);

    std::vector<std::uint64_t> counts_;
    std::int64_t firstBin_ = 0;  // in widths from zero
    int exponent_ = 0;           // the width is 2 to this power
    Interval range_{0, 0};
    std::optional<Interval> average_;
    bool allFinite_ = true;
};

/// What calibration learnt from one data set, by Node::key. Copies share the histograms.
struct Statistics {
    std::unordered_map<Hash, std::shared_ptr<const Histogram>> histograms;
    std::size_t samples = 0;
    Hash content = 0;  // of the samples, in order

    [[nodiscard]] const Histogram* find(Hash key) const {
        const auto found = histograms.find(key);
        return found == histograms.end() ? nullptr : found->second.get();
    }
};

}  // namespace lowerdeck
