#include "compiler_core/metrics/latency.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {

double quantile(std::span<const double> sorted, double share) {
    const double position = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, sorted.size() - 1);
    return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

Latency latencyOf(std::span<const std::chrono::nanoseconds> times) {
    constexpr double half = 0.5;
    constexpr double tenth = 0.1;
    std::vector<double> milliseconds;
    for (const std::chrono::duration<double, std::milli> time : times) {
        milliseconds.push_back(time.count());
    }
    std::ranges::sort(milliseconds);
    constexpr std::size_t maxTimes = 200;
    std::vector<double> kept(std::min(milliseconds.size(), maxTimes));
    for (std::size_t i = 0; i < kept.size(); ++i)
        kept[i] = milliseconds[(2 * i + 1) * milliseconds.size() / (2 * kept.size())];
    return {.medianMs = quantile(milliseconds, half),
            .p10Ms = quantile(milliseconds, tenth),
            .p90Ms = quantile(milliseconds, 1 - tenth),
            .runs = static_cast<int>(times.size()),
            .timesMs = std::move(kept)};
}

}  // namespace lowerdeck
