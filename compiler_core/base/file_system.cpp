#include "compiler_core/base/file_system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporaryPrefix = ".lowerdeck-";

/// The lock tells of writers in other containers, whose process ids mean nothing here.
bool isAbandoned(const Path& path) {
    const std::string name = path.filename();
    if (!name.starts_with(temporaryPrefix) || !name.ends_with(".part")) return false;
    const pid_t writer = leadingNumber<pid_t>(name.substr(temporaryPrefix.size())).value_or(0);
    if (writer <= 0 || ::kill(writer, 0) == 0 || errno != ESRCH) return false;
    const Descriptor entry(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    return ::flock(entry.number(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace

std::vector<Path> linkChain(const Path& path) {
    constexpr std::size_t maxLinks = 40;
    std::error_code error;
    std::vector<Path> chain{path};
    while (chain.size() < maxLinks && fs::is_symlink(chain.back(), error)) {
        chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back(), error));
    }
    return chain;
}

std::vector<Path> folderEntries(const Path& folder) {
    std::vector<Path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
        entries.push_back(*entry);
    std::ranges::sort(entries);
    return entries;
}

Result<void> createFolders(const Path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) return fail("cannot create the folder '{}': {}", folder, error.message());
    return {};
}

Result<Descriptor> lockForUpdate(const Path& file, const Progress& progress) {
    constexpr std::chrono::milliseconds pollInterval{10};
    const Path folder = linkChain(file).back().parent_path() / ".";
    Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (lock.number() < 0) {
        if (errno == ENOENT) return fail("cannot write '{}': its folder does not exist", file);
        return fail("cannot write '{}': {}", file, systemReason());
    }
    while (::flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return fail("cannot write '{}': {}", file, systemReason());
        LD_TRY(progress.report("Waiting for another process"));
        std::this_thread::sleep_for(pollInterval);
    }
    return lock;
}

Path temporaryPathIn(const Path& folder) {
    // The clock keeps apart processes that have the same id in different containers.
    static std::atomic serial = std::chrono::steady_clock::now().time_since_epoch().count();
    return folder / fmt::format("{}{}-{:x}.part", temporaryPrefix, ::getpid(), serial++);
}

void removeAbandonedIn(const Path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error), end; entry != end;
         entry.increment(error)) {
        if (std::error_code ignored; isAbandoned(*entry)) fs::remove_all(*entry, ignored);
    }
}

}  // namespace lowerdeck
