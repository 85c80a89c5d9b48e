#include "compiler_core/metrics/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lowerdeck {
namespace {

constexpr double normalQuantile = 1.959963984540054;

double meanOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double varianceOfTheMean(std::span<const double> values) {
    const double mean = meanOf(values);
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const auto count = static_cast<double>(values.size());
    return squares / (count - 1) / count;
}

}  // namespace

/// Fisher's expansion in 1 / degrees, which is within 0.001 from four degrees on.
double studentQuantile(std::size_t degrees) {
    constexpr double z = normalQuantile;
    constexpr double s = z * z;
    constexpr double first = z * (s + 1) / 4;
    constexpr double second = z * ((5 * s + 16) * s + 3) / 96;
    constexpr double third = z * (((3 * s + 19) * s + 17) * s - 15) / 384;
    constexpr double fourth = z * ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    const auto n = static_cast<double>(degrees);
    return z + (first + (second + (third + fourth / n) / n) / n) / n;
}

ConfidenceInterval pairedShareInterval(std::size_t gained, std::size_t lost, std::size_t rows) {
    const auto count = static_cast<double>(rows + 2);
    const double up = static_cast<double>(gained + 1) / count;
    const double down = static_cast<double>(lost + 1) / count;
    const double centre = up - down;
    const double reach = normalQuantile * std::sqrt((up + down - centre * centre) / count);
    return {100 * std::max(centre - reach, -1.0), 100 * std::min(centre + reach, 1.0)};
}

std::optional<ConfidenceInterval> jackknifeInterval(double difference,
                                                    std::span<const double> leftOut) {
    if (leftOut.size() < minForAnInterval) return std::nullopt;
    const std::size_t degrees = leftOut.size() - 1;
    const double reach = studentQuantile(degrees) * static_cast<double>(degrees) *
                         std::sqrt(varianceOfTheMean(leftOut));
    if (!std::isfinite(reach)) return std::nullopt;
    return ConfidenceInterval{difference - reach, difference + reach};
}

std::optional<ConfidenceInterval> deLongInterval(std::span<const double> normal,
                                                 std::span<const double> anomalous) {
    const std::size_t fewer = std::min(normal.size(), anomalous.size());
    if (fewer < minForAnInterval) return std::nullopt;
    const double reach = studentQuantile(fewer - 1) *
                         std::sqrt(varianceOfTheMean(normal) + varianceOfTheMean(anomalous));
    const double difference = meanOf(anomalous);
    return ConfidenceInterval{difference - reach, difference + reach};
}

}  // namespace lowerdeck
