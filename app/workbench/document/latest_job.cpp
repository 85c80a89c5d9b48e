#include "app/workbench/document/latest_job.h"

#include <chrono>

namespace lowerdeck {

LatestJob::LatestJob() {
    worker_.setMaxThreadCount(1);
    worker_.setExpiryTimeout(-1);
}

LatestJob::~LatestJob() {
    stop_.request_stop();
    worker_.waitForDone();
}

void LatestJob::cancel() {
    stop_.request_stop();
    if (std::exchange(status_, std::nullopt)) Q_EMIT statusChanged();
}

void LatestJob::post(const std::stop_token& stop, std::function<void()> call) {
    QMetaObject::invokeMethod(this, [stop, call = std::move(call)] {
        if (!stop.stop_requested()) call();
    });
}

void LatestJob::run(const QString& step,
                    std::function<std::function<void()>(const Progress&)> work) {
    std::exchange(stop_, {}).request_stop();
    status_ = Status{step};
    worker_.start([this, stop = stop_.get_token(), work = std::move(work)] {
        if (stop.stop_requested()) return;
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::milliseconds pause{40};  // between two reports of one step
        std::string lastStep;
        Clock::time_point lastTime;
        const auto listen = [&](std::string_view name, std::size_t done, std::size_t total) {
            if (name == lastStep && Clock::now() - lastTime < pause) return;
            lastStep = name;
            lastTime = Clock::now();
            post(stop, [this, now = Status{QString::fromStdString(lastStep), done, total}] {
                status_ = now;
                Q_EMIT statusChanged();
            });
        };
        post(stop, [this, finish = work({stop, listen})] {
            status_.reset();
            finish();
            Q_EMIT statusChanged();
        });
    });
    Q_EMIT statusChanged();
}

}  // namespace lowerdeck
