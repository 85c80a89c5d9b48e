#include "app/workbench/document/file_watch.h"

namespace lowerdeck {

void FileWatch::watch(const Path& path) {
    if (std::exchange(path_, path) == path) return;
    waiting_.cancel();
    if (path.empty()) return;
    Result<FileWatcher> watcher = FileWatcher::start({path}, std::chrono::milliseconds(200));
    watcher ? wait(std::make_shared<FileWatcher>(*std::move(watcher))) : failed(watcher.error());
}

void FileWatch::wait(const std::shared_ptr<FileWatcher>& watcher) {
    const auto work = [watcher](const Progress& progress) { return watcher->wait(progress.stop); };
    waiting_.start({}, work, [this, watcher](const Result<std::set<Path>>& paths) {
        if (paths) wait(watcher);
        Q_EMIT paths ? changed() : failed(paths.error());
    });
}

}  // namespace lowerdeck
