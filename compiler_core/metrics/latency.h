#pragma once

#include <chrono>
#include <span>

#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// The value that `share` (0 to 1) of the sorted values lie below, interpolated as NumPy does.
double quantile(std::span<const double> sorted, double share);

/// The median and the spread of at least one measured time.
Latency latencyOf(std::span<const std::chrono::nanoseconds> times);

}  // namespace lowerdeck
