#include "compiler_core/program/block_list.h"

#include <algorithm>

namespace lowerdeck {

std::uint32_t BlockList::share(const Bytes& block) {
    const auto [entry, added] = known_.try_emplace(block.hash());
    if (added) entry->second = append(block);
    return entry->second;
}

std::uint32_t BlockList::append(const Bytes& block) {
    return append(std::span(&block, 1), block.size());
}

std::uint32_t BlockList::append(const BlockList& nested) {
    return append(nested.pieces_, nested.size_);
}

std::uint32_t BlockList::append(std::span<const Bytes> pieces, std::size_t size) {
    extents_.push_back({size_, size});
    for (const Bytes& piece : pieces) {
        if (!piece.empty()) pieces_.push_back(piece);
    }
    size_ += size;
    alignNext(alignment);
    return static_cast<std::uint32_t>(extents_.size() - 1);
}

void BlockList::alignNext(std::size_t multiple) {
    strictest_ = std::max(strictest_, multiple);
    const std::size_t start = alignUp(size_, multiple);
    if (start > size_) pieces_.push_back(Bytes::zeros(start - size_));
    size_ = start;
}

}  // namespace lowerdeck
