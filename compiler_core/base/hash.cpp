#include "compiler_core/base/hash.h"

#include <xxhash.h>

#include <array>

namespace lowerdeck {

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint32_t crc32MsbFirst(std::string_view bytes, std::uint32_t crc) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> all{};
        for (std::uint32_t i = 0; i < all.size(); ++i) {
            all[i] = i << 24;
            for (int bit = 0; bit < 8; ++bit) all[i] = all[i] << 1 ^ (all[i] >> 31) * 0x04C11DB7;
        }
        return all;
    }();
    for (const unsigned char byte : bytes) crc = crc << 8 ^ table[crc >> 24 ^ byte];
    return crc;
}

}  // namespace lowerdeck
