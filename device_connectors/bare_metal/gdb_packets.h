#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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
/// What qCRC computes, which is not zlib's CRC-32.
std::uint32_t crc(std::string_view bytes);

}  // namespace lowerdeck::gdb
