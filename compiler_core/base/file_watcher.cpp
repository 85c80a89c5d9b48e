#include "compiler_core/base/file_watcher.h"

#include <sys/stat.h>

#include <algorithm>
#include <list>
#include <map>

#include "compiler_core/base/event_loop.h"
#include "compiler_core/base/file_system.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// A folder to watch, for one name in it or for all.
struct WatchedFolder {
    Path path;
    std::string name;
    ino_t inode = 0;  // 0 while it does not exist

    bool operator==(const WatchedFolder&) const = default;
};

WatchedFolder watchedFolder(const Path& path, std::string name = {}) {
    struct stat status {};
    return {path, std::move(name), ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0};
}

/// Where the path itself, or a link on the way to it, can change.
std::vector<WatchedFolder> foldersLeadingTo(const Path& path) {
    std::vector<WatchedFolder> folders;
    for (const Path& link : linkChain(path))
        folders.push_back(watchedFolder(link.parent_path() / ".", link.filename()));
    if (isDirectory(path)) folders.push_back(watchedFolder(path));
    return folders;
}

bool isHiddenName(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#');  // '#' is a file with no name yet
}

}  // namespace

class FileWatcher::Impl {
public:
    Result<void> start(const std::vector<Path>& paths, std::chrono::milliseconds debounce) {
        debounce_ = debounce;
        LD_TRY(loop_.open());
        for (const Path& path : paths) LD_TRY(renew(targets_.emplace_back(WatchedPath{path})));
        return {};
    }

    Result<std::set<Path>> wait(const std::stop_token& stop) {
        // No event announces a folder that was deleted and made again, so that is polled for.
        constexpr std::chrono::milliseconds pollInterval{100};
        std::set<Path> changed;
        while (changed.empty()) {
            const bool pending = std::ranges::any_of(targets_, &WatchedPath::pending);
            LD_TRY(loop_.run(pending ? debounce_ / 4 : pollInterval, stop));
            for (WatchedPath& target : targets_) {
                if (foldersLeadingTo(target.path) != target.folders) {
                    LD_TRY(renew(target));
                    target.notice(false);
                }
                if (!isSettled(target)) continue;
                target.pending = target.written = false;
                LD_TRY(renew(target));
                if (pathExists(target.path)) changed.insert(target.path);
            }
        }
        return changed;
    }

private:
    struct WatchedPath {
        Path path;
        std::vector<WatchedFolder> folders;
        bool pending = false;
        bool written = false;  // in place, so more may follow
        Clock::time_point lastEvent;

        void notice(bool inPlace) {
            pending = true;
            written = written || inPlace;
            lastEvent = Clock::now();
        }
    };

    struct Watch {
        uv_fs_event_t handle{};
        WatchedPath* target = nullptr;
        std::string name;
    };

    static void onEvent(uv_fs_event_t* handle, const char* name, int events, int /*status*/) {
        const Watch& watch = *static_cast<Watch*>(handle->data);
        if (name == nullptr || (watch.name.empty() ? isHiddenName(name) : watch.name != name))
            return;
        watch.target->notice((events & UV_CHANGE) != 0);
    }

    bool isSettled(const WatchedPath& target) {
        if (!target.pending) return false;
        // A file that was just created looks like one that was renamed, until it is written to.
        std::error_code noFile;
        const bool filled = fs::file_size(target.path, noFile) > 0 && !noFile;
        const Clock::time_point now = Clock::now();
        uv_run(loop_.get(), UV_RUN_NOWAIT);
        return (filled && !target.written) || now - target.lastEvent >= debounce_;
    }

    /// Watches the folders that the path leads to now.
    Result<void> renew(WatchedPath& target) {
        std::vector<WatchedFolder> folders = target.folders = foldersLeadingTo(target.path);
        std::error_code error;
        for (fs::directory_iterator entry(target.path, error), end; !error && entry != end;
             entry.increment(error)) {
            std::error_code dangling;
            if (entry->is_directory(dangling) && !isHiddenName(entry->path().filename().native()))
                folders.push_back({*entry});
        }
        // The old watches end only once the new ones have begun, so no event falls between them.
        std::list<Watch>& watches = watches_[&target];
        const std::size_t outdated = watches.size();
        for (const WatchedFolder& folder : folders) {
            Watch& watch = watches.emplace_back(Watch{.target = &target, .name = folder.name});
            uv_fs_event_init(loop_.get(), &watch.handle);
            watch.handle.data = &watch;
            const int status = uv_fs_event_start(&watch.handle, onEvent, folder.path.c_str(), 0);
            if (status >= 0 || status == UV_ENOENT || status == UV_ENOTDIR) continue;
            return fail("cannot watch '{}'", folder.path).because(uvResult(status).error());
        }
        const auto current = std::next(watches.begin(), outdated);
        for (auto old = watches.begin(); old != current; ++old)
            uv_close(uvBase(old->handle), nullptr);
        uv_run(loop_.get(), UV_RUN_NOWAIT);  // completes the closing
        watches.erase(watches.begin(), current);
        return {};
    }

    std::chrono::milliseconds debounce_{};
    std::list<WatchedPath> targets_;
    std::map<const WatchedPath*, std::list<Watch>> watches_;
    EventLoop loop_;
};

Result<FileWatcher> FileWatcher::start(const std::vector<Path>& paths,
                                       std::chrono::milliseconds debounce) {
    auto impl = std::make_unique<Impl>();
    LD_TRY(impl->start(paths, debounce));
    return FileWatcher(std::move(impl));
}

FileWatcher::FileWatcher(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
FileWatcher::FileWatcher(FileWatcher&& other) noexcept = default;
FileWatcher& FileWatcher::operator=(FileWatcher&& other) noexcept = default;
FileWatcher::~FileWatcher() = default;

Result<std::set<Path>> FileWatcher::wait(const std::stop_token& stop) {
    return impl_->wait(stop);
}

}  // namespace lowerdeck
