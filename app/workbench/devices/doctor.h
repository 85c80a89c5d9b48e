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
/// Errors that know their cure give it after a semicolon. Others get `remedy`, or else that for a
/// device that does not answer.
Finding failedCheck(std::string subject, const Error& error, std::string remedy = {});
/// Connects to it.
Finding checkDevice(Device& device, const std::string& title, const Progress& progress);
Finding checkDevice(const DeviceSettings& settings, const Progress& progress);
/// The tools; then a known model on each chosen device, or else a connection to each saved one.
Result<std::vector<Finding>> checkToolsAndDevices(const DeviceChoice& choice,
                                                  const Progress& progress);

}  // namespace lowerdeck
