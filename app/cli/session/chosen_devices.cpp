#include "app/cli/session/chosen_devices.h"

#include <algorithm>

#include "device_connectors/devices/split_device.h"

namespace lowerdeck::cli {
namespace {

bool takesOption(const DeviceSettings& settings, const std::string& key) {
    const Result<const Connector*> connector = connectorOf(settings);
    return connector && std::ranges::count((*connector)->options, key, &DeviceOption::name) > 0;
}

Result<void> requireFittingChoice(const Invocation& call, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (std::ranges::count(names, name) > 1) return fail("--device names '{}' twice", name);
    }
    if (call.splitData && (names.size() < 2 || std::ranges::count(names, libTorchDevice) > 0)) {
        return fail("--split needs --device for each of two or more identical devices");
    }
    if (names.size() > 1 && !call.splitData && (call.deploy.saveOutputs || call.deploy.saveTrace)) {
        return fail("several devices would save into one file; name one, or add --split");
    }
    if (names.size() == 1 && names[0] == libTorchDevice && !call.deviceOptions.empty()) {
        return fail("the simulation in LibTorch has no option '{}'",
                    call.deviceOptions.begin()->first);
    }
    return {};
}

}  // namespace

std::vector<std::string> deviceNames(const Invocation& call) {
    std::vector names{call.device.empty() ? std::string(localDeviceName) : call.device};
    names.insert(names.end(), call.otherDevices.begin(), call.otherDevices.end());
    return names;
}

void layOptionsOver(const Invocation& call, std::vector<DeviceSettings>& all) {
    for (const auto& option : call.deviceOptions) {
        const auto takes = [&](const DeviceSettings& each) {
            return takesOption(each, option.first);
        };
        const bool unknown = std::ranges::none_of(all, takes);  // then `checked` says so
        for (DeviceSettings& each : all) {
            if (unknown || takes(each)) each.options[option.first] = option.second;
        }
    }
}

Result<std::vector<DeviceSettings>> settingsOf(const Invocation& call,
                                               const std::vector<std::string>& names) {
    std::vector<DeviceSettings> all;
    all.reserve(names.size());
    for (const std::string& name : names) all.push_back(LD_TRY(findDevice(name)));
    layOptionsOver(call, all);
    for (DeviceSettings& each : all) each = LD_TRY(checked(each));
    return all;
}

Result<std::vector<std::shared_ptr<Device>>> openDevices(const Invocation& call) {
    const std::vector<std::string> names = deviceNames(call);
    if (const Result<void> fitting = requireFittingChoice(call, names); !fitting) {
        return Error(fitting.error()).as(ErrorKind::WrongCall);
    }
    std::vector<std::shared_ptr<Device>> devices;
    for (const DeviceSettings& each : LD_TRY(settingsOf(call, names)))
        devices.emplace_back(LD_TRY(openDeviceWith(each)));
    if (call.splitData) devices = {splitAcross(devices)};
    return devices;
}

}  // namespace lowerdeck::cli
