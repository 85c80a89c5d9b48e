#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

namespace lowerdeck {

using Path = std::filesystem::path;

/// What `errno` says, in words.
std::string systemReason();

/// Fails, naming the path and the cause, unless it is a file that can be read.
Result<void> requireReadableFile(const Path& path);
Result<Bytes> readFile(const Path& path);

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
    AtomicFile(Path destination, Path temporary, int descriptor);
    [[nodiscard]] Error writeError() const;

    Path destination_;
    Path temporary_;  // empty once committed, and for a device or pipe, which is written directly
    int descriptor_;
};

Result<void> writeFileAtomically(const Path& path, std::span<const Bytes> pieces,
                                 Durability durability = Durability::Flushed);
Result<void> writeFileAtomically(const Path& path, std::string_view text);

}  // namespace lowerdeck
