#include "device_connectors/bare_metal/gdb_packets.h"

#include <fmt/ranges.h>

#include "compiler_core/base/text.h"

namespace lowerdeck::gdb {

std::string toHex(std::string_view bytes) {
    const std::vector<std::uint8_t> numbers(bytes.begin(), bytes.end());
    return fmt::format("{:02x}", fmt::join(numbers, ""));
}

std::optional<std::string> fromHex(std::string_view digits) {
    if (digits.size() % 2 != 0) return std::nullopt;
    std::string bytes(digits.size() / 2, '\0');
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto byte = toNumber<std::uint8_t>(digits.substr(2 * at, 2), 16);
        if (!byte) return std::nullopt;
        bytes[at] = static_cast<char>(*byte);
    }
    return bytes;
}

std::string framed(std::string_view payload) {
    unsigned sum = 0;
    for (const unsigned char byte : payload) sum += byte;
    return '$' + std::string(payload) + '#' + toHex(std::string(1, static_cast<char>(sum)));
}

std::string escaped(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        const bool special = std::string_view("$#}*").find(byte) != std::string_view::npos;
        if (special) text += '}';
        text += static_cast<char>(special ? byte ^ 0x20 : byte);
    }
    return text;
}

std::string expanded(std::string_view payload) {
    constexpr int lengthBias = 29;
    std::string text;
    for (std::size_t at = 0; at < payload.size(); ++at) {
        const bool last = at + 1 == payload.size();
        if (payload[at] == '}' && !last) {
            text += static_cast<char>(payload[++at] ^ 0x20);
        } else if (payload[at] == '*' && !last && !text.empty() && payload[at + 1] > lengthBias) {
            text.append(payload[++at] - lengthBias, text.back());
        } else {
            text += payload[at];
        }
    }
    return text;
}

}  // namespace lowerdeck::gdb
