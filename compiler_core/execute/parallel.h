#pragma once

#include "compiler_core/base/parallel.h"

namespace lowerdeck {

/// The WorkerScope in which LibTorch starts no threads of its own.
void singleThreaded(const std::function<void()>& share);

/// `forEachIndex` for work that calls LibTorch. LibTorch is single-threaded within each call, so
/// results do not depend on the number of cores, and its exceptions become failures.
Result<void> forEachWithTorch(std::size_t count,
                              const std::function<Result<void>(std::size_t)>& work,
                              const Progress& progress = {}, std::string_view step = {});

}  // namespace lowerdeck
