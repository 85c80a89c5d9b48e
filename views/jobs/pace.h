#pragma once

#include <chrono>

#include "views/jobs/latest_job.h"

namespace lowerdeck {

/// Thins out a job's reports, and works out how long its step will still take.
class Pace {
public:
    using Clock = std::chrono::steady_clock;

    /// None for a report that follows the last too closely.
    std::optional<LatestJob::Status> follow(std::string_view step, std::size_t done,
                                            std::size_t total, Clock::time_point now);

private:
    std::string step_;
    std::size_t total_ = 0;
    std::size_t first_ = 0;
    Clock::time_point began_;
    Clock::time_point shown_;
};

}  // namespace lowerdeck
