#pragma once

#include <string_view>
#include <vector>

#include "device_connectors/registry/connectors.h"

// The user's devices, in devices.json of the configuration folder. They belong to the computer and
// not to a project, so a project from elsewhere can never name a command to run.

namespace lowerdeck {

inline constexpr std::string_view localDeviceName = "local";
inline constexpr std::string_view libTorchDevice = "libtorch";

Result<Path> devicesFile();
/// None if there is no file yet.
Result<std::vector<DeviceSettings>> savedDevices();
/// Adds the device, or puts it in the place of the one named `replaced`.
Result<void> saveDevice(const DeviceSettings& settings, std::string_view replaced = {});
Result<void> removeDevice(std::string_view name);

/// A saved device's name, a URL, "libtorch", or "local" or nothing for this computer.
Result<DeviceSettings> findDevice(std::string_view nameOrUrl);

}  // namespace lowerdeck
