#include "app/workbench/tools/tool_reports.h"

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/places.h"
#include "compiler_core/report/recipe_text.h"

namespace lowerdeck::report {
namespace {

std::vector<std::string> precisionNames(const Target& target) {
    return transformed<std::string>(target.precisions,
                                    [&](QuantScheme each) { return precisionName(each, &target); });
}

Text backendChain(const Target& target) {
    Text chain = list({}, " > ");
    for (const Backend* backend : target.backends) chain.parts.emplace_back(backend->title());
    return chain;
}

Json targetJson(const Target& target) {
    Json json{{"name", target.name},
              {"title", target.title},
              {"family", target.family},
              {"backends", Json::array()},
              {"precisions", precisionNames(target)},
              {"options", Json::array()}};
    for (const Backend* backend : target.backends) json["backends"].push_back(backend->name());
    for (const TargetOption& option : target.options) {
        json["options"].push_back({{"name", option.name},
                                   {"title", option.title},
                                   {"help", option.help},
                                   {"choices", option.choices},
                                   {"default", option.fallback}});
    }
    return json;
}

Report targetsOverview() {
    Report report;
    for (const Target& target : targets()) {
        if (report.sections.empty() || report.sections.back().title.words != target.family)
            report.sections.push_back({target.family});
        report.sections.back().table.add(
            {target.name, target.title, names(precisionNames(target)), backendChain(target)});
        report.data["targets"].push_back(targetJson(target));
    }
    report.sections.push_back(
        {.notes = {"`lowerdeck-cli list-targets NAME` shows a target's options."}});
    return report;
}

}  // namespace

Report toolsReport(const std::vector<VendorTool>& tools) {
    Table table;
    Json json = Json::array();
    for (const VendorTool& tool : tools) {
        const bool outdated = pathExists(tool.folder / receiptName);
        const std::string state = outdated ? "another version is installed" : "not installed";
        table.add({tool.name, tool.title,
                   tool.installed() ? "installed in " + tool.folder.native() : state});
        json.push_back({{"name", tool.name},
                        {"title", tool.title},
                        {"installed", tool.installed()},
                        {"folder", tool.folder.native()},
                        {"requirements", tool.requirements},
                        {"notice", textOrNull(tool.notice)}});
    }
    return {{}, {{{}, std::move(table)}}, {{"tools", std::move(json)}}};
}

Report targetsReport(const std::vector<const Target*>& chosen) {
    if (chosen.empty()) return targetsOverview();
    Report report;
    for (const Target* target : chosen) {
        Table facts;
        facts.addFact("back ends", backendChain(*target));
        facts.addFact("precisions", names(precisionNames(*target)));
        Table options;
        for (const TargetOption& option : target->options) {
            options.addFact(option.name, option.help);
            options.addFact(
                {}, list({option.choices.empty() ? "text" : names(option.choices, " | "),
                          option.fallback.empty() ? "" : "(default " + option.fallback + ')'},
                         " "));
        }
        report.sections.push_back({target->name + ": " + target->title, std::move(facts)});
        report.sections.push_back({"Options, for --option KEY=VALUE", std::move(options)});
        report.data["targets"].push_back(targetJson(*target));
    }
    return report;
}

}  // namespace lowerdeck::report
