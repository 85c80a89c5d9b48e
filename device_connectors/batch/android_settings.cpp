#include "device_connectors/batch/android.h"

#include <limits>

#include "compiler_core/base/places.h"
#include "device_connectors/resident/system_files.h"

namespace lowerdeck::batch {

std::vector<DeviceOption> AndroidSettings::options() {
    using Kind = DeviceOption::Kind;
    return {
        {"build-folder", "Build folder",
         "Where you built a runner for Android (default $LOWERDECK_ANDROID_BUILD)", Kind::Folder},
        {"runner", "Runner", "The one to use, in place of a choice from the build folder",
         Kind::File},
        {"qnn-sdk", "QNN SDK", "Has the HTP's libraries (default $QNN_SDK_ROOT)", Kind::Folder},
        {"platform", "SDK platform", "The folder in the SDK's lib (default aarch64-android)"},
        {"soc", "SoC", "Such as SM8650, for a phone that does not tell or names a variant"},
        {"host", "adb host", "The computer whose adb server has the phone"},
        {"port", "adb port", "That server's port (default 5037)", Kind::Number},
        {"folder", "Folder", "Ours on the phone (default /data/local/tmp/lowerdeck)"},
        {"debug-folder", "Debug outputs",
         "Save the first sample's intermediate tensors here (qnn_executor_runner)", Kind::Folder},
        {"debug-bytes", "Debug buffer", "Bytes for those tensors (default 100000000)",
         Kind::Number},
        boardOption(),
        coresOption(),
        threadsOption()};
}

Result<AndroidSettings> AndroidSettings::of(const DeviceSettings& settings) {
    AndroidSettings android{.server = {settings.option("host"), settings.number("port")},
                            .serial = settings.address(),
                            .buildFolder = settings.path("build-folder", "LOWERDECK_ANDROID_BUILD"),
                            .runner = settings.option("runner"),
                            .sdk = {settings.path("qnn-sdk", "QNN_SDK_ROOT"),
                                    settings.option("platform", "aarch64-android")},
                            .chip = settings.option("soc"),
                            .folder = settings.option("folder", "/data/local/tmp/lowerdeck"),
                            .cores = settings.option("cores"),
                            .debugFolder = settings.option("debug-folder"),
                            .debugBytes = settings.number("debug-bytes", 100'000'000)};
    android.server.timeout = settings.timeoutOr(android.server.timeout);
    if (!android.cores.empty()) android.coreNumbers = LD_TRY(parseCores(android.cores));
    if (android.serial.empty()) android.serial = environmentVariable("ANDROID_SERIAL");
    if (android.server.port > std::numeric_limits<std::uint16_t>::max()) {
        return wrongCall("{} is no port; the highest is 65535", android.server.port);
    }
    if (!android.folder.starts_with('/')) {
        return wrongCall("the folder on the phone needs a full path, not '{}'", android.folder);
    }
    if (android.debugBytes == 0 || android.debugBytes > std::numeric_limits<std::int32_t>::max()) {
        return wrongCall("the debug buffer takes from 1 byte to 2 GB");
    }
    if (!android.chip.empty() && !knownChip(android.chip)) {
        return wrongCall("'{}' is no SoC with an HTP; `lowerdeck-cli list-targets` lists them",
                         android.chip);
    }
    return android;
}

Result<std::vector<Path>> AndroidSettings::runners() const {
    if (!runner.empty()) return std::vector{runner};
    if (buildFolder.empty()) {
        return fail(
                   "a phone needs a runner that was built for it; set the device's option "
                   "build-folder, or LOWERDECK_ANDROID_BUILD, to your build of ExecuTorch")
            .as(ErrorKind::MissingTool);
    }
    return runnersIn(buildFolder);
}

Result<std::vector<Kit>> AndroidSettings::readKits() const {
    const std::vector<Path> files = LD_TRY(runners());
    std::vector<Kit> kits;
    kits.reserve(files.size());
    for (const Path& file : files) kits.push_back(LD_TRY(readKit(file, buildFolder)));
    return kits;
}

}  // namespace lowerdeck::batch
