#pragma once

#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// Writes ExecuTorch's BundledProgram (.bpte): the finished program, with each sample of `data` as
/// a test case. The expected outputs are those of the LibTorch simulation.
Result<void> writeBundle(const Build& build, const DataSource& data, const Path& path,
                         const Progress& progress = {});

}  // namespace lowerdeck
