#include "app/cli/tools/catalogue.h"

#include <nlohmann/json.hpp>

#include "app/cli/reports/reports.h"
#include "app/cli/reports/table.h"
#include "app/workbench/tools/vendor_tools.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

using Names = std::vector<std::string>;

Names precisionsOf(const Target& target) {
    Names names;
    for (const QuantScheme each : target.precisions)
        names.emplace_back(precisionName(target, each));
    return names;
}

Names backendsOf(const Target& target, std::string_view (Backend::*word)() const) {
    Names names;
    for (const Backend* backend : target.backends) names.emplace_back((backend->*word)());
    return names;
}

Json targetJson(const Target& target) {
    Json options = Json::array();
    for (const TargetOption& option : target.options) {
        options.push_back({{"name", option.name},
                           {"title", option.title},
                           {"help", option.help},
                           {"choices", option.choices},
                           {"default", option.fallback}});
    }
    return {{"name", target.name},
            {"title", target.title},
            {"family", target.family},
            {"backends", backendsOf(target, &Backend::name)},
            {"precisions", precisionsOf(target)},
            {"options", options}};
}

std::string overviewText() {
    std::string text;
    const std::span<const Target> all = targets();
    for (auto first = all.begin(); first != all.end();) {
        const std::string& family = first->family;
        Table table("llll");
        for (; first != all.end() && first->family == family; ++first) {
            table.add({first->name, first->title, joined(precisionsOf(*first)),
                       joined(backendsOf(*first, &Backend::title), " > ")});
        }
        text += table.section(family);
    }
    return text.substr(1) + "\n`lowerdeck-cli list-targets NAME` shows a target's options.\n";
}

std::string detailText(const Target& target) {
    Table facts("ll");
    facts.add({"back ends", joined(backendsOf(target, &Backend::title), ", then ")});
    facts.add({"precisions", joined(precisionsOf(target))});
    Table options("ll");
    for (const TargetOption& option : target.options) {
        options.add({option.name, option.help});
        const std::string values = option.choices.empty() ? "text" : joined(option.choices, " | ");
        options.add(
            {"", values + (option.fallback.empty() ? "" : " (default " + option.fallback + ')')});
    }
    return fmt::format("{}: {}\n", target.name, target.title) + facts.text() +
           options.section("Options, for --option KEY=VALUE");
}

Result<void> showTools(std::span<const VendorTool> tools, bool asJson, Console& console) {
    Json list = Json::array();
    Table table("lll");
    for (const VendorTool& tool : tools) {
        list.push_back({{"name", tool.name},
                        {"title", tool.title},
                        {"installed", tool.installed()},
                        {"folder", tool.folder.native()},
                        {"requirements", tool.requirements},
                        {"notice", tool.notice.empty() ? Json() : Json(tool.notice)}});
        std::error_code absent;
        const bool outdated = exists(tool.folder / receiptName, absent);
        const std::string_view state = outdated ? "another version is installed" : "not installed";
        table.add({tool.name, tool.title,
                   tool.installed() ? "installed in " + tool.folder.native() : std::string(state)});
    }
    return console.print(asJson ? jsonText({{"tools", list}}) + '\n' : table.text());
}

}  // namespace

Result<void> listTargets(const Invocation& call, Console& console) {
    std::vector<const Target*> chosen;
    chosen.reserve(call.names.size());
    for (const std::string& name : call.names) chosen.push_back(LD_TRY(findTarget(name)));
    if (chosen.empty()) {
        if (!call.json) return console.print(overviewText());
        for (const Target& target : targets()) chosen.push_back(&target);
    }
    Json list = Json::array();
    Names texts;
    for (const Target* target : chosen) {
        list.push_back(targetJson(*target));
        texts.push_back(detailText(*target));
    }
    return console.print(call.json ? jsonText({{"targets", list}}) + '\n' : joined(texts, "\n"));
}

Result<void> installTools(const Invocation& call, Console& console) {
    if (call.names.empty()) return showTools(LD_TRY(vendorTools()), call.json, console);
    std::vector<VendorTool> tools;
    tools.reserve(call.names.size());
    for (const std::string& name : call.names) tools.push_back(LD_TRY(findVendorTool(name)));
    for (const VendorTool& tool : tools) {
        if (tool.notice.empty() || tool.installed()) continue;
        console.showNotice(tool.notice);
        if (call.acceptLicence) continue;
        return fail("to accept this and install {}, add --accept-licence", tool.name)
            .as(ErrorKind::WrongCall);
    }
    const Licence licence = call.acceptLicence ? Licence::Accepted : Licence::NotAsked;
    for (const VendorTool& tool : tools) {
        if (tool.installed()) continue;
        console.note("downloading " + joined(tool.requirements));
        LD_TRY(installTool(tool, licence, console.progress()));
    }
    return showTools(tools, call.json, console);
}

}  // namespace lowerdeck::cli
