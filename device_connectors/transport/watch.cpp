#include "device_connectors/transport/watch.h"

#include <future>

namespace lowerdeck {

Result<Finished> runWatched(const std::function<Result<Finished>(const std::stop_token&)>& work,
                            const Watch& watch, const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    std::stop_source ending;
    const std::stop_callback passOn(stop, [&] { ending.request_stop(); });
    std::future<Result<Finished>> running = std::async(std::launch::async, [&] {
        Result<Finished> finished = work(ending.get_token());
        ending.request_stop();  // a measurement may be waiting
        return finished;
    });
    const auto interval = std::min(std::chrono::milliseconds(500), watch.timeout / 4);
    std::size_t reached = 0;
    Clock::time_point moved = Clock::now();
    while (running.wait_for(interval) != std::future_status::ready) {
        if (const auto now = watch.measure(ending.get_token()); now > reached) {
            reached = *now;
            moved = Clock::now();
        } else if (Clock::now() - moved > watch.timeout && ending.request_stop()) {
            return fail("{} did not answer for {} s", watch.subject,
                        std::chrono::duration<double>(watch.timeout).count());
        }
    }
    return running.get();
}

}  // namespace lowerdeck
