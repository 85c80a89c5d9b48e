#include "compiler_core/base/staged_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

struct Rename {
    Path from;
    Path to;
};

/// Returns 0, or the errno of the rename that failed after undoing the earlier ones.
int renameOrUndo(std::span<const Rename> renames) {
    for (std::size_t i = 0; i < renames.size(); ++i) {
        if (::rename(renames[i].from.c_str(), renames[i].to.c_str()) == 0) continue;
        const int reason = errno;
        while (i-- > 0) ::rename(renames[i].to.c_str(), renames[i].from.c_str());
        return reason;
    }
    return 0;
}

/// No system call renames several files at once. A child in a session of its own does it, so that
/// killing this process or its group cannot stop it half way.
int renameTogether(std::span<const Rename> renames) {
    sigset_t all;
    sigset_t before;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions): it only makes system calls
    if (child == 0) {
        ::setsid();
        ::_exit(renameOrUndo(renames));
    }
    int status = 0;
    const int reason = child < 0 || ::waitpid(child, &status, 0) < 0 ? errno : WEXITSTATUS(status);
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return WIFSIGNALED(status) ? EINTR : reason;
}

bool haveSameContent(const Path& first, const Path& second) {
    std::error_code error;
    if (fs::file_size(first, error) != fs::file_size(second, error) || error) return false;
    const Result<Bytes> one = readFile(first);
    const Result<Bytes> other = readFile(second);
    return one && other && one->text() == other->text();
}

/// Adds what moves the entries of `from` into `to`, and the files that they replace.
Result<void> planMerge(const Path& from, const Path& to, std::vector<Rename>& additions,
                       std::vector<Path>& removals) {
    std::error_code error;
    for (fs::directory_iterator entry(from, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code absent;
        const Path target = linkChain(to / entry->path().filename()).back();
        const fs::file_status present = fs::status(target, absent);
        if (!exists(present)) {
            additions.push_back({*entry, target});
        } else if (present.type() != entry->status(absent).type()) {
            return fail("cannot write '{}': something else of that name is in the way", target);
        } else if (is_directory(present)) {
            LD_TRY(planMerge(*entry, target, additions, removals));
        } else if (!haveSameContent(*entry, target)) {
            fs::permissions(*entry, present.permissions(), absent);
            additions.push_back({*entry, target});
            removals.push_back(target);
        }
    }
    if (error) return fail("cannot write '{}': {}", to, error.message());
    return {};
}

}  // namespace

StagedFolder::StagedFolder(Path destination, Path hidden, Mode mode)
    : destination_(std::move(destination)),
      hidden_(std::move(hidden)),
      staged_(hidden_ / "new"),
      mode_(mode) {}

StagedFolder::StagedFolder(StagedFolder&& other) noexcept
    : destination_(std::move(other.destination_)),
      hidden_(std::exchange(other.hidden_, {})),
      staged_(std::move(other.staged_)),
      mode_(other.mode_),
      lock_(std::move(other.lock_)) {}

StagedFolder::~StagedFolder() {
    if (std::error_code ignored; !hidden_.empty()) fs::remove_all(hidden_, ignored);
}

Result<StagedFolder> StagedFolder::create(const Path& destination, Mode mode) {
    if (mode == Mode::Merge) LD_TRY(createFolders(destination));
    std::error_code error;
    Path real = fs::weakly_canonical(fs::absolute(destination / ".", error), error);
    if (!real.has_filename()) real = real.parent_path();
    if (error) return fail("cannot write '{}': {}", destination, error.message());
    const Path parent = mode == Mode::Merge ? real : real.parent_path();
    removeAbandonedIn(parent);

    StagedFolder folder(mode == Mode::Merge ? destination : real, temporaryPathIn(parent), mode);
    if (fs::create_directory(folder.hidden_, error)) fs::create_directory(folder.staged_, error);
    if (error) return fail("cannot write '{}': {}", destination, error.message());
    folder.lock_ = Descriptor(::open(folder.hidden_.c_str(), O_RDONLY | O_CLOEXEC));
    ::flock(folder.lock_.number(), LOCK_EX | LOCK_NB);
    return folder;
}

Result<void> StagedFolder::write(const Path& name, std::span<const Bytes> pieces,
                                 Durability durability) const {
    const Path file = staged_ / name;
    if (name.has_parent_path()) LD_TRY(createFolders(file.parent_path()));
    const Result<void> written = writeFileAtomically(file, pieces, durability);
    if (written) return {};
    Error error = written.error();
    std::ranges::replace(error.arguments, file.native(), (destination_ / name).native());
    return error;
}

Result<void> StagedFolder::write(const Path& name, std::string_view text) const {
    return write(name, std::vector{Bytes::own(std::string(text))});
}

Result<void> StagedFolder::commit(std::span<const std::string> stale) {
    const Descriptor lock = LD_TRY(lockForUpdate(hidden_));
    std::vector<Rename> additions;
    std::vector<Path> removals;
    if (mode_ == Mode::Merge) {
        LD_TRY(planMerge(staged_, destination_, additions, removals));
        for (const std::string& name : stale) {
            if (isRegularFile(destination_ / name)) removals.push_back(destination_ / name);
        }
    } else {
        additions.push_back({staged_, destination_});
        if (pathExists(destination_)) removals.push_back(destination_);
    }
    // All old files leave before any new one comes, so that not even a power cut mixes the two.
    std::vector<Rename> renames;
    renames.reserve(removals.size() + additions.size());
    for (const Path& old : removals)
        renames.push_back({old, hidden_ / std::to_string(renames.size())});
    appendRange(renames, additions);
    const int reason = renameTogether(renames);
    if (reason == 0) return {};
    return fail("cannot write '{}': {}", destination_, std::generic_category().message(reason));
}

}  // namespace lowerdeck
