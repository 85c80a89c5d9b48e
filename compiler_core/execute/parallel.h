#pragma once

#include <functional>
#include <string_view>

#include "compiler_core/base/progress.h"

namespace lowerdeck {

/// How many indices `forEachIndex` works on at once.
std::size_t workerThreads();

/// Calls `work` with each index below `count`, on several threads. LibTorch is single-threaded
/// within each call, so results do not depend on the number of cores. It ends at the first failure
/// or exception, and when asked to stop. With a `step`, it also reports how far it is.
Result<void> forEachIndex(std::size_t count, const std::function<Result<void>(std::size_t)>& work,
                          const Progress& progress = {}, std::string_view step = {});

}  // namespace lowerdeck
