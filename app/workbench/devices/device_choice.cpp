#include "app/workbench/devices/device_choice.h"

#include <algorithm>

#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

bool takesOption(const DeviceSettings& settings, const std::string& key) {
    const Result<const Connector*> connector = connectorOf(settings);
    return connector && isAmong(key, (*connector)->options, &DeviceOption::name);
}

Result<void> checkChoice(const DeviceChoice& choice) {
    const auto& [names, split, options] = choice;
    for (const std::string& name : names) {
        if (std::ranges::count(names, name) > 1)
            return wrongCall("--device names '{}' twice", name);
    }
    if (split && (names.size() < 2 || isAmong(libTorchDevice, names)))
        return wrongCall("--split needs --device for each of two or more identical devices");
    if (names.size() == 1 && names[0] == libTorchDevice && !options.empty())
        return wrongCall("the simulation in LibTorch has no option '{}'", options.begin()->first);
    return {};
}

}  // namespace

void applyDeviceOptions(const DeviceChoice& choice, std::vector<DeviceSettings>& devices) {
    for (const auto& option : choice.options) {
        const auto takes = [&](const DeviceSettings& each) {
            return takesOption(each, option.first);
        };
        const bool unknown = std::ranges::none_of(devices, takes);  // then `checked` says so
        for (DeviceSettings& each : devices) {
            if (unknown || takes(each)) each.options[option.first] = option.second;
        }
    }
}

Result<std::vector<DeviceSettings>> deviceSettings(const DeviceChoice& choice) {
    std::vector<DeviceSettings> all;
    all.reserve(choice.names.size());
    for (const std::string& name : choice.names) all.push_back(LD_TRY(findDevice(name)));
    applyDeviceOptions(choice, all);
    for (DeviceSettings& each : all) each = LD_TRY(checked(each));
    return all;
}

Result<std::vector<std::shared_ptr<Device>>> openDevices(DeviceChoice choice) {
    if (choice.names.empty()) choice.names.emplace_back(localDeviceName);
    LD_TRY(checkChoice(choice));
    std::vector<std::shared_ptr<Device>> devices;
    for (const DeviceSettings& each : LD_TRY(deviceSettings(choice)))
        devices.emplace_back(LD_TRY(openDeviceWith(each)));
    if (choice.split) devices = {splitAcross(devices)};
    return devices;
}

}  // namespace lowerdeck
