#include "device_connectors/resident/local_device.h"

#include "compiler_core/base/places.h"
#include "device_connectors/resident/resident_device.h"

namespace lowerdeck {

Result<Path> findLocalRunner() {
    if (const Path chosen = environmentVariable("LOWERDECK_RUNNER"); !chosen.empty()) {
        LD_TRY_IN(fail("LOWERDECK_RUNNER names no runner"), requireReadableFile(chosen));
        return std::filesystem::absolute(chosen);
    }
    std::error_code error;
    const Path folder = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    for (const Path& place : {folder, folder.parent_path() / "bin"}) {
        Path runner = place / "lowerdeck-runner";
        if (exists(runner, error)) return runner;
    }
    return fail("lowerdeck-runner is not in '{}'; build it, or set LOWERDECK_RUNNER", folder);
}

std::unique_ptr<Device> openLocalDevice(const Path& runner, const DeviceSettings& settings) {
    RunnerSetup setup = runnerSetupFor(settings);
    setup.runner = [runner](const Progress&) { return Command{.program = runner}; };
    return openResidentDevice(localTransport(), std::move(setup));
}

Connector localConnector() {
    return {.scheme = "local",
            .title = "This computer",
            .example = "local://",
            .options = {coresOption(), threadsOption()},
            .open = [](const DeviceSettings& settings) -> Result<std::unique_ptr<Device>> {
                if (!settings.address().empty()) return wrongCall("local:// takes no address");
                return openLocalDevice(LD_TRY(findLocalRunner()), settings);
            }};
}

}  // namespace lowerdeck
