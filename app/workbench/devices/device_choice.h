#pragma once

#include <map>

#include "device_connectors/registry/saved_devices.h"

namespace lowerdeck {

/// The devices that a request names.
struct DeviceChoice {
    std::vector<std::string> names;  // saved devices or URLs; with none, this computer
    bool split = false;              // they share the samples, and give one result
    /// Each overrides the setting of the devices that have it. One that none has is an error.
    std::map<std::string, std::string> options;
};

void applyDeviceOptions(const DeviceChoice& choice, std::vector<DeviceSettings>& devices);
/// One for each name, with the options applied.
Result<std::vector<DeviceSettings>> deviceSettings(const DeviceChoice& choice);
/// One for each result: a device for each name, or with `split` one made of them all. Nothing is
/// connected yet.
Result<std::vector<std::shared_ptr<Device>>> openDevices(DeviceChoice choice);

}  // namespace lowerdeck
