#include "device_connectors/connector.h"
#include "device_connectors/devices/libtorch_device.h"

#include <algorithm>
#include <charconv>

#include "compiler_core/base/files.h"
#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/connectors.h"
#include "device_connectors/batch/connectors.h"
#include "device_connectors/devices/configured_device.h"
#include "device_connectors/devices/system_files.h"
#include "device_connectors/local_device.h"
#include "device_connectors/saved_devices.h"
#include "device_connectors/ssh/ssh_device.h"

namespace lowerdeck {
namespace {

using Kind = DeviceOption::Kind;

constexpr std::string_view separator = "://";

std::optional<std::int64_t> countIn(std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000'000;
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || number < 0 || number > largest) return {};
    return number;
}

Result<std::string> checkedValue(const DeviceOption& option, const std::string& given) {
    std::string word = lowered(trimmed(given));
    switch (option.kind) {
        case Kind::Text: break;
        case Kind::Board: return std::string(trimmed(given));
        case Kind::File:
        case Kind::Folder: return std::filesystem::absolute(given).string();
        case Kind::Number:
            if (!countIn(word)) return fail("it needs a whole number, not '{}'", given);
            return word;
        case Kind::Switch:
            if (word == "true" || word == "yes" || word == "on" || word == "1") return "true";
            if (word == "false" || word == "no" || word == "off" || word == "0") return "false";
            return fail("it needs true or false, not '{}'", given);
        case Kind::Choice:
            for (const std::string& choice : option.choices) {
                if (lowered(choice) == word) return choice;
            }
            return fail("it needs one of {}, not '{}'", joined(option.choices), given);
        case Kind::Cores:
            LD_TRY(parseCores(word));
            std::erase(word, ' ');
            return word;
    }
    return given;
}

Error unknownOption(const Connector& connector, const std::string& key) {
    std::vector<std::string> names;
    names.reserve(connector.options.size());
    for (const DeviceOption& option : connector.options) names.push_back(option.name);
    if (const std::optional<std::string> nearest = nearestWord(key, names)) {
        return fail("{} devices have no option '{}'; did you mean '{}'?", connector.scheme, key,
                    *nearest);
    }
    return fail("{} devices have no option '{}'; they have {}", connector.scheme, key,
                joined(names));
}

std::vector<Connector> allConnectors() {
    std::vector<Connector> all{localConnector(), sshConnector()};
    std::ranges::move(batchConnectors(), std::back_inserter(all));
    std::ranges::move(bareMetalConnectors(), std::back_inserter(all));
    all.push_back(libTorchConnector());
    for (Connector& connector : all) {
        connector.options.push_back({"timeout", "Time-out",
                                     "Seconds of silence that count as a hang (default 120)",
                                     Kind::Number});
    }
    return all;
}

}  // namespace

std::string DeviceSettings::scheme() const {
    return lowered(url.substr(0, url.find(separator)));
}

std::string DeviceSettings::address() const {
    const std::size_t at = url.find(separator);
    return at == std::string::npos ? std::string() : url.substr(at + separator.size());
}

std::string DeviceSettings::option(std::string_view key) const {
    const auto found = options.find(std::string(key));
    return found == options.end() ? std::string() : found->second;
}

std::int64_t DeviceSettings::number(std::string_view key, std::int64_t fallback) const {
    return countIn(option(key)).value_or(fallback);
}

std::chrono::milliseconds DeviceSettings::timeoutOr(std::chrono::milliseconds usual) const {
    const std::int64_t seconds = number("timeout");
    return seconds > 0 ? std::chrono::seconds(seconds) : usual;
}

DeviceOption boardOption() {
    return {"board", "Board", "A board's name or file, which gives its chip and memory",
            Kind::Board};
}

DeviceOption coresOption() {
    return {"cores", "Cores", "Run on these cores alone, such as 4-7 or 0,2", Kind::Cores};
}

DeviceOption threadsOption() {
    return {"threads", "Threads", "For the runtime (default: one a core)", Kind::Number};
}

std::span<const Connector> connectors() {
    static const std::vector<Connector> all = allConnectors();
    return all;
}

Result<const Connector*> connectorOf(const DeviceSettings& settings) {
    std::vector<std::string> examples;
    for (const Connector& connector : connectors()) {
        if (connector.scheme == settings.scheme()) return &connector;
        examples.push_back(connector.example);
    }
    return fail("'{}' is no device's URL; these are: {}", settings.url, joined(examples))
        .as(ErrorKind::WrongCall);
}

Result<DeviceSettings> checked(DeviceSettings settings) {
    settings.url = trimmed(settings.url);
    const Connector& connector = *LD_TRY(connectorOf(settings));
    std::erase_if(settings.options, [](const auto& entry) { return entry.second.empty(); });
    for (auto& [key, value] : settings.options) {
        const auto option = std::ranges::find(connector.options, key, &DeviceOption::name);
        if (option == connector.options.end()) {
            return unknownOption(connector, key).as(ErrorKind::WrongCall);
        }
        Result<std::string> good = checkedValue(*option, value);
        if (!good) {
            return fail("the option '{}' is wrong", key)
                .because(good.error())
                .as(ErrorKind::WrongCall);
        }
        value = *std::move(good);
    }
    return settings;
}

Result<std::unique_ptr<Device>> openDeviceWith(const DeviceSettings& settings) {
    const DeviceSettings good = LD_TRY(checked(settings));
    const Connector& connector = *LD_TRY(connectorOf(good));
    return configuredDevice(LD_TRY(connector.open(good)), good);
}

Result<std::unique_ptr<Device>> openDevice(std::string_view nameOrUrl) {
    return openDeviceWith(LD_TRY(findDevice(nameOrUrl)));
}

}  // namespace lowerdeck
