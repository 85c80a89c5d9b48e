#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"

struct zip;
struct zip_file;

namespace lowerdeck {

/// One member of an archive, read from front to back.
class ZipStream {
public:
    /// Fills the whole buffer, or fails.
    Result<void> read(std::span<std::byte> buffer);
    /// After the last byte was read: fails if the member's checksum does not match.
    Result<void> finish();
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Only a member that is not compressed can be read out of order.
    [[nodiscard]] bool seekable() const { return seekable_; }
    Result<void> seek(std::uint64_t offset);

private:
    friend class ZipArchive;
    ZipStream() = default;
    [[nodiscard]] Error damaged() const;

    std::shared_ptr<zip> archive_;  // declared first, so that it outlives the member
    std::shared_ptr<zip_file> member_;
    std::string name_;
    std::uint64_t size_ = 0;
    bool seekable_ = false;
};

/// A zip file (.pt2, .pt, .npz), read on demand. Not for several threads at once. Errors say what
/// is wrong with "it"; the caller names the file.
class ZipArchive {
public:
    static Result<ZipArchive> open(const Path& path);
    static Result<ZipArchive> fromBytes(const Bytes& bytes);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] bool contains(const std::string& name) const;
    [[nodiscard]] Result<ZipStream> stream(const std::string& name) const;
    [[nodiscard]] Result<Bytes> read(const std::string& name) const;

private:
    ZipArchive() = default;

    struct Unpacked {
        std::set<std::string> names;
        std::uint64_t bytes = 0;
    };

    std::shared_ptr<zip> archive_;
    std::uint64_t fileSize_ = 0;
    std::shared_ptr<Unpacked> unpacked_ = std::make_shared<Unpacked>();
};

}  // namespace lowerdeck
