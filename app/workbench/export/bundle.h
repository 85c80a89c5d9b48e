#pragma once

#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// ExecuTorch's BundledProgram (.bpte): the finished program, with each sample of `data` as
/// a test case. The expected outputs are those of the LibTorch simulation.
Result<Bytes> bundledProgram(const Build& build, const DataSource& data, const Progress& progress);

}  // namespace lowerdeck
