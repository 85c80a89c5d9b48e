#include "app/cli/devices/device_verbs.h"

#include <nlohmann/json.hpp>

#include "app/cli/reports/table.h"
#include "app/cli/session/chosen_devices.h"
#include "app/cli/session/session.h"
#include "app/workbench/devices/doctor.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

using State = Finding::State;

struct Words {
    std::string action = "list";
    Flag name;
    Flag url;
    bool replace = false;
};

Result<void> show(Session& session, const Json& json, const std::string& text) {
    return session.console().print(session.call().json ? jsonText(json) + '\n' : text);
}

Json addRows(const std::vector<DeviceSettings>& devices, Table& table) {
    Json list = Json::array();
    for (const DeviceSettings& device : devices) {
        list.push_back({{"name", device.name}, {"url", device.url}, {"options", device.options}});
        std::vector<std::string> options;
        options.reserve(device.options.size());
        for (const auto& [key, value] : device.options)
            options.push_back(fmt::format("{}={}", key, value));
        table.add({device.name, device.url, joined(options, "  ")});
    }
    return list;
}

Result<void> listSaved(Session& session, const std::vector<DeviceSettings>& found = {}) {
    Table always("ll");
    always.add({std::string(localDeviceName), "this computer, through a simulator for an NPU"});
    always.add({std::string(libTorchDevice), "a fast simulation that is not exact to the bit"});
    Table saved("lll");
    Table attached("lll");
    Json json;
    json["devices"] = addRows(LD_TRY(savedDevices()), saved);
    json["found"] = addRows(found, attached);
    return show(
        session, json,
        always.section("Always there").substr(1) + saved.section("Saved") +
            attached.section("Found; use the URL, or save one with `devices add NAME URL`"));
}

Result<void> list(Session& session) {
    const Discovery found = discoverDevices(session.call().deviceOptions, session.progress());
    LD_TRY(session.progress().report("Looking for devices"));
    for (const Error& problem : found.problems) session.warnOnce(problem.message());
    return listSaved(session, found.devices);
}

Result<void> listKinds(Session& session) {
    Json kinds = Json::array();
    std::string text;
    for (const Connector& connector : connectors()) {
        Json options = Json::array();
        Table table("ll");
        for (const DeviceOption& option : connector.options) {
            options.push_back(
                {{"name", option.name}, {"help", option.help}, {"choices", option.choices}});
            table.add({option.name, option.help});
            if (!option.choices.empty()) table.add({"", joined(option.choices, " | ")});
        }
        kinds.push_back({{"scheme", connector.scheme},
                         {"title", connector.title},
                         {"example", connector.example},
                         {"options", options}});
        text += table.section(connector.title + ": " + connector.example);
    }
    return show(session, {{"kinds", kinds}},
                text.substr(1) + "\nGive an option with --device-option KEY=VALUE.\n");
}

Result<void> showFindings(Session& session, const std::vector<Finding>& findings) {
    LD_TRY(session.progress().report("Checking"));
    Json list = Json::array();
    Table table("lll");
    for (const Finding& finding : findings) {
        const std::string state =
            std::array{"ok", "absent", "broken"}[static_cast<int>(finding.state)];
        list.push_back({{"subject", finding.subject},
                        {"state", state},
                        {"detail", finding.detail},
                        {"remedy", finding.remedy.empty() ? Json() : Json(finding.remedy)}});
        table.add({state, finding.subject, finding.detail});
        if (!finding.remedy.empty()) table.add({"", "", "to mend: " + finding.remedy});
    }
    LD_TRY(show(session, {{"findings", list}}, table.text()));
    const auto count = std::ranges::count(findings, State::Broken, &Finding::state);
    return count == 0 ? Result<void>() : fail("{} failed", counted(count, "check"));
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
    return words.action == "list" ? list(session) : listKinds(session);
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
