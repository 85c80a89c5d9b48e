#include "app/workbench/tools/vendor_tools.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <thread>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/folder.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;
using LockFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Error cannotWrite(const Path& folder, const std::error_code& error) {
    return fail("cannot write into '{}': {}", folder, error.message());
}

Error cannotWrite(const Path& folder) {
    return cannotWrite(folder, {errno, std::generic_category()});
}

Result<VendorTool> readTool(const Path& list, const Path& destination) {
    VendorTool tool{.name = list.stem(), .folder = destination / list.stem()};
    const Bytes text = LD_TRY(readFile(list));
    const std::vector<std::string_view> lines = split(text.text(), '\n');
    tool.title = lines[0].starts_with('#') ? std::string(trimmed(lines[0].substr(1))) : tool.name;
    for (const std::string_view line : lines) {
        const std::string_view entry = trimmed(line.substr(0, line.find('#')));
        if (entry.empty()) continue;
        (entry.starts_with("--") ? tool.pipOptions : tool.requirements).emplace_back(entry);
    }
    const Path notice = Path(list).replace_extension(".notice");
    if (std::error_code absent; fs::exists(notice, absent)) {
        tool.notice = trimmed(LD_TRY(readFile(notice)).text());
    }
    return tool;
}

Result<LockFile> waitForOtherInstalls(const Path& folder, const Progress& progress) {
    constexpr std::chrono::milliseconds pause{100};
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return cannotWrite(folder, error);
    LockFile lock(std::fopen((folder / ".lock").c_str(), "we"), std::fclose);
    if (!lock) return cannotWrite(folder);
    while (::flock(::fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return cannotWrite(folder);
        LD_TRY(progress.report("Waiting for another installation"));
        std::this_thread::sleep_for(pause);
    }
    return lock;
}

Result<void> runPip(const VendorTool& tool, const Path& target, const Path& temporary,
                    const Progress& progress) {
    Command command{.program = LD_TRY(findToolbox()).python};
    command.arguments = {"-P",        "-m",         "pip",      "install",
                         "--no-deps", "--no-input", "--target", target};
    for (const auto* words : {&tool.pipOptions, &tool.requirements})
        command.arguments.insert(command.arguments.end(), words->begin(), words->end());
    command.environment = {{"TMPDIR", temporary},
                           {"PIP_DISABLE_PIP_VERSION_CHECK", "1"},
                           {"PIP_ROOT_USER_ACTION", "ignore"}};
    command.timeout = std::chrono::hours(1);
    LD_TRY(progress.report("Installing " + tool.title));
    const Finished finished = LD_TRY(runCommand(command, progress.stop));
    if (finished.exitCode == 0) return {};
    return fail("pip ended with code {}: {}", finished.exitCode,
                split(trimmed(finished.errors), '\n').back());
}

/// `stage` lies beside the tool's folder, so that one rename puts the finished tool in place.
Result<void> installThrough(const Path& stage, const VendorTool& tool, const Progress& progress) {
    const Path fresh = stage / "new";
    std::error_code error;
    fs::create_directories(fresh, error);
    if (error) return cannotWrite(stage, error);
    LD_TRY(runPip(tool, fresh, stage, progress));
    LD_TRY(writeFileAtomically(fresh / receiptName, joined(tool.requirements, " ") + '\n'));
    if (::renameat2(AT_FDCWD, fresh.c_str(), AT_FDCWD, tool.folder.c_str(), RENAME_EXCHANGE) == 0) {
        return {};
    }
    // There was nothing to exchange it with, or the file system cannot do that.
    fs::rename(tool.folder, stage / "old", error);
    fs::rename(fresh, tool.folder, error);
    return error ? cannotWrite(tool.folder.parent_path(), error) : Result<void>();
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
    return fail("there is no tool '{}'; the tools are {}", name, joined(names))
        .as(ErrorKind::WrongCall);
}

std::optional<VendorTool> toolWantedBy(const Error& error) {
    const Result<std::vector<VendorTool>> tools = vendorTools();
    if (!tools || error.kind != ErrorKind::MissingTool) return std::nullopt;
    const std::string message = error.message();
    for (const VendorTool& tool : *tools) {
        if (message.find("lowerdeck-cli install " + tool.name) != std::string::npos) return tool;
    }
    return std::nullopt;
}

Result<void> installTool(const VendorTool& tool, Licence licence, const Progress& progress) {
    if (tool.installed()) return {};
    if (!tool.notice.empty() && licence != Licence::Accepted) {
        return fail("the licence of {} has not been accepted", tool.title).as(ErrorKind::WrongCall);
    }
    const LockFile lock = LD_TRY(waitForOtherInstalls(tool.folder.parent_path(), progress));
    if (tool.installed()) return {};

    const Path stage = tool.folder.parent_path() / ".installing";
    std::error_code ignored;
    fs::remove_all(stage, ignored);  // what a killed process left
    Result<void> done = installThrough(stage, tool, progress);
    fs::remove_all(stage, ignored);
    if (done || done.error().kind == ErrorKind::Cancelled) return done;
    return fail("cannot install {}", tool.title).because(done.error());
}

}  // namespace lowerdeck
