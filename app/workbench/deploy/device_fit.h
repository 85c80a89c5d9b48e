#pragma once

#include <vector>

#include "compiler_core/builder/builder.h"
#include "compiler_core/program/contents.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// The recipe with what a board says about its kernels, where the recipe itself does not.
Recipe suitedTo(Recipe recipe, const DeviceInfo& device);
/// Fails if the build needs an NPU that the device is known to lack.
Result<void> requireChip(const Build& build, const DeviceInfo& device);

/// Fails if the method's Cortex-M kernels are not those of the board's firmware.
Result<void> requireBoardKernels(const StoredMethod& method, const Build* build,
                                 const DeviceInfo& device);

/// Fails, before anything is sent, if what the probe told rules the job out. Returns warnings.
/// `build` is null for a finished program. With `loadsLibraries`, the user's kernel libraries may
/// bring what the device lacks.
Result<std::vector<Message>> requireFit(const Job& job, const StoredMethod& method,
                                        const Build* build, const DeviceInfo& device,
                                        bool loadsLibraries);

}  // namespace lowerdeck
