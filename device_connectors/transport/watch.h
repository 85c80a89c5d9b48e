#pragma once

#include <functional>
#include <optional>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/progress.h"

namespace lowerdeck {

/// How to tell a slow command from a hung one, where neither prints anything.
struct Watch {
    std::string subject;  // "the runner"
    std::chrono::milliseconds timeout{};
    /// A number that grows while all is well; none if it could not be had.
    std::function<std::optional<std::size_t>(const std::stop_token& stop)> measure;
};

/// Does `work` on a thread of its own, and stops it once the measure has stood still for too long.
Result<Finished> runWatched(const std::function<Result<Finished>(const std::stop_token&)>& work,
                            const Watch& watch, const std::stop_token& stop);

}  // namespace lowerdeck
