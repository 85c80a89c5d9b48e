#include "device_connectors/batch/archive.h"

#include <array>
#include <charconv>
#include <numeric>

namespace lowerdeck::batch {
namespace {

constexpr std::size_t blockSize = 512;
constexpr std::size_t nameLength = 100;
constexpr std::size_t modeAt = 100;
constexpr std::size_t sizeAt = 124;
constexpr std::size_t sumAt = 148;
constexpr std::size_t kindAt = 156;
constexpr std::size_t magicAt = 257;
constexpr std::size_t largestMember = (std::size_t{1} << 33) - 1;

Bytes headerOf(const std::string& name, std::size_t size) {
    std::string header(blockSize, '\0');
    const auto put = [&](std::size_t at, const std::string& text) {
        header.replace(at, text.size(), text);
    };
    put(0, name);
    put(modeAt, fmt::format("0000755{0}0000000{0}0000000{0}{1:011o}{0}00000000000", '\0', size));
    put(sumAt, "        0");
    put(magicAt, fmt::format("ustar{}00", '\0'));
    const unsigned sum =
        std::accumulate(header.begin(), header.end(), 0U,
                        [](unsigned total, unsigned char byte) { return total + byte; });
    put(sumAt, fmt::format("{:06o}{}", sum, '\0'));
    return Bytes::own(std::move(header));
}

constexpr std::array<std::uint32_t, 256> crcTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        std::uint32_t crc = i << 24;
        for (int bit = 0; bit < 8; ++bit) crc = (crc << 1) ^ ((crc >> 31) != 0 ? 0x04C11DB7 : 0);
        table[i] = crc;
    }
    return table;
}();

}  // namespace

std::size_t sizeOf(const Files& files) {
    std::size_t size = 0;
    for (const auto& [name, content] : files) size += content.size();
    return size;
}

Result<std::vector<Bytes>> writeTar(const Files& files) {
    const Bytes zeros = Bytes::zeros(2 * blockSize);
    std::vector<Bytes> pieces;
    for (const auto& [name, content] : files) {
        if (name.size() >= nameLength) return fail("the name '{}' is too long to send", name);
        if (content.size() > largestMember) return fail("'{}' is too large to send", name);
        pieces.push_back(headerOf(name, content.size()));
        pieces.push_back(content);
        pieces.push_back(zeros.slice(0, alignUp(content.size(), blockSize) - content.size()));
    }
    pieces.push_back(zeros);
    return pieces;
}

Result<Files> readTar(const Bytes& tar) {
    Files files;
    for (std::size_t at = 0; at + blockSize <= tar.size();) {
        const std::string_view header = tar.text().substr(at, blockSize);
        if (header.front() == '\0') return files;
        std::size_t size = 0;
        if (header.substr(magicAt, 5) != "ustar" ||
            std::from_chars(&header[sizeAt], &header[sizeAt + 12], size, 8).ec != std::errc{}) {
            return fail("it is not a tar file");
        }
        at += blockSize;
        if (size > tar.size() - at) break;
        if (header[kindAt] == '0' || header[kindAt] == '\0') {
            const std::string_view name = header.substr(0, nameLength);
            files.emplace(name.substr(0, name.find('\0')), tar.slice(at, size));
        }
        at += alignUp(size, blockSize);
    }
    return fail("it is cut short");
}

std::string checksumLine(std::span<const Bytes> pieces) {
    std::uint32_t crc = 0;
    const auto add = [&](std::uint8_t byte) { crc = (crc << 8) ^ crcTable[(crc >> 24) ^ byte]; };
    std::size_t size = 0;
    for (const Bytes& piece : pieces) {
        for (const std::byte byte : piece.span()) add(std::to_integer<std::uint8_t>(byte));
        size += piece.size();
    }
    for (std::size_t left = size; left > 0; left >>= 8) add(static_cast<std::uint8_t>(left));
    return fmt::format("{} {}", ~crc, size);
}

}  // namespace lowerdeck::batch
