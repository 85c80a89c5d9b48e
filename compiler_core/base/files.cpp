#include "compiler_core/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <wx/convauto.h>
#include <wx/string.h>

#include <cerrno>
#include <climits>
#include <fstream>
#include <mutex>
#include <system_error>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/limits.h"

namespace lowerdeck {

std::string systemReason() {
    return std::generic_category().message(errno);
}

bool pathExists(const Path& path) {
    std::error_code unknown;
    return exists(path, unknown);
}

bool isDirectory(const Path& path) {
    std::error_code unknown;
    return is_directory(path, unknown);
}

bool isRegularFile(const Path& path) {
    std::error_code unknown;
    return is_regular_file(path, unknown);
}

Result<void> requireReadableFile(const Path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 && errno == ENOENT) {
        return fail("'{}' does not exist", path);
    }
    if (S_ISDIR(status.st_mode)) return fail("'{}' is a folder, not a file", path);
    if (::access(path.c_str(), R_OK) != 0)
        return fail("cannot read '{}': {}", path, systemReason());
    return {};
}

Result<Bytes> readFile(const Path& path) {
    LD_TRY(requireReadableFile(path));
    std::ifstream file(path, std::ios::binary);
    std::error_code noSize;  // a pipe has none
    const std::uintmax_t expected = std::filesystem::file_size(path, noSize);
    constexpr std::size_t pipeBlock = 1 << 16;
    std::vector<char> content;
    for (std::size_t block = noSize ? pipeBlock : expected + 1; file; block = pipeBlock) {
        const std::size_t filled = content.size();
        if (noSize && filled >= limits::pipedBytes && file.peek() != EOF)
            return fail("'{}' does not come to an end", path);
        content.resize(filled + block);
        file.read(content.data() + filled, static_cast<std::streamsize>(block));
        content.resize(filled + file.gcount());
    }
    if (!file.eof()) return fail("cannot read '{}': {}", path, systemReason());
    return Bytes::own(std::move(content));
}

Result<std::string> readTextFile(const Path& path) {
    const Bytes content = LD_TRY(readFile(path));
    const std::string_view stored = content.text();
    static std::mutex mutex;  // wxWidgets caches its converters' names without a lock
    const std::scoped_lock lock(mutex);
    wxString text(stored.data(), wxConvAuto(wxFONTENCODING_CP1252), stored.size());
    constexpr std::size_t byteOrderMarkSize = 3;
    if ((text.empty() && stored.size() > byteOrderMarkSize) || text.Contains('\0'))
        return fail("'{}' is not a text file", path);
    text.Replace("\r\n", "\n");
    text.Replace("\r", "\n");
    return text.utf8_string();
}

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

bool Descriptor::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::pwrite(number_, &bytes[done], bytes.size() - done, offset + done);
        if (count < 0 && errno != EINTR) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

AtomicFile::AtomicFile(Path destination, Path temporary, Descriptor file)
    : destination_(std::move(destination)),
      temporary_(std::move(temporary)),
      file_(std::move(file)) {}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : AtomicFile(other.destination_, std::exchange(other.temporary_, {}), std::move(other.file_)) {}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

Result<AtomicFile> AtomicFile::create(const Path& destination) {
    struct stat existing {};
    const bool exists = ::stat(destination.c_str(), &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) {
        return fail("cannot write '{}': it is a folder", destination);
    }
    const bool replaceable = !exists || S_ISREG(existing.st_mode);
    // Renaming onto a link would replace the link and leave the file behind it stale.
    const Path target = replaceable ? linkChain(destination).back() : destination;
    const Path folder = target.parent_path() / ".";
    const Path temporary = replaceable ? temporaryPathIn(folder) : Path();
    constexpr mode_t anyoneMayReadAndWrite = 0666;
    // A file with no name until `commit` goes with a killed process. NFS and FAT have none.
    int descriptor =
        ::open((replaceable ? folder : target).c_str(),
               O_WRONLY | O_CLOEXEC | (replaceable ? O_TMPFILE : 0), anyoneMayReadAndWrite);
    if (descriptor < 0 && errno == EOPNOTSUPP && replaceable) {
        descriptor =
            ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, anyoneMayReadAndWrite);
    }
    if (descriptor < 0) {
        if (errno == ENOENT)
            return fail("cannot write '{}': its folder does not exist", destination);
        return fail("cannot write '{}': {}", destination, systemReason());
    }
    if (exists && replaceable) ::fchmod(descriptor, existing.st_mode & ACCESSPERMS);
    return AtomicFile(target, temporary, Descriptor(descriptor));
}

Error AtomicFile::writeError() const {
    return fail("cannot write '{}': {}", destination_, systemReason());
}

Result<void> AtomicFile::append(std::span<const Bytes> pieces) {
    std::vector<iovec> pending;
    off_t size = 0;
    for (const Bytes& piece : pieces) {
        if (!piece.empty()) pending.push_back({const_cast<std::byte*>(piece.data()), piece.size()});
        size += static_cast<off_t>(piece.size());
    }
    // ext4 would find room block by block, and write the whole file out before it is renamed.
    if (size > 1 << 16)
        ::fallocate(file_.number(), FALLOC_FL_KEEP_SIZE, ::lseek(file_.number(), 0, SEEK_CUR),
                    size);
    for (std::span<iovec> rest = pending; !rest.empty();) {
        const int count = static_cast<int>(std::min<std::size_t>(rest.size(), IOV_MAX));
        const ssize_t written = ::writev(file_.number(), rest.data(), count);
        if (written < 0 && errno != EINTR) return writeError();
        for (std::size_t left = std::max<ssize_t>(written, 0); left > 0;) {
            const std::size_t taken = std::min(left, rest[0].iov_len);
            rest[0] = {static_cast<std::byte*>(rest[0].iov_base) + taken, rest[0].iov_len - taken};
            if (rest[0].iov_len == 0) rest = rest.subspan(1);
            left -= taken;
        }
    }
    return {};
}

Result<void> AtomicFile::writeAt(std::size_t offset, std::span<const std::byte> bytes) {
    return file_.writeAt(offset, bytes) ? Result<void>() : writeError();
}

Result<void> AtomicFile::commit(Durability durability) {
    if (temporary_.empty()) return ::close(file_.release()) == 0 ? Result<void>() : writeError();
    const bool flushed = durability == Durability::Flushed;
    if (flushed && ::fsync(file_.number()) != 0) return writeError();
    // Not for each of many new files in one folder, which would take quadratic time.
    if (flushed || ::access(destination_.c_str(), F_OK) == 0)
        removeAbandonedIn(destination_.parent_path());
    const std::string self = fmt::format("/proc/self/fd/{}", file_.number());
    const int linked =
        ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW);
    if ((linked != 0 && errno != EEXIST) || ::close(file_.release()) != 0 ||
        ::rename(temporary_.c_str(), destination_.c_str()) != 0) {
        return writeError();
    }
    temporary_.clear();
    return {};
}

Result<void> writeFileAtomically(const Path& path, std::span<const Bytes> pieces,
                                 Durability durability) {
    AtomicFile file = LD_TRY(AtomicFile::create(path));
    LD_TRY(file.append(pieces));
    return file.commit(durability);
}

Result<void> writeFileAtomically(const Path& path, std::string_view text) {
    const Bytes content = Bytes::own(std::string(text));
    return writeFileAtomically(path, std::span(&content, 1));
}

}  // namespace lowerdeck
