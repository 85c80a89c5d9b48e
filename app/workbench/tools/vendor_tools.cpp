#include "app/workbench/tools/vendor_tools.h"

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/folder.h"

namespace lowerdeck {
namespace {

Result<VendorTool> readTool(const Path& list, const Path& destination) {
    VendorTool tool{.name = list.stem(), .folder = destination / list.stem()};
    const std::string text = LD_TRY(readTextFile(list));
    const std::vector<std::string_view> lines = split(text, '\n');
    tool.title = lines[0].starts_with('#') ? std::string(trimmed(lines[0].substr(1))) : tool.name;
    for (const std::string_view line : lines) {
        const std::string_view entry = trimmed(line.substr(0, line.find('#')));
        if (entry.empty()) continue;
        (entry.starts_with("--") ? tool.pipOptions : tool.requirements).emplace_back(entry);
    }
    const Path notice = Path(list).replace_extension(".notice");
    if (pathExists(notice)) tool.notice = trimmed(LD_TRY(readTextFile(notice)));
    return tool;
}

Result<void> installWithPip(const VendorTool& tool, const Progress& progress) {
    // One download at a time. The lock is not on the tools' folder, which the commit takes.
    const Path locks = tool.folder.parent_path() / ".locks";
    LD_TRY(createFolders(locks));
    const Descriptor lock = LD_TRY(lockForUpdate(locks / tool.name, progress));
    if (tool.installed()) return {};

    StagedFolder staged = LD_TRY(StagedFolder::create(tool.folder, StagedFolder::Mode::Replace));
    Command command{.program = LD_TRY(findToolbox()).python};
    command.arguments = {"-P",        "-m",         "pip",      "install",
                         "--no-deps", "--no-input", "--target", staged.path()};
    for (const auto* words : {&tool.pipOptions, &tool.requirements})
        command.arguments.insert(command.arguments.end(), words->begin(), words->end());
    command.environment = {{"TMPDIR", staged.path().parent_path()},
                           {"PIP_DISABLE_PIP_VERSION_CHECK", "1"},
                           {"PIP_ROOT_USER_ACTION", "ignore"}};
    command.timeout = std::chrono::hours(1);
    LD_TRY(progress.report("Installing " + tool.title));
    const Finished finished = LD_TRY(runCommand(command, progress.stop));
    if (finished.exitCode != 0)
        return fail("pip ended with code {}: {}", finished.exitCode, lastLogLines(finished.errors));
    LD_TRY(staged.write(receiptName, joined(tool.requirements, " ") + '\n'));
    return staged.commit();
}

}  // namespace

bool VendorTool::installed() const {
    const Result<Bytes> receipt = readFile(folder / receiptName);
    return receipt && trimmed(receipt->text()) == joined(requirements, " ");
}

Result<std::vector<VendorTool>> vendorToolsIn(const Path& lists, const Path& destination) {
    std::vector<VendorTool> tools;
    for (const std::string& list : withExtension(LD_TRY(listFolder(lists)).files, {".pip"})) {
        tools.push_back(LD_TRY(readTool(lists / list, destination)));
    }
    return tools;
}

Result<std::vector<VendorTool>> vendorTools() {
    const Path lists = LD_TRY(findResource("tools"));
    return vendorToolsIn(lists, LD_TRY(findToolbox()).installed);
}

Result<VendorTool> findVendorTool(std::string_view name) {
    std::vector<std::string> names;
    for (VendorTool& tool : LD_TRY(vendorTools())) {
        if (tool.name == lowered(name)) return std::move(tool);
        names.push_back(tool.name);
    }
    return wrongCall("there is no tool '{}'; the tools are {}", name, joined(names));
}

std::optional<VendorTool> toolWantedBy(const Error& error) {
    const Result<std::vector<VendorTool>> tools = vendorTools();
    if (!tools || error.kind != ErrorKind::MissingTool) return std::nullopt;
    const std::string message = error.message();
    for (const VendorTool& tool : *tools) {
        if (contains(message, "lowerdeck-cli install " + tool.name)) return tool;
    }
    return std::nullopt;
}

Result<void> installTool(const VendorTool& tool, Licence licence, const Progress& progress) {
    if (tool.installed()) return {};
    if (!tool.notice.empty() && licence != Licence::Accepted)
        return wrongCall("the licence of {} has not been accepted", tool.title);
    Result<void> done = installWithPip(tool, progress);
    if (done || done.error().kind == ErrorKind::Cancelled) return done;
    return fail("cannot install {}", tool.title).because(done.error());
}

}  // namespace lowerdeck
