#pragma once

#include <functional>
#include <string_view>

#include "compiler_core/base/progress.h"

// The thread pool. It reuses idle threads and starts more when none is idle, so nested and
// simultaneous calls cannot deadlock.

namespace lowerdeck {

/// How many workers `forEachIndex` uses at most: one a core, up to 8. It is 1 inside such a loop.
std::size_t workerThreads();

/// Calls `body` with each worker number below `count`, all at once, and waits for them. Worker 0 is
/// the calling thread. An exception is thrown again here once all have returned.
void runWorkers(std::size_t count, const std::function<void(std::size_t worker)>& body);

/// Calls `task` on a thread of the pool, and returns at once. It must not throw.
void runInBackground(std::function<void()> task);

using IndexWork = std::function<Result<void>(std::size_t index, std::size_t worker)>;
/// Runs a worker's share of a loop, with thread-local state set up around it.
using WorkerScope = std::function<void(const std::function<void()>& share)>;

/// Calls `work` with each index below `count`. Indices start in order and none starts after a
/// failure or a stop request, so the failure returned is always that of the lowest index. With a
/// `step`, worker 0 reports progress.
Result<void> forEachIndex(std::size_t count, const IndexWork& work, const Progress& progress = {},
                          std::string_view step = {}, const WorkerScope& scope = {});

}  // namespace lowerdeck
