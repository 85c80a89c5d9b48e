#include "compiler_core/sdks/qairt_version.h"

#include <array>
#include <charconv>
#include <fstream>
#include <map>
#include <mutex>

namespace lowerdeck::qnn {
namespace {

constexpr std::size_t longestIdentifier = 32;

/// Reads "2.51.0.260929181845": three numbers and a date.
std::optional<QairtVersion> parseIdentifier(std::string_view text) {
    constexpr std::uint64_t earliestDate = 200'101;
    constexpr std::uint64_t largestPart = 999;
    std::array<std::uint64_t, 4> parts{};
    const char* next = text.data();
    const char* end = next + text.size();
    for (std::uint64_t& part : parts) {
        const auto [after, error] = std::from_chars(next, end, part);
        if (error != std::errc{}) return {};
        if (&part == &parts.back()) break;
        if (part > largestPart || after == end || *after != '.') return {};
        next = after + 1;
    }
    if (parts.back() < earliestDate) return {};
    return QairtVersion{static_cast<int>(parts[0]), static_cast<int>(parts[1])};
}

}  // namespace

std::string toString(QairtVersion version) {
    return fmt::format("{}.{}", version.major, version.minor);
}

std::optional<QairtVersion> qairtVersionIn(std::string_view content) {
    // Libraries and context binaries put a "v" in front, and a DLC a JSON key.
    for (const std::string_view mark : {"v", R"("converterVersion": ")"}) {
        for (std::size_t at = content.find(mark); at != std::string_view::npos;
             at = content.find(mark, at + 1)) {
            const auto version =
                parseIdentifier(content.substr(at + mark.size(), longestIdentifier));
            if (version) return version;
        }
    }
    return {};
}

std::optional<QairtVersion> qairtVersionOfFile(const Path& library) {
    static std::mutex mutex;
    static std::map<std::pair<Path, std::filesystem::file_time_type>, std::optional<QairtVersion>>
        known;
    const std::scoped_lock lock(mutex);
    std::error_code ignored;
    const auto [entry, isNew] = known.try_emplace({library, last_write_time(library, ignored)});
    if (!isNew) return entry->second;

    std::ifstream file(library, std::ios::binary);
    std::string block(std::size_t{1} << 18, '\0');
    while (file && !entry->second) {
        file.read(block.data(), std::ssize(block));
        entry->second = qairtVersionIn(std::string_view(block).substr(0, file.gcount()));
        file.seekg(-static_cast<std::streamoff>(longestIdentifier), std::ios::cur);
    }
    return entry->second;
}

}  // namespace lowerdeck::qnn
