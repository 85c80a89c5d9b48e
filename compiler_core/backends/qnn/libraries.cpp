#include "compiler_core/backends/qnn/libraries.h"

#include <array>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>

#include "compiler_core/backends/targets.h"

namespace lowerdeck::qnn {
namespace {

constexpr std::string_view backendLibrary = "libQnnHtp.so";
constexpr std::size_t longestIdentifier = 32;

/// A structure that ExecuTorch hands to the SDK differs between the headers of these releases.
struct BadPair {
    std::string_view executorch;
    QairtVersion qairt;
    QairtVersion better;
};

constexpr std::array badPairs = std::to_array<BadPair>({
    {"1.5.1", {2, 47}, {2, 49}},
    {"1.5.1", {2, 48}, {2, 49}},
    {"1.5.1", {2, 50}, {2, 49}},
    {"1.5.1", {2, 51}, {2, 49}},
    {"1.6.0", {2, 49}, {2, 51}},
});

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

/// The library has a hundred megabytes, so it is read in blocks, and once.
std::optional<QairtVersion> versionOfLibrary(const Path& library) {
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

Result<Path> libraryFolder(const Toolbox& tools) {
    const char* sdk = std::getenv("QNN_SDK_ROOT");
    if (sdk == nullptr || *sdk == '\0')
        return LD_TRY(tools.find("qnn", "Qualcomm's QNN SDK")) / "onnxruntime_qnn";
    std::error_code ignored;
    Path folder = std::filesystem::absolute(sdk, ignored) / "lib/x86_64-linux-clang";
    if (exists(folder / backendLibrary, ignored)) return folder;
    return fail("QNN_SDK_ROOT names no SDK: '{}' does not exist", folder / backendLibrary);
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

std::string Libraries::searchPath() const {
    const char* inherited = std::getenv("LD_LIBRARY_PATH");
    if (inherited == nullptr || *inherited == '\0') return folder;
    return fmt::format("{}:{}", folder.native(), inherited);
}

Result<Libraries> findLibraries(const Toolbox& tools) {
    Libraries libraries{LD_TRY(libraryFolder(tools))};
    for (const std::string_view name : {backendLibrary, std::string_view("libQnnSystem.so")})
        LD_TRY(requireReadableFile(libraries.folder / name));
    if (libraries.folder.native().find_first_of(":;") != std::string::npos) {
        return fail("libraries cannot be loaded from '{}', which has a colon or semicolon in it",
                    libraries.folder);
    }
    libraries.version = versionOfLibrary(libraries.folder / backendLibrary);
    if (!libraries.version) return libraries;
    const Result<void> usable = checkPair(runtimeVersions().back(), *libraries.version);
    if (usable) return libraries;
    return fail("the libraries in '{}' cannot be used", libraries.folder).because(usable.error());
}

Result<void> checkPair(std::string_view executorch, QairtVersion qairt) {
    for (const BadPair& pair : badPairs) {
        if (pair.executorch != executorch || pair.qairt != qairt) continue;
        return fail("ExecuTorch {} does not work with QAIRT {}; it works with {}", executorch,
                    qairt, pair.better);
    }
    return {};
}

Result<void> checkDeviceLibrary(const Bytes& payload, std::string_view name, const Bytes& library) {
    const std::optional<QairtVersion> needed = qairtVersionIn(payload.text());
    const std::optional<QairtVersion> found = qairtVersionIn(library.text());
    if (!needed || !found || *found >= *needed) return {};
    return fail(
        "the device's {} is from QAIRT {}, and the program was compiled with {}; give the device "
        "newer libraries, or set QNN_SDK_ROOT to an SDK as old as its own",
        name, *found, *needed);
}

}  // namespace lowerdeck::qnn
