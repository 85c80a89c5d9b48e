#include "app/cli/commands/commands.h"
#include "app/workbench/tools/tool_reports.h"

namespace lowerdeck::cli {
namespace {

struct ListTargets : Command {
    explicit ListTargets(Console& terminal) : Command(terminal) {
        options.add("NAME", values::text(""), names, "Show this target's options");
    }

    Result<void> run() override {
        std::vector<const Target*> chosen;
        chosen.reserve(names.size());
        for (const std::string& name : names) chosen.push_back(LD_TRY(findTarget(name)));
        return console.show(report::targetsReport(chosen));
    }

    std::vector<std::string> names;
};

struct Install : Command {
    explicit Install(Console& terminal) : Command(terminal) {
        options.add("NAME", values::text(""), names, "The tools; with none, they are listed");
        options.addSwitch("--accept-licence,--accept-license", accepts,
                          "Accept the licence notice of a tool that has one");
    }

    Result<void> run() override {
        if (names.empty()) return console.show(report::toolsReport(LD_TRY(vendorTools())));
        std::vector<VendorTool> tools;
        tools.reserve(names.size());
        for (const std::string& name : names) tools.push_back(LD_TRY(findVendorTool(name)));
        for (const VendorTool& tool : tools) {
            if (tool.notice.empty() || tool.installed()) continue;
            console.showNotice(tool.notice);
            if (accepts) continue;
            return wrongCall("to accept this and install {}, add --accept-licence", tool.name);
        }
        const Licence licence = accepts ? Licence::Accepted : Licence::NotAsked;
        for (const VendorTool& tool : tools) {
            if (tool.installed()) continue;
            console.note("downloading " + joined(tool.requirements));
            LD_TRY(installTool(tool, licence, console.progress()));
        }
        return console.show(report::toolsReport(tools));
    }

    std::vector<std::string> names;
    bool accepts = false;
};

}  // namespace

CommandTable toolCommands() {
    return {{"list-targets", "List the targets, their precisions and their options",
             create<ListTargets>},
            {"install", "Install a vendor's tool", create<Install>}};
}

}  // namespace lowerdeck::cli
