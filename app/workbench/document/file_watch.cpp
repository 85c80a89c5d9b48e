#include "app/workbench/document/file_watch.h"

#include <QFileInfo>

namespace lowerdeck {

FileWatch::FileWatch() {
    quiet_.setSingleShot(true);
    quiet_.setInterval(200);
    connect(&quiet_, &QTimer::timeout, this, &FileWatch::look);
    for (const auto signal :
         {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&watcher_, signal, this, [this] {
            if (!quiet_.isActive()) quiet_.start();
        });
    }
}

void FileWatch::watch(const QString& path) {
    if (const QStringList before = watcher_.files() + watcher_.directories(); !before.isEmpty())
        watcher_.removePaths(before);
    path_ = path;
    seen_ = reported_ = stamp();
    if (QFileInfo::exists(path)) watcher_.addPaths({path, QFileInfo(path).absolutePath()});
}

FileWatch::Stamp FileWatch::stamp() const {
    const QFileInfo file(path_);
    return {file.lastModified(), file.size()};
}

void FileWatch::look() {
    if (!QFileInfo::exists(path_) || stamp() == reported_) return;
    if (std::exchange(seen_, stamp()) != seen_) {  // it is still being written
        quiet_.start();
        return;
    }
    watch(path_);  // a rename has ended the old watch
    Q_EMIT changed();
}

}  // namespace lowerdeck
