#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// `Backend::generalize` for kernel sequences. Kernels resize their results, so only the integer
/// arguments that differ between the probes need a formula.
Result<void> generalizeKernels(std::span<const Lowered> probes, const DynamicShapes& shapes);

}  // namespace lowerdeck
