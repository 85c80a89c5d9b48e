#pragma once

#include <vector>

#include "app/workbench/devices/device_choice.h"

namespace lowerdeck {

/// One line: "bcm2712, 4 cores, ExecuTorch 1.6.0, XnnpackBackend".
std::string summaryOf(const DeviceInfo& info);

struct Discovery {
    std::vector<DeviceSettings> devices;  // each with a name to suggest
    std::vector<Message> problems;
};

/// What is attached or built in. `options` reach the kinds of device that know them.
Discovery discoverDevices(const std::map<std::string, std::string>& options,
                          const Progress& progress);

/// The runner, the vendors' tools, each kind of device's tools, and the user's board files.
std::vector<Finding> checkTools(const Progress& progress);
/// Connects to it.
Finding checkDevice(const DeviceSettings& settings, const Progress& progress);
/// The tools, and then the chosen devices or else all saved ones.
Result<std::vector<Finding>> checkToolsAndDevices(const DeviceChoice& choice,
                                                  const Progress& progress);

}  // namespace lowerdeck
