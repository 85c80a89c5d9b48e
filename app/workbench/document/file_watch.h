#pragma once

#include "compiler_core/base/file_watcher.h"
#include "views/jobs/latest_job.h"

namespace lowerdeck {

/// Turns what a FileWatcher reports into a signal.
class FileWatch : public QObject {
    Q_OBJECT

public:
    /// In place of what was watched before. An empty path watches nothing.
    void watch(const Path& path);

Q_SIGNALS:
    void changed();
    void failed(const lowerdeck::Error& error);

private:
    void wait(const std::shared_ptr<FileWatcher>& watcher);

    Path path_;
    LatestJob waiting_;
};

}  // namespace lowerdeck
