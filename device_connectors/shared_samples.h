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

/// The runners share the samples, and then the first is timed alone.
Result<JobReport> runSplit(const Job& job, std::span<const JobRunner> runners,
                           const Progress& progress);

/// Fails unless their answers can count as those of one device.
Result<void> requireAlike(const DeviceInfo& first, const DeviceInfo& other);
/// The first, with the tighter limits of the two.
DeviceInfo commonTo(DeviceInfo first, const DeviceInfo& other);

/// Several identical devices as one. They share the samples, and then the first is timed alone.
/// Its probe fails if they differ.
std::unique_ptr<Device> splitAcross(std::vector<std::shared_ptr<Device>> devices);

}  // namespace lowerdeck
