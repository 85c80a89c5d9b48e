#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace lowerdeck {

/// A content hash that is the same in every process. It is not cryptographic.
using Hash = std::uint64_t;

Hash hashBytes(std::span<const std::byte> bytes, Hash seed = 0);

/// Continues the CRC-32 that `cksum` and GDB use. Unlike zlib's, it takes the highest bit first.
std::uint32_t crc32MsbFirst(std::string_view bytes, std::uint32_t crc);

/// Folds a number, a string, a range of hashable things or anything with `hash()` into `seed`.
template <typename T>
Hash hashInto(Hash seed, const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return hashBytes(std::as_bytes(std::span(&value, 1)), seed);
    } else if constexpr (requires { value.hash(); }) {
        return hashInto(seed, value.hash());
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        const std::string_view text = value;
        return hashBytes(std::as_bytes(std::span(text.data(), text.size())), seed);
    } else if constexpr (std::is_arithmetic_v<typename T::value_type>) {
        return hashBytes(std::as_bytes(std::span(value.data(), value.size())), seed);
    } else {
        for (const auto& item : value) seed = hashInto(seed, item);
        return hashInto(seed, value.size());
    }
}

template <typename... Values>
Hash hashOf(const Values&... values) {
    Hash hash = 0;
    ((hash = hashInto(hash, values)), ...);
    return hash;
}

}  // namespace lowerdeck
