#include "views/jobs/latest_job.h"

#include <chrono>

#include "compiler_core/base/parallel.h"
#include "views/jobs/pace.h"

namespace lowerdeck {

LatestJob::~LatestJob() {
    stop_.request_stop();
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [this] { return !draining_; });
}

void LatestJob::cancel() {
    stop_.request_stop();
    dropped_.request_stop();
    if (std::exchange(status_, std::nullopt)) Q_EMIT statusChanged();
}

void LatestJob::post(const std::stop_token& stop, Call call) {
    const std::scoped_lock lock(mutex_);
    posted_.emplace_back(stop, std::move(call));
    QMetaObject::invokeMethod(this, "deliver", Qt::QueuedConnection);
}

void LatestJob::deliver() {
    std::unique_lock lock(mutex_);
    const auto [stop, call] = std::move(posted_.front());
    posted_.pop_front();
    lock.unlock();
    if (!stop.stop_requested()) call();
}

void LatestJob::drain() {
    std::unique_lock lock(mutex_);
    while (Call call = std::exchange(next_, nullptr)) {
        lock.unlock();
        std::exchange(call, nullptr)();  // what it holds is freed outside the lock
        lock.lock();
    }
    draining_ = false;
    drained_.notify_all();
}

void LatestJob::run(const QString& step, std::function<Call(const Progress&)> work) {
    std::exchange(stop_, {}).request_stop();
    std::exchange(dropped_, {}).request_stop();
    status_ = Status{step};
    Call call = [this, stop = stop_.get_token(), dropped = dropped_.get_token(),
                 work = std::move(work)] {
        if (dropped.stop_requested()) return;
        Pace pace;
        const auto listen = [&](std::string_view name, std::size_t done, std::size_t total) {
            if (std::optional<Status> status = pace.follow(name, done, total, Pace::Clock::now())) {
                post(stop, [this, status] {
                    status_ = status;
                    Q_EMIT statusChanged();
                });
            }
        };
        post(dropped, [this, finish = work({stop, listen})] {
            status_.reset();
            finish();
            Q_EMIT statusChanged();
        });
    };
    {
        const std::scoped_lock lock(mutex_);
        std::swap(next_, call);
        if (!std::exchange(draining_, true)) runInBackground([this] { drain(); });
    }
    Q_EMIT statusChanged();
}

}  // namespace lowerdeck
