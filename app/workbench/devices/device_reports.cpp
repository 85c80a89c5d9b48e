#include "app/workbench/devices/device_reports.h"

#include "app/workbench/deploy/deploy.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck::report {
namespace {

void addDevices(Report& report, const char* key, Text title,
                const std::vector<DeviceSettings>& devices) {
    Table table;
    Json& json = report.data[key] = Json::array();
    for (const DeviceSettings& device : devices) {
        Text options = list({}, "  ");
        for (const auto& [name, value] : device.options)
            options.parts.push_back(list({name, "=", value}, ""));
        table.add({device.name, device.url, options});
        json.push_back({{"name", device.name}, {"url", device.url}, {"options", device.options}});
    }
    report.sections.push_back({std::move(title), std::move(table)});
}

}  // namespace

Report devicesReport(const std::vector<DeviceSettings>& saved,
                     const std::vector<DeviceSettings>& found) {
    Table always;
    always.addFact(localDeviceName, "this computer, through a simulator for an NPU");
    always.addFact(libTorchDevice, "a fast simulation that is not exact to the bit");
    Report report{.sections = {{"Always there", always}}};
    addDevices(report, "devices", "Saved", saved);
    addDevices(report, "found", "Found; use the URL, or save one with `devices add NAME URL`",
               found);
    return report;
}

Report cleanReport(const std::string& device, const std::string& folder) {
    return {folder.empty()
                ? tr("Lowerdeck has stored no samples on %1.", device)
                : tr("The samples and programs in %1 on %2 were removed.", folder, device),
            {},
            {{"device", device}, {"folder", textOrNull(folder)}}};
}

Report deviceKindsReport() {
    Report report;
    for (const Connector& connector : connectors()) {
        Table table;
        Json options = Json::array();
        for (const DeviceOption& option : connector.options) {
            table.addFact(option.name, option.help);
            table.addFact({}, names(option.choices, " | "));
            options.push_back(
                {{"name", option.name}, {"help", option.help}, {"choices", option.choices}});
        }
        report.sections.push_back({connector.title + ": " + connector.example, std::move(table)});
        report.data["kinds"].push_back({{"scheme", connector.scheme},
                                        {"title", connector.title},
                                        {"example", connector.example},
                                        {"options", options}});
    }
    report.sections.push_back({.notes = {"Give an option with --device-option KEY=VALUE."}});
    return report;
}

Report findingsReport(const std::vector<Finding>& findings) {
    Table table{.columns = {{{}, "state"}, {{}, "subject"}, {{}, "detail"}}};
    for (const Finding& finding : findings) {
        table.add({std::array{"ok", "absent", "broken"}.at(static_cast<std::size_t>(finding.state)),
                   finding.subject, finding.detail});
        if (!finding.remedy.empty())
            table.add({{}, {}, "to mend: " + finding.remedy}).summary = true;
    }
    Json json = rowsJson(table);
    for (std::size_t index = 0; index < findings.size(); ++index)
        json[index]["remedy"] = textOrNull(findings[index].remedy);
    return {{}, {{{}, std::move(table)}}, {{"findings", std::move(json)}}};
}

}  // namespace lowerdeck::report
