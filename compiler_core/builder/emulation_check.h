#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// Runs a finished build's partitions in their vendor's emulator, on what the simulation feeds
/// them for a sample or two, and compares. It fails with ErrorKind::Miscompiled at the first
/// node that goes wrong. `cache` remembers the answer for each payload.
Result<void> checkInEmulator(const Build& build, const DataSource& samples, const Toolbox& tools,
                             VendorCache& cache, const Progress& progress);

}  // namespace lowerdeck
