#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// Sets the build's account, and once it has a program, whether that fits.
void settleMemory(Build& build);

/// Gives the build its vendor's payloads and its program, with the fastest of the vendor's
/// schedules that fits the recipe's RAM, or else the smallest.
Result<void> finishToFit(Build& build, const Toolbox& tools, VendorCache& cache,
                         const Progress& progress);

}  // namespace lowerdeck
