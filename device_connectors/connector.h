#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// All that is saved of a device. It holds no secret.
struct DeviceSettings {
    std::string name;  // the user's; empty for a bare URL
    std::string url;   // "ssh://pi@bench"
    std::map<std::string, std::string> options;

    /// What results and errors call it.
    [[nodiscard]] const std::string& title() const { return name.empty() ? url : name; }
    /// The URL's parts before and after "://".
    [[nodiscard]] std::string scheme() const;
    [[nodiscard]] std::string address() const;
    /// Empty, 0 or false if it is not set. `openDevice` has checked the text against its kind.
    [[nodiscard]] std::string option(std::string_view key, std::string_view fallback = {}) const;
    /// The path in an option, or else in an environment variable; empty if there is neither.
    [[nodiscard]] Path path(std::string_view key, const char* variable) const;
    [[nodiscard]] std::int64_t number(std::string_view key, std::int64_t fallback = 0) const;
    [[nodiscard]] std::chrono::milliseconds timeoutOr(std::chrono::milliseconds usual) const;
    [[nodiscard]] bool isOn(std::string_view key) const { return option(key) == "true"; }

    bool operator==(const DeviceSettings&) const = default;
};

/// One key of DeviceSettings::options.
struct DeviceOption {
    /// File and Folder are on this computer, and arrive absolute. Switch arrives as true or false.
    enum class Kind : std::uint8_t { Text, File, Folder, Number, Switch, Choice, Board, Cores };

    std::string name;   // "build-folder"
    std::string title;  // "Build folder"
    std::string help;   // one line
    Kind kind = Kind::Text;
    std::vector<std::string> choices;
};

/// One line of `doctor`.
struct Finding {
    enum class State : std::uint8_t {
        Fine,
        Absent,  // only some users need it
        Broken
    };

    std::string subject;  // "adb"
    State state = State::Fine;
    std::string detail;  // its version, or what is wrong
    std::string remedy;
};

/// One kind of device.
struct Connector {
    std::string scheme;   // "ssh"
    std::string title;    // "Linux over ssh"
    std::string example;  // "ssh://user@host"
    std::vector<DeviceOption> options;
    /// Checks the settings, and touches neither the device nor the network.
    std::function<Result<std::unique_ptr<Device>>(const DeviceSettings& settings)> open;
    /// What is attached or built in, if it can tell. It looks with the options of `like`.
    std::function<Result<std::vector<DeviceSettings>>(const DeviceSettings& like,
                                                      const Progress& progress)>
        discover;
    /// The tools that it needs on this computer.
    std::function<std::vector<Finding>(const Progress& progress)> check;
};

/// Options that several kinds share: "board", "cores" and "threads".
DeviceOption boardOption();
DeviceOption coresOption();
DeviceOption threadsOption();

}  // namespace lowerdeck
