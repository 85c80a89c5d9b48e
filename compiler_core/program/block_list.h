#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler_core/base/bytes.h"

namespace lowerdeck {

/// Blocks laid end to end, each aligned, without being copied.
class BlockList {
public:
    /// What ExecuTorch asks of constants and of delegates' payloads.
    static constexpr std::size_t alignment = 16;

    struct Extent {
        std::uint64_t offset;
        std::uint64_t size;
    };

    /// The index of a block with this content, which is added unless it is there already.
    std::uint32_t share(const Bytes& block);
    std::uint32_t append(const Bytes& block);
    /// Adds another list as one block.
    std::uint32_t append(const BlockList& nested);

    /// Starts the next block at a multiple of this power of two.
    void alignNext(std::size_t multiple);

    [[nodiscard]] std::size_t strictestAlignment() const { return strictest_; }
    [[nodiscard]] const std::vector<Extent>& extents() const { return extents_; }
    [[nodiscard]] const std::vector<Bytes>& pieces() const { return pieces_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::uint32_t append(std::span<const Bytes> pieces, std::size_t size);

    std::vector<Extent> extents_;
    std::vector<Bytes> pieces_;
    std::unordered_map<Hash, std::uint32_t> known_;
    std::size_t size_ = 0;
    std::size_t strictest_ = alignment;
};

}  // namespace lowerdeck
