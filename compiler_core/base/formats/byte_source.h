#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "compiler_core/base/files.h"
#include "compiler_core/base/formats/zip.h"

namespace lowerdeck {

/// Bytes that are read in pieces, and so may be larger than memory. Not for several threads at
/// once. Errors say what is wrong with "it"; the caller names the file.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Fills the whole buffer, or fails.
    Result<void> readInto(std::uint64_t offset, std::span<std::byte> buffer);
    /// The result is aligned for any element type.
    Result<Bytes> read(std::uint64_t offset, std::uint64_t count);

private:
    /// The range is not empty and lies inside the source.
    virtual Result<void> fill(std::uint64_t offset, std::span<std::byte> buffer) = 0;
};

using ByteSourcePtr = std::shared_ptr<ByteSource>;

ByteSourcePtr memorySource(Bytes bytes);
/// A compressed member is inflated again from its start whenever reading goes backwards.
Result<ByteSourcePtr> memberSource(const ZipArchive& archive, const std::string& name);

class FileSource final : public ByteSource {
public:
    static Result<std::shared_ptr<FileSource>> open(const Path& path);
    /// An empty temporary file with no name, so that not even a crash leaves it behind.
    static Result<std::shared_ptr<FileSource>> scratch();

    FileSource(Descriptor file, std::uint64_t size) : file_(std::move(file)), size_(size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    /// For a scratch file.
    Result<void> writeAt(std::uint64_t offset, std::span<const std::byte> bytes);
    Result<void> append(std::span<const std::byte> bytes) { return writeAt(size_, bytes); }

private:
    Result<void> fill(std::uint64_t offset, std::span<std::byte> buffer) override;

    Descriptor file_;
    std::uint64_t size_;
};

/// Unpacks an .xz or .lzma stream into a scratch file.
Result<ByteSourcePtr> unpackXz(ByteSource& packed);

}  // namespace lowerdeck
