#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace lowerdeck::protocol {

/// Both sides must have the same. Raise it with any change to this file, problem.h, palette.h or
/// protocol.fbs.
constexpr std::uint32_t version = 4;

/// Precedes each FlatBuffer. Bulk data follows the FlatBuffer raw, so that it need not be copied
/// into one and may exceed 2 GiB.
struct FrameHeader {
    static constexpr std::array<char, 4> expectedMagic{'L', 'D', 'R', 'P'};
    static constexpr std::uint32_t maxMessageSize = 64U << 20U;

    std::array<char, 4> magic = expectedMagic;
    std::uint32_t messageSize = 0;

    [[nodiscard]] bool valid() const {
        return magic == expectedMagic && messageSize <= maxMessageSize;
    }
};

static_assert(sizeof(FrameHeader) == 8 && std::endian::native == std::endian::little);

}  // namespace lowerdeck::protocol
