#include "device_connectors/resident/ssh_device.h"

#include <algorithm>
#include <set>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/formats/elf_file.h"
#include "device_connectors/resident/linux_htp.h"
#include "device_connectors/resident/resident_device.h"
#include "device_connectors/transport/ssh.h"

namespace lowerdeck {
namespace {

using State = Finding::State;

/// The files that make up our runner for one kind of processor. They are put into one folder.
struct RunnerKit {
    std::vector<Path> files;  // the runner first, then its libraries
    /// The dynamic loader first, then the C and C++ libraries. They are sent only to a device whose
    /// own do not do.
    std::vector<Path> system;
};

/// The folder's files by name, but with the one whose name starts with `first` before the others.
std::vector<Path> filesIn(const Path& folder, std::string_view first) {
    std::vector<Path> files = folderEntries(folder);
    std::erase_if(files, [](const Path& file) { return !requireReadableFile(file); });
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
    return fail(
        "this installation has no runner for '{}'; docs/reference/devices.md says how to build one",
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

constexpr std::string_view startMarker = "lowerdeck-starts";

/// Sets $folder to ours, which lies in $1 or else in the user's cache folder.
constexpr std::string_view folderScript = R"(
folder=${1:-${XDG_CACHE_HOME:-$HOME/.cache}}/lowerdeck-board
case $folder in /*) ;; *) folder=./$folder ;; esac)";

/// Prints the platform, our folder, and then what is installed in it. Only the user may enter the
/// folder, since it holds their samples.
constexpr std::string_view surveyScript = R"(
mkdir -p "$folder" && chmod 700 "$folder" && cd "$folder" || exit
uname -sm && pwd || exit
for file in runner-*/ready* sdk-*/ready libraries/*; do [ -f "$file" ] && echo "$file"; done
exit 0)";

constexpr std::string_view cleanScript = R"(
[ -d "$folder/store" ] || exit 0
cd "$folder" && rm -rf store && echo "$PWD/store")";

/// Gives a board its runner on first use. It needs a POSIX shell there, and touches nothing outside
/// its folder, lowerdeck-board.
class Installer {
public:
    Installer(std::shared_ptr<Transport> transport, DeviceSettings settings)
        : transport_(std::move(transport)), settings_(std::move(settings)) {}

    Result<std::string> clean(const Progress& progress) {
        return std::string(trimmed(LD_TRY(onOurFolder(cleanScript, progress))));
    }

    Result<Command> runner(const Progress& progress) {
        LD_TRY(survey(progress));
        Launch launch{folder_, {settings_.option("runner")}};
        if (settings_.option("runner").empty()) launch = LD_TRY(installKit(progress));
        if (settings_.option("store") != "memory")
            launch.words.insert(launch.words.end(), {"--store", folder_ + "/store"});
        return commandOf(launch);
    }

    Result<DevicePath> sendLibrary(const Path& library, const Progress& progress) {
        const Bytes content = LD_TRY(readFile(library));
        LD_TRY(requireOurProcessor(library, content));
        const std::string prefix =
            fmt::format("libraries/{:x}-", hashOf(library.filename().native()));
        const std::string file = fmt::format("{}{:x}.so", prefix, content.hash());
        if (!present_.contains(file)) {
            LD_TRY(progress.report("Sending a kernel library"));
            // Its earlier builds go.
            LD_TRY(inFolder(R"(mkdir -p libraries && rm -f "$1"*)", {prefix}, progress));
            std::erase_if(present_, [&](const auto& old) { return old.starts_with(prefix); });
            LD_TRY(transport_->push(library, folder_ + '/' + file, progress.stop));
            present_.insert(file);
        }
        return folder_ + '/' + file;
    }

    /// As SendLibraries. They have a hundred megabytes, so their dates stand for their contents.
    Result<DevicePath> sendSdk(const std::vector<Path>& files, const Progress& progress) {
        Hash hash = 0;
        for (const Path& file : files) {
            std::error_code seenOnReading;
            hash = hashOf(hash, file.native(), file_size(file, seenOnReading),
                          last_write_time(file, seenOnReading).time_since_epoch().count());
        }
        const std::string name = fmt::format("sdk-{:x}", hash);
        if (!present_.contains(name + "/ready")) LD_TRY(survey(progress));
        if (!present_.contains(name + "/ready")) {
            LD_TRY(requireOurProcessor(files.front(), LD_TRY(readFile(files.front()))));
            std::erase_if(present_, [](const auto& old) { return old.starts_with("sdk-"); });
            LD_TRY(inFolder(R"(rm -rf sdk-* && mkdir "$1")", {name}, progress));
            for (std::size_t i = 0; i < files.size(); ++i) {
                LD_TRY(progress.report("Sending the SDK's libraries", i, files.size()));
                LD_TRY(sendInto(folder_ + '/' + name, files[i], progress));
            }
            LD_TRY(inFolder(R"(: >"$1/ready")", {name}, progress));
            present_.insert(name + "/ready");
        }
        sdk_ = name;
        return folder_ + '/' + name;
    }

private:
    struct Launch {
        DevicePath folder;
        std::vector<std::string> words;
    };

    [[nodiscard]] Result<void> requireOurProcessor(const Path& library,
                                                   const Bytes& content) const {
        const Result<ElfFile> elf = ElfFile::parse(content);
        if (!elf || abi_.empty() || elf->abi == abi_) return {};
        return fail("'{}' was built for another processor than that of {} ({})", library,
                    settings_.title(), platform_);
    }

    /// The folders of a runner's libraries, from its working folder.
    [[nodiscard]] std::string libraryPath() const {
        if (sdk_.empty()) return ".";
        return (settings_.option("runner").empty() ? ".:../" : ".:") + sdk_;
    }

    /// The shell stays, to turn a signal that ends the runner into an exit code. Libraries are
    /// found through ".", since the loader would split a path at its colons.
    [[nodiscard]] Command commandOf(const Launch& launch) const {
        Command command = transport_->script(
            fmt::format(R"(export LD_LIBRARY_PATH="{}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"; )"
                        R"(printf %s {}; {} "$@"; exit $?)",
                        libraryPath(), startMarker, settings_.option("launcher")),
            launch.words);
        command.workingFolder = launch.folder;
        command.title = settings_.title();
        return command;
    }

    Result<std::string> succeed(Command command, const Progress& progress) {
        command.title = settings_.title();
        Finished finished = LD_TRY(transport_->run(command, progress.stop));
        if (finished.exitCode == 0) return std::move(finished.output);
        const std::string reason = lastLogLines(finished.errors);
        if (reason.empty()) return fail("a command there exited with code {}", finished.exitCode);
        return fail("{}", reason);
    }

    Result<std::string> inFolder(std::string_view script, std::vector<std::string> arguments,
                                 const Progress& progress) {
        Command command = transport_->script(script, std::move(arguments));
        command.workingFolder = folder_;
        return succeed(std::move(command), progress);
    }

    Result<std::string> onOurFolder(std::string_view script, const Progress& progress) {
        LD_TRY(progress.report("Connecting"));
        std::string parent = settings_.option("folder");
        if (parent == "~" || parent.starts_with("~/")) parent[0] = '.';  // a login starts there
        return succeed(transport_->script(fmt::format("{}{}", folderScript, script), {parent}),
                       progress);
    }

    Result<void> survey(const Progress& progress) {
        const std::string output = LD_TRY(onOurFolder(surveyScript, progress));
        const std::vector<std::string_view> lines = split(output, '\n');
        if (lines.size() < 2 || !lines[1].starts_with('/') ||
            !lines[1].ends_with("/lowerdeck-board")) {
            return fail("{} answered with something other than a shell would", settings_.title());
        }
        platform_ = lines[0];
        folder_ = lines[1];
        present_.clear();
        for (const std::string_view file : std::span(lines).subspan(2)) present_.emplace(file);
        return {};
    }

    Result<Launch> installKit(const Progress& progress) {
        const RunnerKit kit = LD_TRY(kitFor(platform_));
        abi_ = LD_TRY(ElfFile::read(kit.files.front())).abi;
        Hash hash = 0;
        for (const Path& file : kit.files) hash = hashOf(hash, LD_TRY(readFile(file)));
        const std::string name = fmt::format("runner-{:x}", hash);
        const std::string runner = "./" + kit.files.front().filename().native();
        Launch plain{folder_ + '/' + name, {runner}};
        Launch withOurSystem = plain;
        if (!kit.system.empty()) {
            withOurSystem.words = {"system/" + kit.system.front().filename().native(),
                                   "--library-path", libraryPath() + ":system", runner};
        }
        if (present_.contains(name + "/ready")) return plain;
        if (present_.contains(name + "/ready-with-system")) return withOurSystem;

        const Result<bool> needsSystem = install(kit, name, plain, withOurSystem, progress);
        if (needsSystem) return *needsSystem ? withOurSystem : plain;
        if (needsSystem.error().kind == ErrorKind::Cancelled) return needsSystem.error();
        return fail("cannot install the runner in '{}' on {}", folder_, settings_.title())
            .because(needsSystem.error());
    }

    Result<void> sendInto(const DevicePath& folder, const Path& file, const Progress& progress) {
        return transport_->push(file, folder + '/' + file.filename().native(), progress.stop);
    }

    Result<void> send(const std::vector<Path>& files, const DevicePath& folder,
                      const Progress& progress) {
        for (std::size_t i = 0; i < files.size(); ++i) {
            LD_TRY(progress.report("Installing the runner", i, files.size()));
            LD_TRY(sendInto(folder, files[i], progress));
        }
        return {};
    }

    /// Says whether the runner needs our system libraries. The mark of readiness is written last.
    Result<bool> install(const RunnerKit& kit, const std::string& name, const Launch& plain,
                         const Launch& withOurSystem, const Progress& progress) {
        const auto tryOut = [&](Launch launch) {
            launch.words.emplace_back("--version");
            return succeed(commandOf(launch), progress);
        };
        LD_TRY(inFolder(R"(rm -rf runner-* && mkdir -p "$1/system")", {name}, progress));
        LD_TRY(send(kit.files, plain.folder, progress));
        const Result<std::string> tried = tryOut(plain);
        if (!tried && kit.system.empty()) return tried.error();
        if (!tried) {
            LD_TRY(send(kit.system, plain.folder + "/system", progress));
            LD_TRY(tryOut(withOurSystem));
        }
        LD_TRY(
            inFolder(R"(: >"$1")", {name + (tried ? "/ready" : "/ready-with-system")}, progress));
        return !tried;
    }

    std::shared_ptr<Transport> transport_;
    DeviceSettings settings_;
    std::string platform_;
    std::string abi_;  // of our runner
    DevicePath folder_;
    std::string sdk_;  // the name of the folder in it that holds a vendor's libraries
    std::set<std::string> present_;
};

Result<std::unique_ptr<Device>> openSsh(const DeviceSettings& settings) {
    RunnerSetup setup = runnerSetupFor(settings);
    setup.emulator = emulatorIn(settings.option("launcher"));
    SshHost host = LD_TRY(parseSshAddress(settings.address()));
    host.configuration = settings.option("ssh-config");
    host.timeout = setup.timeout;
    if (!host.configuration.empty()) LD_TRY(requireReadableFile(host.configuration));
    const std::string runner = settings.option("runner");
    if (contains(runner, "/") && !runner.starts_with('/'))
        return wrongCall("the option 'runner' needs a full path or a bare name, not '{}'", runner);
    const std::shared_ptr<Transport> transport = sshTransport(std::move(host));
    const auto installer = std::make_shared<Installer>(transport, settings);
    setup.runner = std::bind_front(&Installer::runner, installer);
    setup.sendLibrary = std::bind_front(&Installer::sendLibrary, installer);
    setup.clean = std::bind_front(&Installer::clean, installer);
    setup.marker = startMarker;
    return withLinuxHtp(openResidentDevice(transport, std::move(setup)), settings,
                        std::bind_front(&Installer::sendSdk, installer));
}

std::vector<Finding> checkSsh(const Progress& progress) {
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
    Connector connector{
        .scheme = "ssh",
        .title = "Linux over ssh",
        .example = "ssh://user@host",
        .options = {boardOption(),
                    coresOption(),
                    threadsOption(),
                    {"ssh-config", "SSH configuration", "In place of ~/.ssh/config",
                     DeviceOption::Kind::File},
                    {"folder", "Folder on the board",
                     "Where lowerdeck-board is made (default ~/.cache)"},
                    {"launcher", "Launcher", "Shell words before the runner, such as nice -n 5"},
                    {"runner", "Own runner", "A lowerdeck-runner that is on the board already"},
                    {"store",
                     "Store",
                     "Where the board keeps programs and samples (default: on disk)",
                     DeviceOption::Kind::Choice,
                     {"disk", "memory"}}},
        .open = openSsh,
        .check = checkSsh};
    appendRange(connector.options, linuxHtpOptions());
    return connector;
}

}  // namespace lowerdeck
