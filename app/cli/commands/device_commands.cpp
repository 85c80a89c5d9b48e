#include <algorithm>

#include "app/cli/commands/commands.h"
#include "app/cli/session/deployment.h"
#include "app/workbench/devices/device_reports.h"
#include "app/workbench/devices/doctor.h"
#include "app/workbench/devices/overwriting.h"
#include "app/workbench/firmware/firmware_reports.h"

namespace lowerdeck::cli {
namespace {

Result<void> showFindings(Console& console, const std::vector<Finding>& findings) {
    LD_TRY(console.progress().report("Checking"));  // fails if the checks were cut short
    const auto broken = std::ranges::count(findings, Finding::State::Broken, &Finding::state);
    return console.show(
        report::findingsReport(findings),
        broken == 0 ? Result<void>() : fail("{} failed", render(report::counted(broken, "check"))));
}

struct ManageDevices : Command {
    explicit ManageDevices(Console& terminal) : Command(terminal) {
        options.add("ACTION", values::text(""), action,
                    "list (default) | add | allow | remove | test | clean | kinds");
        options.add("NAME", values::device(""), name, "The device");
        options.add("URL", values::text(""), url, "With add: such as ssh://user@host");
        options.addSwitch("--replace", replaces, "With add: in place of the one of that name");
        addDeviceSettingOptions(options, choice);
    }

    Result<void> prepare() override {
        const std::map<std::string, std::string> arguments{
            {"list", ""},        {"kinds", ""},         {"add", " NAME URL"},  {"allow", " NAME"},
            {"remove", " NAME"}, {"test", " NAME|URL"}, {"clean", " NAME|URL"}};
        const auto found = arguments.find(action);
        if (found == arguments.end())
            return wrongCall(
                "devices can list, add, allow, remove, test, clean or show kinds, not '{}'",
                action);
        if (name.has_value() != found->second.empty() && url.has_value() == (action == "add"))
            return {};
        return wrongCall("the call is: devices {}{}", action, found->second);
    }

    Result<void> run() override {
        if (action == "kinds") return console.show(report::deviceKindsReport());
        if (action == "test" || action == "clean") {
            choice.names = {*name};
            const DeviceSettings settings = LD_TRY(deviceSettings(choice)).front();
            if (action == "test")
                return showFindings(console, {checkDevice(settings, console.progress())});
            const std::unique_ptr<Device> device = LD_TRY(openDeviceWith(settings));
            const std::string folder = LD_TRY(device->clean(console.progress()));
            return console.show(report::cleanReport(settings.title(), folder));
        }
        Discovery found;
        if (action == "add") {
            LD_TRY(saveDevice({*name, *url, choice.options}, replaces ? *name : ""));
        } else if (action == "allow") {
            LD_TRY(saveDevice(LD_TRY(withOverwritingAgreed(LD_TRY(findDevice(*name)))), *name));
        } else if (action == "remove") {
            LD_TRY(removeDevice(*name));
        } else {
            found = discoverDevices(choice.options, console.progress());
            LD_TRY(console.progress().report("Looking for devices"));
        }
        console.tell(found.problems);
        return console.show(report::devicesReport(LD_TRY(savedDevices()), found.devices));
    }

    std::string action = "list";
    Flag name;
    Flag url;
    bool replaces = false;
    DeviceChoice choice;
};

struct Doctor : Command {
    explicit Doctor(Console& terminal) : Command(terminal) {
        options.add("--device", values::device(), choice.names,
                    "Run a known model on it, in place of connecting to all saved ones");
        addDeviceSettingOptions(options, choice);
    }

    Result<void> run() override {
        return showFindings(console, LD_TRY(checkToolsAndDevices(choice, console.progress())));
    }

    DeviceChoice choice;
};

struct ListBoards : Command {
    explicit ListBoards(Console& terminal) : Command(terminal) {
        options.add("BOARD", {"", OptionValue::Role::Board}, name, "A board's name or file");
    }

    Result<void> run() override {
        if (name) return console.show(report::boardReport(LD_TRY(loadBoard(*name))));
        const BoardList list = listBoards();
        console.tell(list.problems);
        return console.show(report::boardsReport(list.boards));
    }

    Flag name;
};

}  // namespace

CommandTable deviceCommands() {
    return {{"devices", "List, add, test, clean or remove devices", create<ManageDevices>},
            {"doctor", "Check tools, SDKs and boards, and say how to mend them", create<Doctor>},
            {"boards", "List the board descriptions, or check and show one", create<ListBoards>}};
}

}  // namespace lowerdeck::cli
