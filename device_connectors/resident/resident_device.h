#pragma once

#include <memory>
#include <string>

#include "device_connectors/connector.h"
#include "device_connectors/transport/transport.h"

namespace lowerdeck {

/// Where a runner lives, and how it is started.
struct RunnerSetup {
    std::string name;
    std::string cores;                          // to pin it to: "4-7"
    std::chrono::milliseconds timeout{30'000};  // of silence while it starts
    /// Puts the runner on the device if need be. It is called before each start.
    std::function<Result<Command>(const Progress& progress)> runner;
    /// What that command prints first, if a login shell may print something before it.
    std::string marker;
    /// Copies a kernel library to the device. Without it they are loaded where they lie.
    std::function<Result<DevicePath>(const Path& library, const Progress& progress)> sendLibrary;
    /// As Device::clean, where the runner stores anything on disk.
    std::function<Result<std::string>(const Progress& progress)> clean;
    std::string emulator;    // that the runner runs under; its times are then dropped
    std::string systemRoot;  // where /sys and /proc are, if not at the root
};

/// The name, the cores and the time-out.
RunnerSetup runnerSetupFor(const DeviceSettings& settings);

/// A device on which our runner stays alive between jobs, and so receives only what changed. Any
/// failure ends the runner, and the next call starts it again.
std::unique_ptr<Device> openResidentDevice(std::shared_ptr<Transport> transport, RunnerSetup setup);

}  // namespace lowerdeck
