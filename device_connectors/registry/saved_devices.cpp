#include "device_connectors/registry/saved_devices.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::string_view formatName = "lowerdeck-devices";
constexpr int formatVersion = 1;

using Devices = std::vector<DeviceSettings>;

Result<void> checkName(const std::string& name, const Devices& others) {
    if (trimmed(name).empty()) return fail("a device needs a name");
    if (contains(name, "://")) return fail("a device's name cannot be a URL, as '{}' is", name);
    if (name == localDeviceName || name == libTorchDevice ||
        isAmong(name, others, &DeviceSettings::name)) {
        return fail("there is a device named '{}' already", name);
    }
    return {};
}

Result<DeviceSettings> deviceFromJson(const Json& json) {
    LD_TRY(requireKeys(json, {"name", "url", "options"}));
    DeviceSettings device;
    LD_TRY(readMember(json, "name", device.name));
    LD_TRY(readMember(json, "url", device.url));
    if (device.url.empty()) return fail("'url' is missing");
    const Json* options = memberOf(json, "options");
    if (options == nullptr) return device;
    if (!options->is_object()) return fail("'options' must be an object");
    for (const auto& [key, value] : options->items()) {
        if (value.is_structured()) return fail("the option '{}' must be text or a number", key);
        if (value.is_null()) continue;
        device.options[key] = value.is_string() ? value.get<std::string>() : jsonText(value);
    }
    return device;
}

Result<Devices> devicesFromJson(const Json& json) {
    LD_TRY(requireFormat(json, formatName, formatVersion));
    LD_TRY(requireKeys(json, {"format", "version", "devices"}));
    Devices devices;
    const Json* list = memberOf(json, "devices");
    if (list == nullptr) return devices;
    if (!list->is_array()) return fail("'devices' must be a list");
    for (const Json& item : *list) {
        DeviceSettings device =
            LD_TRY_IN(fail("in device {}", devices.size() + 1), deviceFromJson(item));
        LD_TRY(checkName(device.name, devices));
        devices.push_back(std::move(device));
    }
    return devices;
}

Result<void> write(const Devices& devices) {
    Json json{{"format", formatName}, {"version", formatVersion}, {"devices", Json::array()}};
    for (const DeviceSettings& device : devices) {
        json["devices"].push_back(
            {{"name", device.name}, {"url", device.url}, {"options", device.options}});
    }
    return writeJsonFile(LD_TRY(devicesFile()), json);
}

Result<Descriptor> lockDevices() {
    LD_TRY(createFolders(LD_TRY(configFolder())));
    return lockForUpdate(LD_TRY(devicesFile()));
}

Result<std::size_t> findByName(std::string_view name, const Devices& devices) {
    std::vector<std::string> names{std::string(localDeviceName), std::string(libTorchDevice)};
    for (std::size_t index = 0; index < devices.size(); ++index) {
        if (devices[index].name == name) return index;
        names.push_back(devices[index].name);
    }
    const std::optional<std::string> nearest = nearestWord(name, names);
    if (nearest && *nearest != name)
        return wrongCall("there is no device named '{}'; did you mean '{}'?", name, *nearest);
    return wrongCall(
        "there is no saved device named '{}'; give a URL such as ssh://{}, or one of: {}", name,
        name, joined(names));
}

}  // namespace

Result<Path> devicesFile() {
    return LD_TRY(configFolder()) / "devices.json";
}

Result<Devices> savedDevices() {
    const Path file = LD_TRY(devicesFile());
    if (!pathExists(file)) return Devices();
    return LD_TRY_IN(fail("cannot read the devices in '{}'", file),
                     devicesFromJson(LD_TRY(readJsonFile(file))));
}

Result<void> saveDevice(const DeviceSettings& settings, std::string_view replaced) {
    const Descriptor lock = LD_TRY(lockDevices());
    Devices devices = LD_TRY(savedDevices());
    std::size_t place = devices.size();
    if (!replaced.empty()) {
        place = LD_TRY(findByName(replaced, devices));
        devices.erase(devices.begin() + place);
    }
    DeviceSettings good = LD_TRY(checked(settings));
    good.name = trimmed(good.name);
    if (const Result<void> named = checkName(good.name, devices); !named) {
        return Error(named.error()).as(ErrorKind::WrongCall);
    }
    LD_TRY(openDeviceWith(good));
    devices.insert(devices.begin() + place, std::move(good));
    return write(devices);
}

Result<void> removeDevice(std::string_view name) {
    const Descriptor lock = LD_TRY(lockDevices());
    Devices devices = LD_TRY(savedDevices());
    const std::size_t place = LD_TRY(findByName(name, devices));
    devices.erase(devices.begin() + place);
    return write(devices);
}

Result<DeviceSettings> findDevice(std::string_view nameOrUrl) {
    if (nameOrUrl.empty() || nameOrUrl == localDeviceName) {
        return DeviceSettings{.name = "this computer", .url = "local://"};
    }
    if (nameOrUrl == libTorchDevice) return DeviceSettings{"this computer", "libtorch://"};
    if (contains(nameOrUrl, "://")) return DeviceSettings{.url = std::string(nameOrUrl)};
    const Devices devices = LD_TRY(savedDevices());
    return devices[LD_TRY(findByName(nameOrUrl, devices))];
}

}  // namespace lowerdeck
