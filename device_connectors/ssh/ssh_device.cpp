#include "device_connectors/ssh/ssh_device.h"

#include <algorithm>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/devices/installed_runner.h"
#include "device_connectors/ssh/ssh_transport.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck {
namespace {

using Kind = DeviceOption::Kind;
using State = Finding::State;

/// The folder's files by name, but with the one whose name starts with `first` before the others.
std::vector<Path> filesIn(const Path& folder, std::string_view first) {
    std::vector<Path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (entry.is_regular_file(absent)) files.push_back(entry.path());
    }
    const auto isOther = [&](const Path& file) {
        return !file.filename().native().starts_with(first);
    };
    std::ranges::sort(files, {}, [&](const Path& file) { return std::pair(isOther(file), file); });
    if (!files.empty() && isOther(files.front())) files.clear();
    return files;
}

Result<RunnerKit> kitFor(const std::string& platform) {
    const std::string machine = platform == "Linux arm64" ? "Linux aarch64" : platform;
    if (machine != "Linux x86_64" && machine != "Linux aarch64") {
        return fail(
            "the board is '{}', and ExecuTorch ships its runtime for 64-bit Linux on x86 and Arm; "
            "build a runner for it, and name that in the option 'runner'",
            platform);
    }
    const Path folder = LD_TRY(installationPrefix()) / "lib/lowerdeck/boards" /
                        machine.substr(machine.find(' ') + 1);
    RunnerKit kit{filesIn(folder, "lowerdeck-runner"), filesIn(folder / "system", "ld-linux")};
    if (!kit.files.empty()) return kit;
    return fail("this installation has no runner for '{}'; docs/devices.md says how to build one",
                platform);
}

/// "qemu-aarch64", if the launcher has such a word.
std::string emulatorIn(const std::string& launcher) {
    for (const std::string_view word : split(launcher, ' ')) {
        std::string name = Path(word).filename();
        if (name.starts_with("qemu-")) return name;
    }
    return {};
}

Result<std::unique_ptr<Device>> open(const DeviceSettings& settings) {
    Residence residence = residenceOf(settings);
    residence.emulator = emulatorIn(settings.option("launcher"));
    SshHost host = LD_TRY(parseSshAddress(settings.address()));
    host.configuration = settings.option("ssh-config");
    host.timeout = residence.timeout;
    if (!host.configuration.empty()) LD_TRY(requireReadableFile(host.configuration));
    const std::string runner = settings.option("runner");
    if (runner.find('/') != std::string::npos && !runner.starts_with('/')) {
        return fail("the option 'runner' needs a full path or a bare name, not '{}'", runner)
            .as(ErrorKind::WrongCall);
    }
    return openInstalledDevice(sshTransport(std::move(host)),
                               {.parentFolder = settings.option("folder"),
                                .kit = kitFor,
                                .ownRunner = runner,
                                .launcher = settings.option("launcher")},
                               std::move(residence));
}

std::vector<Finding> check(const Progress& progress) {
    std::vector<Finding> findings;
    if (const Result<Finished> version = runCommand({"ssh", {"-V"}}, progress.stop)) {
        findings.push_back(
            {"ssh", State::Fine, std::string(split(lastLogLines(version->errors), ',')[0])});
    } else {
        findings.push_back({"ssh", State::Absent, "needed for Linux boards",
                            "install OpenSSH's client (Debian: openssh-client)"});
    }
    for (const char* platform : {"Linux x86_64", "Linux aarch64"}) {
        Finding finding{fmt::format("runner for {}", platform), State::Fine, "ready to install"};
        if (!kitFor(platform)) {
            finding = {finding.subject, State::Absent, "not in this installation",
                       "install a C++ compiler for that processor, and build Lowerdeck again"};
        }
        findings.push_back(std::move(finding));
    }
    return findings;
}

}  // namespace

Connector sshConnector() {
    return {
        .scheme = "ssh",
        .title = "Linux over ssh",
        .example = "ssh://user@host",
        .options = {boardOption(),
                    coresOption(),
                    threadsOption(),
                    {"ssh-config", "SSH configuration", "In place of ~/.ssh/config", Kind::File},
                    {"folder", "Folder on the board",
                     "Where lowerdeck-board is made (default ~/.cache)"},
                    {"launcher", "Launcher", "Shell words before the runner, such as nice -n 5"},
                    {"runner", "Own runner", "A lowerdeck-runner that is on the board already"}},
        .open = open,
        .check = check};
}

}  // namespace lowerdeck
