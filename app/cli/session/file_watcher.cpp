#include "app/cli/session/file_watcher.h"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace lowerdeck::cli {
namespace {

namespace fs = std::filesystem;

/// The path, then what it links to, and so on.
std::vector<Path> linkChain(const Path& file) {
    constexpr std::size_t maxLinks = 40;
    std::error_code error;
    std::vector<Path> chain{fs::absolute(file, error)};
    while (chain.size() < maxLinks && fs::is_symlink(chain.back(), error)) {
        chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back(), error));
    }
    return chain;
}

Error cannotWatch() {
    return fail("cannot watch for changes: {}", systemReason());
}

}  // namespace

FileWatcher::FileWatcher(std::vector<Path> files, int events)
    : files_(std::move(files)), events_(events) {}

FileWatcher::FileWatcher(FileWatcher&& other) noexcept
    : files_(std::move(other.files_)),
      watches_(std::move(other.watches_)),
      events_(std::exchange(other.events_, -1)) {}

FileWatcher::~FileWatcher() {
    if (events_ >= 0) ::close(events_);
}

Result<FileWatcher> FileWatcher::start(std::vector<Path> files) {
    for (const Path& file : files) LD_TRY(requireReadableFile(file));
    FileWatcher watcher(std::move(files), ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    if (watcher.events_ < 0) return cannotWatch();
    watcher.renewWatches();
    const auto failed = [](const Watch& watch) { return watch.folder < 0; };
    if (std::ranges::any_of(watcher.watches_, failed)) return cannotWatch();
    return watcher;
}

std::set<Path> FileWatcher::renewWatches() {
    std::vector<Watch> renewed;
    std::set<Path> moved;
    for (const Path& file : files_) {
        for (const Path& name : linkChain(file)) {
            const int folder = ::inotify_add_watch(events_, name.parent_path().c_str(),
                                                   IN_CLOSE_WRITE | IN_MOVED_TO);
            const Watch& watch = renewed.emplace_back(Watch{file, folder, name.filename()});
            std::error_code missing;
            if (std::ranges::count(watches_, watch) == 0 && fs::exists(file, missing)) {
                moved.insert(file);
            }
        }
    }
    watches_ = std::move(renewed);
    return moved;
}

void FileWatcher::readEvents(std::set<Path>& changed) {
    constexpr std::size_t capacity = 1 << 14;
    alignas(inotify_event) std::array<char, capacity> buffer;
    for (ssize_t size = 0; (size = ::read(events_, buffer.data(), buffer.size())) > 0;) {
        for (const char* next = buffer.data(); next < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(next);
            next += sizeof(inotify_event) + event.len;
            for (const Watch& watch : watches_) {
                const bool named =
                    event.wd == watch.folder && event.len > 0 && watch.name == event.name;
                if (named || (event.mask & IN_Q_OVERFLOW) != 0) changed.insert(watch.file);
            }
        }
    }
}

Result<std::set<Path>> FileWatcher::wait(const std::stop_token& stop) {
    // Events end the wait at once. The pause only paces the checks for a stop, and for a folder
    // that was deleted and made again, which no event announces.
    constexpr int pauseMs = 100;
    std::set<Path> changed;
    while (changed.empty()) {
        if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
        pollfd readable{.fd = events_, .events = POLLIN};
        if (::poll(&readable, 1, pauseMs) < 0 && errno != EINTR) return cannotWatch();
        readEvents(changed);
        changed.merge(renewWatches());
    }
    return changed;
}

}  // namespace lowerdeck::cli
