#include "compiler_core/base/parallel.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <thread>

#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

TEST(ThreadPool, VisitsEachIndexOnceInNestedLoops) {
    std::vector<std::atomic<int>> visits(400);
    must(forEachIndex(20, [&](std::size_t outer, std::size_t /*worker*/) {
        return forEachIndex(20, [&](std::size_t inner, std::size_t /*worker*/) {
            ++visits[outer * 20 + inner];
            return Result<void>();
        });
    }));
    for (const std::atomic<int>& count : visits) EXPECT_EQ(count, 1);
}

TEST(ThreadPool, RunsAllWorkersAtOnceEvenWhenNested) {
    std::latch all(36);
    const std::thread::id caller = std::this_thread::get_id();
    runWorkers(6, [&](std::size_t worker) {
        EXPECT_EQ(worker == 0, std::this_thread::get_id() == caller);
        runWorkers(6, [&](std::size_t /*worker*/) { all.arrive_and_wait(); });
    });
    EXPECT_TRUE(all.try_wait());
}

TEST(ThreadPool, ReturnsTheFailureOfTheLowestIndex) {
    const auto work = [](std::size_t index, std::size_t /*worker*/) -> Result<void> {
        if (index >= 5) return fail("index {}", index);
        return {};
    };
    for (int round = 0; round < 50; ++round) EXPECT_EQ(errorOf(forEachIndex(99, work)), "index 5");

    const std::stop_source source;
    source.request_stop();
    EXPECT_EQ(forEachIndex(3, work, {source.get_token()}).error().kind, ErrorKind::Cancelled);
}

TEST(ThreadPool, ThrowsAWorkersExceptionOnTheCallingThread) {
    const auto body = [](std::size_t worker) {
        if (worker == 1) throw std::runtime_error("oh");
    };
    EXPECT_THROW(runWorkers(2, body), std::runtime_error);
}

}  // namespace
}  // namespace lowerdeck::test
