#pragma once

#include <chrono>
#include <memory>
#include <set>
#include <stop_token>
#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// Tells when files or data folders change. It follows links, and keeps working however a file is
/// saved and if its folder is made again. A folder changes with any file in it or in its
/// subfolders, but for hidden ones. A path that does not exist is reported once it does.
class FileWatcher {
public:
    /// Changes count from now on. A file that is renamed into place is reported at once; any other
    /// change once nothing more has been written for as long as `debounce`.
    static Result<FileWatcher> start(
        const std::vector<Path>& paths,
        std::chrono::milliseconds debounce = std::chrono::milliseconds(50));
    FileWatcher(FileWatcher&& other) noexcept;
    FileWatcher& operator=(FileWatcher&& other) noexcept;
    ~FileWatcher();

    /// Blocks until some of the paths have changed, and returns those as they were given. Fails
    /// with ErrorKind::Cancelled once a stop is requested. Any thread may call it, one at a time.
    Result<std::set<Path>> wait(const std::stop_token& stop);

private:
    class Impl;
    explicit FileWatcher(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

}  // namespace lowerdeck
