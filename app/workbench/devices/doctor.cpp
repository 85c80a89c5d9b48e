#include "app/workbench/devices/doctor.h"

#include <algorithm>

#include "app/workbench/devices/known_model.h"
#include "app/workbench/tools/vendor_tools.h"
#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"
#include "device_connectors/registry/saved_devices.h"

namespace lowerdeck {
namespace {

Finding broken(std::string subject, const Error& error, std::string remedy) {
    return {std::move(subject), Finding::State::Broken, error.message(), std::move(remedy)};
}

Finding checkPython(const Progress& progress) {
    const auto version = [&]() -> Result<std::string> {
        const Finished finished = LD_TRY(
            runCommand({LD_TRY(findToolbox()).python,
                        {"-P", "-c", "import importlib.metadata as m; print(m.version('torch'))"}},
                       progress.stop));
        if (finished.exitCode != 0) return fail("it has no PyTorch");
        return std::string(trimmed(finished.output));
    }();
    if (!version) return broken("Python", version.error(), "install Lowerdeck again");
    return {"Python", Finding::State::Fine, "with PyTorch " + *version};
}

std::vector<Finding> checkVendorTools() {
    const Result<std::vector<VendorTool>> tools = vendorTools();
    if (!tools) return {broken("vendors' tools", tools.error(), "install Lowerdeck again")};
    std::vector<Finding> findings;
    for (const VendorTool& tool : *tools) {
        if (tool.installed()) {
            findings.push_back({tool.name, Finding::State::Fine, tool.title});
        } else {
            findings.push_back({tool.name, Finding::State::Absent, tool.title + " is not installed",
                                "lowerdeck-cli install " + tool.name});
        }
    }
    return findings;
}

}  // namespace

std::string summaryOf(const DeviceInfo& info) {
    std::vector<std::string> parts{info.chip, info.processor == info.chip ? "" : info.processor};
    if (info.cores > 1) parts.push_back(fmt::format("{} cores", info.cores));
    if (!info.runtime.empty()) parts.push_back("ExecuTorch " + info.runtime);
    for (const auto& [name, version] : info.sdks)
        parts.push_back(fmt::format("{} {}", name, version));
    parts.push_back(joined(info.backends));
    if (!info.simulator.empty()) parts.push_back("simulated by " + info.simulator);
    std::erase(parts, "");
    return parts.empty() ? "it answers" : joined(parts);
}

Discovery discoverDevices(const std::map<std::string, std::string>& options,
                          const Progress& progress) {
    Discovery found;
    for (const Connector& connector : connectors()) {
        if (!connector.discover || !progress.report("Looking for devices")) continue;
        DeviceSettings like{.url = connector.scheme + "://", .options = options};
        std::erase_if(like.options, [&](const auto& option) {
            return !isAmong(option.first, connector.options, &DeviceOption::name);
        });
        Result<std::vector<DeviceSettings>> devices = connector.discover(like, progress);
        if (devices) {
            std::ranges::move(*devices, std::back_inserter(found.devices));
        } else if (devices.error().kind != ErrorKind::MissingTool) {
            found.problems.push_back(devices.error());
        }
    }
    return found;
}

std::vector<Finding> checkTools(const Progress& progress) {
    Finding runner = checkDevice(*findDevice(localDeviceName), progress);
    if (runner.state != Finding::State::Fine) runner.remedy = "install Lowerdeck again";
    std::vector findings{std::move(runner), checkPython(progress)};
    appendRange(findings, checkVendorTools());
    for (const Connector& connector : connectors()) {
        if (connector.check) appendRange(findings, connector.check(progress));
    }
    if (const auto saved = savedDevices(); !saved) {
        findings.push_back(broken("saved devices", saved.error(), "mend or remove that file"));
    }
    return findings;
}

Finding failedCheck(std::string subject, const Error& error, std::string remedy) {
    const std::string message = error.message();
    if (const std::size_t advice = message.find("; "); advice != std::string::npos) {
        return {std::move(subject), Finding::State::Broken, message.substr(0, advice),
                message.substr(advice + 2)};
    }
    if (remedy.empty()) remedy = "check its power, cable and address, and its settings";
    return broken(std::move(subject), error, std::move(remedy));
}

Finding checkDevice(Device& device, const std::string& title, const Progress& progress) {
    const Result<DeviceInfo> info = device.probe(progress);
    if (!info) return failedCheck(title, info.error());
    return {title, Finding::State::Fine, summaryOf(*info)};
}

Finding checkDevice(const DeviceSettings& settings, const Progress& progress) {
    const Result<std::unique_ptr<Device>> device = openDeviceWith(settings);
    if (!device) return failedCheck(settings.title(), device.error());
    return checkDevice(**device, settings.title(), progress);
}

Result<std::vector<Finding>> checkToolsAndDevices(const DeviceChoice& choice,
                                                  const Progress& progress) {
    std::vector<DeviceSettings> devices = LD_TRY(deviceSettings(choice));
    if (Result<std::vector<DeviceSettings>> saved = savedDevices(); saved && devices.empty()) {
        devices = *std::move(saved);
        applyDeviceOptions(choice, devices);
    }
    std::vector<Finding> findings = checkTools(progress);
    for (const DeviceSettings& settings : devices) {
        const Result<std::unique_ptr<Device>> device = openDeviceWith(settings);
        if (device && !choice.names.empty()) {
            appendRange(findings, tryKnownModel(**device, settings, progress));
        } else {
            findings.push_back(checkDevice(settings, progress));
        }
    }
    return findings;
}

}  // namespace lowerdeck
