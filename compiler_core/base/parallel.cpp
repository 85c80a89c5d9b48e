#include "compiler_core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace lowerdeck {
namespace {

thread_local bool inParallelLoop = false;

class ThreadPool {
public:
    static ThreadPool& shared() {
        static auto* pool = new ThreadPool;  // never destroyed, so that exiting waits for nothing
        return *pool;
    }

    struct Task {
        std::function<void()> body;         // must not throw
        std::size_t* unfinished = nullptr;  // counted down once the body has returned
    };

    void submit(Task task) {
        const std::scoped_lock lock(mutex_);
        for (; idle_ == 0; ++idle_) std::thread([this] { serve(); }).detach();
        --idle_;
        tasks_.push_back(std::move(task));
        queued_.notify_one();
    }

    void run(std::size_t count, const std::function<void(std::size_t)>& body) {
        std::size_t unfinished = count - 1;
        for (std::size_t i = 1; i < count; ++i) submit({[&body, i] { body(i); }, &unfinished});
        body(0);
        std::unique_lock lock(mutex_);
        finished_.wait(lock, [&] { return unfinished == 0; });
    }

private:
    void serve() {
        for (std::unique_lock lock(mutex_);; ++idle_) {
            queued_.wait(lock, [&] { return !tasks_.empty(); });
            Task task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            std::exchange(task.body, nullptr)();
            lock.lock();
            if (task.unfinished != nullptr && --*task.unfinished == 0) finished_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable queued_;
    std::condition_variable finished_;
    std::deque<Task> tasks_;
    std::size_t idle_ = 0;  // threads that no queued task is meant for
};

}  // namespace

std::size_t workerThreads() {
    constexpr std::size_t maxThreads = 8;  // each may hold a whole inference in memory
    if (inParallelLoop) return 1;
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, maxThreads);
}

void runWorkers(std::size_t count, const std::function<void(std::size_t worker)>& body) {
    if (count == 0) return;
    std::vector<std::exception_ptr> exceptions(count);
    ThreadPool::shared().run(count, [&](std::size_t worker) {
        const bool outer = inParallelLoop;
        try {
            body(worker);
        } catch (...) {
            exceptions[worker] = std::current_exception();
        }
        inParallelLoop = outer;
    });
    for (const std::exception_ptr& exception : exceptions) {
        if (exception) std::rethrow_exception(exception);
    }
}

void runInBackground(std::function<void()> task) {
    ThreadPool::shared().submit({std::move(task)});
}

Result<void> forEachIndex(std::size_t count, const IndexWork& work, const Progress& progress,
                          std::string_view step, const WorkerScope& scope) {
    const Progress silent{progress.stop};
    if (!step.empty()) LD_TRY(progress.report(step, 0, count));  // worker 0 may get no index
    const auto attempt = [&](std::size_t index, std::size_t worker) -> Result<void> {
        const bool reports = worker == 0 && index > 0 && !step.empty();
        LD_TRY((reports ? progress : silent).report(step, index, count));
        return work(index, worker);
    };
    const std::size_t workers = std::min(workerThreads(), count);
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t failedIndex = count;
    Result<void> outcome;
    runWorkers(workers, [&](std::size_t worker) {
        if (workers > 1) inParallelLoop = true;
        const auto share = [&] {
            for (std::size_t index = next++; index < count; index = next++) {
                const Result<void> done = attempt(index, worker);
                if (done) continue;
                next = count;
                const std::scoped_lock lock(mutex);
                if (index < failedIndex) outcome = done;
                failedIndex = std::min(index, failedIndex);
            }
        };
        scope ? scope(share) : share();
    });
    return outcome;
}

}  // namespace lowerdeck
