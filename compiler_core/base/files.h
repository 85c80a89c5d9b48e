#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

namespace lowerdeck {

using Path = std::filesystem::path;

/// What `errno` says, in words.
std::string systemReason();

// Each is false for a path that cannot be examined.
bool pathExists(const Path& path);
bool isDirectory(const Path& path);
bool isRegularFile(const Path& path);

/// Fails, naming the path and the cause, unless it is a file that can be read.
Result<void> requireReadableFile(const Path& path);
Result<Bytes> readFile(const Path& path);
/// A file in UTF-8, UTF-16 or Windows-1252, as UTF-8 with "\n" line ends.
Result<std::string> readTextFile(const Path& path);

/// Owns a file descriptor. A negative number is none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    /// The caller closes it from now on.
    [[nodiscard]] int release() { return std::exchange(number_, -1); }
    /// False, with `errno` set, unless all was written.
    [[nodiscard]] bool writeAt(std::uint64_t offset, std::span<const std::byte> bytes) const;

private:
    int number_;
};

/// Whether a finished write waits for the disk. Either way a killed process or a full disk leaves
/// the old file whole; only `Flushed` also promises that after a power cut.
enum class Durability : std::uint8_t { Flushed, Cached };

/// A file that replaces its destination all at once on `commit`, or not at all.
class AtomicFile {
public:
    static Result<AtomicFile> create(const Path& destination);
    AtomicFile(AtomicFile&& other) noexcept;
    AtomicFile& operator=(AtomicFile&&) = delete;
    ~AtomicFile();

    Result<void> append(std::span<const Bytes> pieces);
    /// Overwrites bytes that were appended before, or extends the file.
    Result<void> writeAt(std::size_t offset, std::span<const std::byte> bytes);
    Result<void> commit(Durability durability = Durability::Flushed);

private:
    AtomicFile(Path destination, Path temporary, Descriptor file);
    [[nodiscard]] Error writeError() const;

    Path destination_;
    Path temporary_;  // empty once committed, and for a device or pipe, which is written directly
    Descriptor file_;
};

Result<void> writeFileAtomically(const Path& path, std::span<const Bytes> pieces,
                                 Durability durability = Durability::Flushed);
Result<void> writeFileAtomically(const Path& path, std::string_view text);

}  // namespace lowerdeck
