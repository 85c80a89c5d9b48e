#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// The program with its weights in `weights`. That is written first, and its keys follow from the
/// contents, so a program never loads another's weights.
Result<void> writeWithWeightsFile(const Build& build, const Path& program, const Path& weights);

}  // namespace lowerdeck
