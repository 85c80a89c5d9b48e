#include "device_connectors/devices/installed_runner.h"

#include <algorithm>
#include <set>

#include "compiler_core/base/text.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck {
namespace {

constexpr std::string_view startMarker = "lowerdeck-starts";

/// Prints the platform, our folder, and then what is installed in it.
constexpr std::string_view surveyScript = R"(
folder=${1:-${XDG_CACHE_HOME:-$HOME/.cache}}/lowerdeck-board
case $folder in /*) ;; *) folder=./$folder ;; esac
mkdir -p "$folder" && cd "$folder" || exit
uname -sm && pwd || exit
for file in runner-*/ready* libraries/*; do [ -f "$file" ] && echo "$file"; done
exit 0)";

/// The two bytes of an ELF file that name its processor.
std::string_view machineOf(const Bytes& file) {
    constexpr std::size_t offset = 18;
    const std::string_view text = file.text();
    return text.starts_with("\177ELF") && text.size() > offset + 2 ? text.substr(offset, 2) : "";
}

class Installer {
public:
    Installer(std::shared_ptr<Transport> transport, Installation installation,
              const Residence& residence)
        : transport_(std::move(transport)),
          installation_(std::move(installation)),
          name_(residence.name),
          timeout_(residence.timeout) {}

    Result<Command> runner(const Progress& progress) {
        LD_TRY(survey(progress));
        Launch launch{folder_, {installation_.ownRunner}};
        if (installation_.ownRunner.empty()) launch = LD_TRY(installKit(progress));
        launch.words.insert(launch.words.end(), {"--store", folder_ + "/store"});
        return commandOf(launch);
    }

    Result<DevicePath> sendLibrary(const Path& library, const Progress& progress) {
        const Bytes content = LD_TRY(readFile(library));
        if (!machine_.empty() && !machineOf(content).empty() && machineOf(content) != machine_) {
            return fail("'{}' was built for another processor than that of {} ({})", library, name_,
                        platform_);
        }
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

private:
    struct Launch {
        DevicePath folder;
        std::vector<std::string> words;
    };

    /// The shell stays, to turn a signal that ends the runner into an exit code. Libraries are
    /// found through ".", since the loader would split a path at its colons.
    [[nodiscard]] Command commandOf(const Launch& launch) const {
        Command command = shellScript(
            fmt::format(R"(export LD_LIBRARY_PATH=".${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"; )"
                        R"(printf %s {}; {} "$@"; exit $?)",
                        startMarker, installation_.launcher),
            launch.words);
        command.workingFolder = launch.folder;
        command.timeout = timeout_;
        command.title = name_;
        return command;
    }

    Result<std::string> succeed(Command command, const Progress& progress) {
        command.timeout = timeout_;
        command.title = name_;
        Finished finished = LD_TRY(transport_->run(command, progress.stop));
        if (finished.exitCode == 0) return std::move(finished.output);
        const std::string reason = lastLogLines(finished.errors);
        if (reason.empty()) return fail("a command there exited with code {}", finished.exitCode);
        return fail("{}", reason);
    }

    Result<std::string> inFolder(std::string_view script, std::vector<std::string> arguments,
                                 const Progress& progress) {
        Command command = shellScript(script, std::move(arguments));
        command.workingFolder = folder_;
        return succeed(std::move(command), progress);
    }

    Result<void> survey(const Progress& progress) {
        LD_TRY(progress.report("Connecting"));
        std::string parent = installation_.parentFolder;
        if (parent == "~" || parent.starts_with("~/")) parent[0] = '.';  // a login starts there
        const std::string output = LD_TRY(succeed(shellScript(surveyScript, {parent}), progress));
        const std::vector<std::string_view> lines = split(output, '\n');
        if (lines.size() < 2 || !lines[1].starts_with('/') ||
            !lines[1].ends_with("/lowerdeck-board")) {
            return fail("{} answered with something other than a shell would", name_);
        }
        platform_ = lines[0];
        folder_ = lines[1];
        present_.clear();
        for (const std::string_view file : std::span(lines).subspan(2)) present_.emplace(file);
        return {};
    }

    Result<Launch> installKit(const Progress& progress) {
        const RunnerKit kit = LD_TRY(installation_.kit(platform_));
        Hash hash = 0;
        for (const Path& file : kit.files) {
            const Bytes content = LD_TRY(readFile(file));
            hash = hashOf(hash, content);
            if (file == kit.files.front()) machine_ = machineOf(content);
        }
        const std::string name = fmt::format("runner-{:x}", hash);
        const std::string runner = "./" + kit.files.front().filename().native();
        Launch plain{folder_ + '/' + name, {runner}};
        Launch withOurSystem = plain;
        if (!kit.system.empty()) {
            withOurSystem.words = {"system/" + kit.system.front().filename().native(),
                                   "--library-path", ".:system", runner};
        }
        if (present_.contains(name + "/ready")) return plain;
        if (present_.contains(name + "/ready-with-system")) return withOurSystem;

        const Result<bool> needsSystem = install(kit, name, plain, withOurSystem, progress);
        if (needsSystem) return *needsSystem ? withOurSystem : plain;
        if (needsSystem.error().kind == ErrorKind::Cancelled) return needsSystem.error();
        return fail("cannot install the runner in '{}' on {}", folder_, name_)
            .because(needsSystem.error());
    }

    Result<void> send(const std::vector<Path>& files, const DevicePath& folder,
                      const Progress& progress) {
        for (std::size_t i = 0; i < files.size(); ++i) {
            LD_TRY(progress.report("Installing the runner", i, files.size()));
            LD_TRY(transport_->push(files[i], folder + '/' + files[i].filename().native(),
                                    progress.stop));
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
    Installation installation_;
    std::string name_;
    std::chrono::milliseconds timeout_;

    std::string platform_;
    std::string machine_;
    DevicePath folder_;
    std::set<std::string> present_;
};

}  // namespace

std::unique_ptr<Device> openInstalledDevice(const std::shared_ptr<Transport>& transport,
                                            Installation installation, Residence residence) {
    const auto installer =
        std::make_shared<Installer>(transport, std::move(installation), residence);
    residence.runner = std::bind_front(&Installer::runner, installer);
    residence.sendLibrary = std::bind_front(&Installer::sendLibrary, installer);
    residence.marker = startMarker;
    return openResidentDevice(transport, std::move(residence));
}

}  // namespace lowerdeck
