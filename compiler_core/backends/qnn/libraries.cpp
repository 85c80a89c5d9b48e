#include "compiler_core/backends/qnn/libraries.h"

#include <array>

#include "compiler_core/backends/api/target.h"
#include "compiler_core/base/places.h"

namespace lowerdeck::qnn {
namespace {

constexpr std::string_view backendLibrary = "libQnnHtp.so";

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

Result<Path> libraryFolder(const Toolbox& tools) {
    const std::string sdk = environmentVariable("QNN_SDK_ROOT");
    if (sdk.empty()) return LD_TRY(tools.find("qnn", "Qualcomm's QNN SDK")) / "onnxruntime_qnn";
    std::error_code ignored;
    Path folder = std::filesystem::absolute(sdk, ignored) / "lib/x86_64-linux-clang";
    if (exists(folder / backendLibrary, ignored)) return folder;
    return fail("QNN_SDK_ROOT names no SDK: '{}' does not exist", folder / backendLibrary);
}

}  // namespace

std::string Libraries::searchPath() const {
    const std::string inherited = environmentVariable("LD_LIBRARY_PATH");
    if (inherited.empty()) return folder;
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
    libraries.version = qairtVersionOfFile(libraries.folder / backendLibrary);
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

}  // namespace lowerdeck::qnn
