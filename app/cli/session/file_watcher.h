#pragma once

#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck::cli {

/// Tells when files have been written and closed, or replaced by a rename. It watches their
/// folders, so it keeps working however a file is saved, and follows links.
class FileWatcher {
public:
    /// Changes count from now on.
    static Result<FileWatcher> start(std::vector<Path> files);
    FileWatcher(FileWatcher&& other) noexcept;
    FileWatcher& operator=(FileWatcher&&) = delete;
    ~FileWatcher();

    /// Blocks until some have changed. Fails with ErrorKind::Cancelled once a stop is requested.
    Result<std::set<Path>> wait(const std::stop_token& stop);

private:
    /// A name under which a file can change: its own, or that of what it links to.
    struct Watch {
        Path file;
        int folder;  // inotify's number for it; negative while the folder does not exist
        std::string name;

        bool operator==(const Watch&) const = default;
    };

    FileWatcher(std::vector<Path> files, int events);
    /// Watches the folders that the paths lead to now. Returns the files that lead somewhere new.
    std::set<Path> renewWatches();
    void readEvents(std::set<Path>& changed);

    std::vector<Path> files_;
    std::vector<Watch> watches_;
    int events_;
};

}  // namespace lowerdeck::cli
