#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler_core/base/hash.h"

// The encodings of GDB's remote protocol.

namespace lowerdeck::gdb {

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view digits);
/// "$payload#checksum"
std::string framed(std::string_view payload);
/// Binary data, as a packet may hold it.
std::string escaped(std::string_view bytes);
/// A payload without its escapes and run lengths.
std::string expanded(std::string_view payload);
/// What qCRC computes.
inline std::uint32_t crc(std::string_view bytes) {
    return crc32MsbFirst(bytes, 0xFFFFFFFF);
}

}  // namespace lowerdeck::gdb
