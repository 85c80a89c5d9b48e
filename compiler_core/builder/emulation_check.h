#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// Runs a finished build's partitions in their vendor's emulator, on what the simulation feeds
/// them for a sample or two, and compares. Returns the first exported node that the vendor's
/// compiler gets wrong, or null. `cache` remembers the answer for each payload.
Result<OriginPtr> findMiscompiledNode(const Build& build, const DataSource& samples,
                                      const Toolbox& tools, VendorCache& cache,
                                      const Progress& progress);

}  // namespace lowerdeck
