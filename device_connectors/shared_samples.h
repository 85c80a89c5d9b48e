#pragma once

#include <functional>
#include <span>

#include "device_connectors/device.h"

namespace lowerdeck {

using JobRunner = std::function<Result<JobReport>(const Job&, const Progress&)>;

/// Deals the job's samples out in turn to the runners, each on a thread of its own. The job's
/// callbacks still run on the calling thread, in sample order. The first failure stops them all.
/// Nothing is timed or traced.
Result<JobReport> shareSamples(const Job& job, std::span<const JobRunner> runners,
                               const Progress& progress);

}  // namespace lowerdeck
