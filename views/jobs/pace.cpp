#include "views/jobs/pace.h"

namespace lowerdeck {

std::optional<LatestJob::Status> Pace::follow(std::string_view step, std::size_t done,
                                              std::size_t total, Clock::time_point now) {
    using namespace std::chrono_literals;
    if (step == step_ && now - shown_ < 40ms) return std::nullopt;
    if (step != step_ || total != total_ || done < first_) {
        step_ = step;
        total_ = total;
        first_ = done;
        began_ = now;
    }
    shown_ = now;
    LatestJob::Status status{QString::fromStdString(step_), done, total};
    if (now - began_ >= 2s && done > first_ && done < total) {
        const double share = static_cast<double>(total - done) / static_cast<double>(done - first_);
        status.left = std::chrono::ceil<std::chrono::seconds>((now - began_) * share);
    }
    return status;
}

}  // namespace lowerdeck
