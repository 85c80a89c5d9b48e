#pragma once

#include <vector>

#include "compiler_core/base/files.h"

// Which files a data set consists of, found with no model. What cannot be read is left out.

namespace lowerdeck {

/// The location itself, what is in it if it is a folder, and those that its input list names.
std::vector<Path> filesOfDataSet(const Path& location);

std::vector<Path> filesInInputList(const Path& list);

}  // namespace lowerdeck
