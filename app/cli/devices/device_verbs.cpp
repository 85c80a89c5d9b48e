#include "app/cli/devices/device_verbs.h"

#include "app/cli/session/chosen_devices.h"
#include "app/cli/session/session.h"
#include "app/workbench/devices/device_reports.h"
#include "app/workbench/devices/doctor.h"

namespace lowerdeck::cli {
namespace {

using State = Finding::State;

struct Words {
    std::string action = "list";
    Flag name;
    Flag url;
    bool replace = false;
};

Result<void> listSaved(Session& session, const std::vector<DeviceSettings>& found = {}) {
    return session.show(report::devicesReport(LD_TRY(savedDevices()), found));
}

Result<void> list(Session& session) {
    const Discovery found = discoverDevices(session.call().deviceOptions, session.progress());
    LD_TRY(session.progress().report("Looking for devices"));
    for (const Error& problem : found.problems) session.warnOnce(problem.message());
    return listSaved(session, found.devices);
}

Result<void> showFindings(Session& session, const std::vector<Finding>& findings) {
    LD_TRY(session.progress().report("Checking"));
    LD_TRY(session.show(report::findingsReport(findings)));
    const auto count = std::ranges::count(findings, State::Broken, &Finding::state);
    return count == 0 ? Result<void>() : fail("{} failed", render(report::counted(count, "check")));
}

Result<void> requireWords(const Words& words, bool name, bool url, std::string_view usage) {
    if (words.name.has_value() == name && words.url.has_value() == url) return {};
    return fail("the call is: devices {}", usage).as(ErrorKind::WrongCall);
}

Result<void> devices(Session& session, const Words& words) {
    const Invocation& call = session.call();
    if (words.action == "add") {
        LD_TRY(requireWords(words, true, true, "add NAME URL"));
        LD_TRY(saveDevice({*words.name, *words.url, call.deviceOptions},
                          words.replace ? *words.name : ""));
        return listSaved(session);
    }
    if (words.action == "remove") {
        LD_TRY(requireWords(words, true, false, "remove NAME"));
        LD_TRY(removeDevice(*words.name));
        return listSaved(session);
    }
    if (words.action == "test") {
        LD_TRY(requireWords(words, true, false, "test NAME|URL"));
        const DeviceSettings settings = LD_TRY(settingsOf(call, {*words.name})).front();
        return showFindings(session, {checkDevice(settings, session.progress())});
    }
    if (words.action != "list" && words.action != "kinds") {
        return fail("devices can list, add, remove, test or show kinds, not '{}'", words.action)
            .as(ErrorKind::WrongCall);
    }
    LD_TRY(requireWords(words, false, false, words.action));
    return words.action == "list" ? list(session) : session.show(report::deviceKindsReport());
}

Result<void> doctor(Session& session, const std::vector<std::string>& names) {
    std::vector<DeviceSettings> chosen = LD_TRY(settingsOf(session.call(), names));
    if (Result<std::vector<DeviceSettings>> saved = savedDevices(); saved && names.empty()) {
        chosen = *std::move(saved);
        layOptionsOver(session.call(), chosen);
    }
    std::vector<Finding> findings = checkTools(session.progress());
    for (const DeviceSettings& device : chosen) {
        findings.push_back(checkDevice(device, session.progress()));
    }
    return showFindings(session, findings);
}

}  // namespace

void declareDeviceVerbs(CLI::App& program, Invocation& call) {
    const auto words = std::make_shared<Words>();
    CLI::App& manage =
        declareOwnVerb(program, call, "devices", "List, add, test or remove devices",
                       [words](Session& session) { return devices(session, *words); });
    addText(manage, "ACTION", "", words->action, "list (default) | add | remove | test | kinds");
    addText(manage, "NAME", "", words->name, "The device");
    addText(manage, "URL", "", words->url, "With add: such as ssh://user@host");
    addSwitch(manage, "--replace", words->replace, "With add: in place of the one of that name");
    declareDeviceOptions(manage, call);

    const auto names = std::make_shared<std::vector<std::string>>();
    CLI::App& check = declareOwnVerb(program, call, "doctor",
                                     "Check tools, SDKs and boards, and say how to mend them",
                                     [names](Session& session) { return doctor(session, *names); });
    addTexts(check, "--device", "NAME|URL", *names, "Check this one, in place of all saved ones");
    declareDeviceOptions(check, call);
}

}  // namespace lowerdeck::cli
