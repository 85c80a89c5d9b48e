#include "app/cli/tools/catalogue.h"

#include "app/workbench/tools/tool_reports.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

Result<void> print(const report::Report& report, bool json, Console& console) {
    return console.print(json ? toJsonLine(report) : toText(report));
}

}  // namespace

Result<void> listTargets(const Invocation& call, Console& console) {
    std::vector<const Target*> chosen;
    chosen.reserve(call.names.size());
    for (const std::string& name : call.names) chosen.push_back(LD_TRY(findTarget(name)));
    return print(report::targetsReport(chosen), call.json, console);
}

Result<void> installTools(const Invocation& call, Console& console) {
    if (call.names.empty())
        return print(report::toolsReport(LD_TRY(vendorTools())), call.json, console);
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
    return print(report::toolsReport(tools), call.json, console);
}

}  // namespace lowerdeck::cli
