#pragma once

#include <cstddef>
#include <optional>
#include <span>

// 95% confidence intervals for the difference between two scores of the same samples.

namespace lowerdeck {

struct ConfidenceInterval {
    double low = 0;
    double high = 0;

    bool operator==(const ConfidenceInterval&) const = default;
};

/// A variance from fewer samples than this says too little for an interval.
inline constexpr std::size_t minForAnInterval = 5;

/// The point of Student's t that has 2.5% above it, for at least four degrees of freedom.
double studentQuantile(std::size_t degrees);

/// For a share of hits, in points of percent, by Bonett and Price's adjusted Wald method. `gained`
/// of the rows are hits only in the first score, and `lost` only in the second.
ConfidenceInterval pairedShareInterval(std::size_t gained, std::size_t lost, std::size_t rows);

/// For any smooth score. `leftOut[i]` is the difference without sample i.
std::optional<ConfidenceInterval> jackknifeInterval(double difference,
                                                    std::span<const double> leftOut);

/// For an AUC, by DeLong's method, from the differences of each row's placements.
std::optional<ConfidenceInterval> deLongInterval(std::span<const double> normal,
                                                 std::span<const double> anomalous);

}  // namespace lowerdeck
