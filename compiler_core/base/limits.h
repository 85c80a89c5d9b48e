#pragma once

#include <cstddef>
#include <cstdint>

// What a file may ask of us. Each is far above any real model's; docs/reference/files.md lists
// them.

namespace lowerdeck::limits {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
inline constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

inline constexpr std::size_t nodes = 100'000;
/// What import may make of those: this many, and `nodesPerExported` for each of them.
inline constexpr std::size_t unrolledNodes = 250'000;
inline constexpr std::size_t nodesPerExported = 32;
inline constexpr std::size_t rank = 32;
inline constexpr std::uint64_t tensorBytes = 16 * gibibyte;
/// Of an operator's size, padding or count. Sums of a few cannot overflow.
inline constexpr std::int64_t extent = tensorBytes;
/// Along one axis of an adaptive pool whose windows differ, since each becomes two nodes.
inline constexpr std::int64_t unevenWindows = 4096;
/// Of `nms` inside a model, since each becomes some twenty nodes.
inline constexpr std::int64_t keptBoxes = 100;
inline constexpr std::uint64_t jsonBytes = 512 * mebibyte;
inline constexpr int jsonDepth = 256;
inline constexpr std::uint64_t pipedBytes = 256 * mebibyte;
/// Of one sample's tensor.
inline constexpr std::uint64_t pieceBytes = gibibyte;

/// What may be unpacked from a file of this size, into memory or onto the disk.
constexpr std::uint64_t unpackedBytes(std::uint64_t packed) {
    return 64 * mebibyte + 100 * packed;
}

/// What may be computed from constants on import, in a model with this many bytes of them.
constexpr std::uint64_t foldedBytes(std::uint64_t stored) {
    return 2 * gibibyte + 8 * stored;
}

}  // namespace lowerdeck::limits
