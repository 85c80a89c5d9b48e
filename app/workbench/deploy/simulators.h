#pragma once

#include <string>

#include "compiler_core/builder/builder.h"
#include "compiler_core/program/contents.h"
#include "device_connectors/device.h"

// Running an NPU's partitions on this computer.

namespace lowerdeck {

/// What would run a plan's NPU partitions on this computer: "the TOSA reference model". It is
/// empty if they need no simulator, or have none.
std::string simulatorTitle(const Plan& plan);

/// Whether the build's target is this computer's own processor, so that times taken here count.
bool runsNatively(const Build& build);

/// The finished program or, on this computer, the one whose partitions go to their simulators.
Result<Program> programToRun(const Build& build, const DeviceInfo& device);

/// Has the job load the simulators of the method's delegates and kernels, and adds those to the
/// device's. Returns their titles, which is nothing on a board.
Result<std::string> loadSimulators(const StoredMethod& method, const Build* build,
                                   DeviceInfo& device, Job& job);

}  // namespace lowerdeck
