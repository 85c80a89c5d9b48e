#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "compiler_core/base/hash.h"

namespace lowerdeck {

/// Immutable bytes that copies share. The hash is computed once, on first use.
class Bytes {
public:
    Bytes() = default;
    /// `owner` keeps `view` alive.
    Bytes(std::shared_ptr<const void> owner, std::span<const std::byte> view);

    /// Takes over a vector, a string or any other contiguous container.
    template <typename Container>
    static Bytes own(Container container) {
        const auto owner = std::make_shared<const Container>(std::move(container));
        return {owner, std::as_bytes(std::span(owner->data(), owner->size()))};
    }
    static Bytes copyOf(std::span<const std::byte> bytes);
    static Bytes zeros(std::size_t size);
    static Bytes join(std::span<const Bytes> pieces);

    [[nodiscard]] const std::byte* data() const { return view_.data(); }
    [[nodiscard]] std::size_t size() const { return view_.size(); }
    [[nodiscard]] bool empty() const { return view_.empty(); }
    [[nodiscard]] std::span<const std::byte> span() const { return view_; }
    [[nodiscard]] std::string_view text() const;
    /// Shares the memory. The range must lie inside these bytes.
    [[nodiscard]] Bytes slice(std::size_t offset, std::size_t size) const;
    [[nodiscard]] Hash hash() const;

    bool operator==(const Bytes& other) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    std::span<const std::byte> view_;
};

/// The smallest multiple of `alignment` that is at least `size`.
constexpr std::size_t alignUp(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/// The same bytes, copied if they do not start at a multiple of `alignment`.
inline Bytes aligned(const Bytes& bytes, std::size_t alignment) {
    const bool fits = reinterpret_cast<std::uintptr_t>(bytes.data()) % alignment == 0;
    return fits ? bytes : Bytes::copyOf(bytes.span());
}

}  // namespace lowerdeck
