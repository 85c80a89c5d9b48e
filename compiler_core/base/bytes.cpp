#include "compiler_core/base/bytes.h"

#include <atomic>
#include <vector>
#include "compiler_core/base/ranges.h"

namespace lowerdeck {

struct Bytes::Shared {
    std::shared_ptr<const void> owner;
    std::atomic<Hash> hash = 0;  // 0 until computed; racing threads store the same value
};

Bytes::Bytes(std::shared_ptr<const void> owner, std::span<const std::byte> view)
    : shared_(std::make_shared<Shared>()), view_(view) {
    shared_->owner = std::move(owner);
}

Bytes Bytes::copyOf(std::span<const std::byte> bytes) {
    return own(std::vector(bytes.begin(), bytes.end()));
}

Bytes Bytes::zeros(std::size_t size) {
    return own(std::vector<std::byte>(size));
}

Bytes Bytes::join(std::span<const Bytes> pieces) {
    std::size_t total = 0;
    for (const Bytes& piece : pieces) total += piece.size();
    std::vector<std::byte> joined;
    joined.reserve(total);
    for (const Bytes& piece : pieces) appendRange(joined, piece.view_);
    return own(std::move(joined));
}

std::string_view Bytes::text() const {
    return {reinterpret_cast<const char*>(data()), size()};
}

Bytes Bytes::slice(std::size_t offset, std::size_t size) const {
    if (offset == 0 && size == view_.size()) return *this;
    return {shared_->owner, view_.subspan(offset, size)};
}

Hash Bytes::hash() const {
    if (!shared_) return hashBytes({});
    Hash known = shared_->hash.load(std::memory_order_relaxed);
    if (known == 0) {
        known = hashBytes(view_);
        shared_->hash.store(known, std::memory_order_relaxed);
    }
    return known;
}

bool Bytes::operator==(const Bytes& other) const {
    return (data() == other.data() && size() == other.size()) || text() == other.text();
}

}  // namespace lowerdeck
