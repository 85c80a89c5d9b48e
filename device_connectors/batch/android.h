#pragma once

#include "device_connectors/batch/kit.h"
#include "device_connectors/connector.h"
#include "device_connectors/transport/adb.h"

namespace lowerdeck::batch {

/// The options of an adb device, and the variables that stand in for them.
struct AndroidSettings {
    AdbServer server;
    std::string serial;  // empty for the only phone
    Path buildFolder;
    Path runner;
    QnnSdk sdk;
    std::string chip;  // in place of what the phone tells
    DevicePath folder;
    std::string cores;
    std::vector<int> coreNumbers;
    Path debugFolder;  // if there is one, the first sample's tensors go there
    std::int64_t debugBytes = 0;

    static std::vector<DeviceOption> options();
    static Result<AndroidSettings> of(const DeviceSettings& settings);
    /// The runners that they name. Fails, saying how to name one, if there is none.
    [[nodiscard]] Result<std::vector<Path>> runners() const;
    [[nodiscard]] Result<std::vector<Kit>> readKits() const;
};

std::unique_ptr<Device> openAndroidDevice(AndroidSettings settings);

}  // namespace lowerdeck::batch
