#pragma once

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/bytes.h"

// For the readers of FlatBuffers files, in which any field may be absent and any number wrong.

namespace lowerdeck {

/// The root table, or null if anything reachable from it lies outside `bytes`.
template <typename Root>
const Root* verifiedRoot(const Bytes& bytes, bool sizePrefixed = false) {
    constexpr flatbuffers::uoffset_t deepest = 64;
    const std::size_t size = std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
    if (size < 3 * sizeof(flatbuffers::uoffset_t)) return nullptr;
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    flatbuffers::Verifier verifier(data, size, deepest,
                                   /*_max_tables=*/static_cast<flatbuffers::uoffset_t>(size));
    if (!sizePrefixed) {
        return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(data) : nullptr;
    }
    return verifier.VerifySizePrefixedBuffer<Root>(nullptr)
               ? flatbuffers::GetSizePrefixedRoot<Root>(data)
               : nullptr;
}

/// The items of a vector that may be absent.
template <typename Item>
auto itemsOf(const flatbuffers::Vector<Item>* vector) {
    using Items = std::vector<typename flatbuffers::Vector<Item>::return_type>;
    return vector == nullptr ? Items() : Items(vector->begin(), vector->end());
}

template <typename Number, typename Item>
std::vector<Number> numbersOf(const flatbuffers::Vector<Item>* vector) {
    if (vector == nullptr) return {};
    return std::vector<Number>(vector->begin(), vector->end());
}

inline std::string textOf(const flatbuffers::String* text) {
    return text == nullptr ? std::string() : text->str();
}

inline constexpr std::size_t identifierAt = 4;

inline bool hasMagic(const Bytes& bytes, std::size_t offset, std::string_view magic) {
    return bytes.size() >= offset && bytes.text().substr(offset).starts_with(magic);
}

/// Nothing if the range does not lie inside.
inline std::optional<Bytes> checkedSlice(const Bytes& bytes, std::uint64_t offset,
                                         std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) return std::nullopt;
    return bytes.slice(offset, size);
}

/// A little-endian number in a header; 0 beyond the end.
template <typename Number>
Number numberAt(const Bytes& bytes, std::size_t offset) {
    Number number = 0;
    if (const auto field = checkedSlice(bytes, offset, sizeof(Number))) {
        std::memcpy(&number, field->data(), sizeof(Number));
    }
    return flatbuffers::EndianScalar(number);
}

}  // namespace lowerdeck
