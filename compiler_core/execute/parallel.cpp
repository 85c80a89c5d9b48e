#include "compiler_core/execute/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {

std::size_t workerThreads() {
    constexpr std::size_t maxThreads = 8;  // each holds a whole inference in memory
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, maxThreads);
}

Result<void> forEachIndex(std::size_t count, const std::function<Result<void>(std::size_t)>& work,
                          const Progress& progress, std::string_view step) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::optional<Error> failure;
    const auto attempt = [&](std::size_t index, const Progress& own) -> Result<void> {
        try {
            LD_TRY(own.report(step, index, count));
            return work(index);
        } catch (const std::exception& exception) {
            return torchError(exception);
        }
    };
    const auto drain = [&](const Progress& own) {
        const SingleThreaded reproducible;
        for (std::size_t index = next++; index < count; index = next++) {
            const Result<void> done = attempt(index, own);
            if (done) continue;
            next = count;
            const std::scoped_lock lock(mutex);
            if (!failure) failure = done.error();
        }
    };
    {
        const std::size_t threads = std::min(workerThreads(), count);
        const Progress silent{progress.stop};
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < threads; ++i) others.emplace_back([&] { drain(silent); });
        drain(step.empty() ? silent : progress);
    }
    return failure ? Result<void>(*failure) : Result<void>();
}

}  // namespace lowerdeck
