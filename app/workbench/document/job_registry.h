#pragma once

#include <map>

#include "views/jobs/latest_job.h"

namespace lowerdeck {

/// Of the jobs that run at once, the status bar shows the kind that comes first here.
enum class JobKind : std::uint8_t { Open, Install, Export, Deploy, Build, Analysis };

/// The background jobs of one document. A job must not change its status once the registry is gone.
class JobRegistry : public QObject {
    Q_OBJECT

public:
    /// `onCancel` is called in place of the job's own `cancel`.
    void add(LatestJob& job, JobKind kind, std::function<void()> onCancel = {});

    /// None while all are idle.
    [[nodiscard]] std::optional<LatestJob::Status> activity() const;
    /// Stops the job that `activity` reports, and the others of its kind.
    void cancel();

Q_SIGNALS:
    void changed();

private:
    struct Entry {
        LatestJob* job;
        std::function<void()> onCancel;
    };
    using Entries = std::multimap<JobKind, Entry>;

    [[nodiscard]] Entries::const_iterator firstRunning() const;

    Entries entries_;
};

}  // namespace lowerdeck
