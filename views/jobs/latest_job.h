#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <type_traits>

#include <chrono>
#include "compiler_core/base/progress.h"

namespace lowerdeck {

/// Runs one piece of work at a time, on the thread pool. Starting another stops the one
/// before and drops its result. Everything but the work itself happens on the thread that owns this
/// object.
class LatestJob : public QObject {
    Q_OBJECT

public:
    struct Status {
        QString step;
        std::size_t done = 0;
        std::size_t total = 0;                     // 0 where it is unknown
        std::optional<std::chrono::seconds> left;  // of this step, once its pace is known
    };

    LatestJob() = default;
    /// Stops the work and waits for it.
    ~LatestJob() override;

    /// `work` takes a Progress and returns a Result, which `finish` then takes.
    template <typename Work, typename Finish>
    void start(const QString& step, const Work& work, const Finish& finish) {
        using Answer = std::invoke_result_t<Work, const Progress&>;
        run(step, [work, finish](const Progress& progress) -> std::function<void()> {
            try {
                return [finish, answer = work(progress)] { finish(answer); };
            } catch (const std::exception& error) {  // such as running out of memory
                return [finish, answer = Answer(fail("{}", error.what()))] { finish(answer); };
            }
        });
    }
    void cancel();
    /// Stops the work, but still takes what it returns. False if that was asked before.
    bool interrupt() { return stop_.request_stop(); }
    /// From the work: has the owning thread make the call, unless that work is stopped by then.
    void post(const std::stop_token& stop, std::function<void()> call);

    /// None while idle.
    [[nodiscard]] const std::optional<Status>& status() const { return status_; }
    [[nodiscard]] bool running() const { return status_.has_value(); }

Q_SIGNALS:
    void statusChanged();

private:
    using Call = std::function<void()>;

    void run(const QString& step, std::function<Call(const Progress&)> work);
    void drain();
    Q_INVOKABLE void deliver();

    std::optional<Status> status_;
    std::stop_source stop_;
    std::stop_source dropped_;  // the result is no longer wanted
    // Everything passes between the threads under this lock, and not in Qt's events, where the
    // thread sanitizer could not follow it.
    std::mutex mutex_;
    std::condition_variable drained_;
    bool draining_ = false;  // a thread of the pool is working for this job, or is about to
    Call next_;
    std::deque<std::pair<std::stop_token, Call>> posted_;
};

}  // namespace lowerdeck
