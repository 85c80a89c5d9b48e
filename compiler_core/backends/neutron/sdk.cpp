#include "compiler_core/backends/neutron/sdk.h"

#include <algorithm>

#include "compiler_core/backends/neutron/options.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::neutron {
namespace {

constexpr const char* pythonVariable = "LOWERDECK_NEUTRON_PYTHON";
constexpr const char* sdkVariable = "LOWERDECK_NEUTRON_SDK";
constexpr const char* timeoutVariable = "LOWERDECK_NEUTRON_TIMEOUT";
constexpr const char* module = "eiq_neutron_sdk";
constexpr std::array programNames{"neutron-compiler", "neutron-converter"};  // the newer first
constexpr const char* inputFile = "partition.tflite";
constexpr int moduleMissing = 66;  // the script's exit code

struct Sdk {
    Path program;
    bool isPython = false;  // one that has the SDK's module; otherwise the SDK's command line
};

/// The child works in another folder, so no path may stay relative.
Path anchored(const Path& path) {
    std::error_code unknown;
    return absolute(path, unknown);
}

std::vector<Path> foldersIn(const char* name) {
    const std::string list = environmentVariable(name);
    std::vector<Path> folders;
    for (const std::string_view folder : split(list, ':')) {
        if (folder.starts_with('/')) folders.emplace_back(folder);
    }
    return folders;
}

/// NXP's command line in one of these folders.
std::optional<Path> findConverter(const std::vector<Path>& folders) {
    for (const Path& folder : folders) {
        for (const char* name : programNames) {
            if (auto found = findProgram((folder / name).native())) return found;
        }
    }
    return {};
}

/// Told from the folders where pip puts packages: starting Python would slow every edit down.
bool hasModule(const Path& python) {
    std::vector<Path> places = foldersIn("PYTHONPATH");
    std::vector prefixes{python.parent_path().parent_path()};
    if (!pathExists(prefixes[0] / "pyvenv.cfg"))
        prefixes.push_back(Path(environmentVariable("HOME")) / ".local");
    if (prefixes[0] == "/usr") prefixes.emplace_back("/usr/local");
    for (const Path& prefix : prefixes) {
        for (const Path& entry : folderEntries(prefix / "lib")) {
            if (!entry.filename().native().starts_with("python3")) continue;
            places.push_back(entry / "site-packages");
            places.push_back(entry / "dist-packages");
        }
    }
    return std::ranges::any_of(places,
                               [&](const Path& place) { return pathExists(place / module); });
}

Result<Sdk> findSdk(const Toolbox& tools) {
    if (const std::string given = environmentVariable(pythonVariable); !given.empty()) {
        if (const auto found = findProgram(anchored(given).native())) return Sdk{*found, true};
        if (const auto found = findProgram(given)) return Sdk{anchored(*found), true};
        return fail("{} is '{}', which is not a program", pythonVariable, given)
            .as(ErrorKind::MissingTool);
    }
    if (const std::string given = environmentVariable(sdkVariable); !given.empty()) {
        const Path place = anchored(given);
        if (findProgram(place.native())) return Sdk{place};
        if (const auto found = findConverter({place / "bin", place})) return Sdk{*found};
        return fail("{} is '{}', which neither is nor holds NXP's {} or {}", sdkVariable, given,
                    programNames[0], programNames[1])
            .as(ErrorKind::MissingTool);
    }
    if (const auto python = findProgram("python3");
        python && python->is_absolute() && hasModule(*python))
        return Sdk{*python, true};
    if (hasModule(tools.python)) return Sdk{tools.python, true};
    if (const auto found = findConverter(foldersIn("PATH"))) return Sdk{*found};
    return fail(
               "a program for the board needs NXP's eIQ Neutron SDK, which is not installed; get "
               "it from NXP, then set {} to a Python that has the package eiq-neutron-sdk, or {} "
               "to the unpacked SDK",
               pythonVariable, sdkVariable)
        .as(ErrorKind::MissingTool);
}

Result<std::chrono::milliseconds> timeLimit() {
    const std::string given = environmentVariable(timeoutVariable);
    if (given.empty()) return std::chrono::minutes(5);
    const int seconds = toNumber<int>(given).value_or(0);
    if (seconds < 1)
        return fail("{} is '{}', which is not a whole number of seconds", timeoutVariable, given);
    return std::chrono::seconds(seconds);
}

void addScriptArguments(Command& command, const Recipe& recipe, const Toolbox& tools) {
    command.arguments = {"-B", tools.scripts / "neutron_convert.py", inputFile, convertedFile,
                         lowered(recipe.target)};
    for (const std::string_view option : {fetchOption, kernelSelectionOption, profilingOption}) {
        if (isOn(recipe, option)) command.arguments.emplace_back(option);
    }
}

/// NXP documents few of the flags, so each of the others is used only if `--help` lists it.
Result<void> addProgramArguments(Command& command, const Recipe& recipe, const Progress& progress) {
    std::string libraries = Path(command.program).parent_path().parent_path() / "lib";
    if (const std::string ours = environmentVariable("LD_LIBRARY_PATH"); !ours.empty())
        libraries += ":" + ours;
    command.environment["LD_LIBRARY_PATH"] = libraries;
    command.arguments = {"--help"};
    const Finished help = LD_TRY(runCommand(command, progress.stop));
    const std::string flags = help.output + help.errors;

    command.arguments = {"--input",
                         inputFile,
                         "--output",
                         convertedFile,
                         "--target",
                         lowered(recipe.target),
                         "--min-num-ops-per-graph",
                         "1"};
    const auto offer = [&](const std::vector<std::string>& words) {
        const bool listed = contains(flags, words[0]);
        if (listed) appendRange(command.arguments, words);
        return listed;
    };
    offer({"--exclude-graph-passes", "HoistSliceAboveTranspose,MergeTranspose"});
    if (isOn(recipe, fetchOption)) command.arguments.emplace_back("--fetch-constants-to-sram");
    for (const std::string_view option : {kernelSelectionOption, profilingOption}) {
        std::string flag = fmt::format("--{}", option);
        std::ranges::replace(flag, '_', '-');
        if (!isOn(recipe, option) || offer({flag})) continue;
        return fail("'{}' has no flag {}; set {} to use the SDK's Python package instead",
                    command.program, flag, pythonVariable);
    }
    if (!isOn(recipe, profilingOption)) return {};
    offer({"--dump-after-import", "console"});
    offer({"--dump-after-generate", "console"});
    offer({"--verbose"});
    offer({"--dump-microcode"});
    return {};
}

Error failureOf(const Finished& finished) {
    const std::string_view errors = trimmed(finished.errors);
    const std::string_view text = errors.empty() ? trimmed(finished.output) : errors;
    if (text.empty()) return fail("it exited with code {}", finished.exitCode);
    return fail("it exited with code {}: {}", finished.exitCode, trimmed(split(text, '\n').back()));
}

}  // namespace

Result<NamedFiles> convert(std::span<const Bytes> model, const Recipe& recipe, const Toolbox& tools,
                           const Path& folder, const Progress& progress) {
    const Sdk sdk = LD_TRY(findSdk(tools));
    Command command{.program = sdk.program, .workingFolder = folder};
    command.timeout = LD_TRY(timeLimit());
    if (sdk.isPython) {
        addScriptArguments(command, recipe, tools);
    } else {
        LD_TRY(addProgramArguments(command, recipe, progress));
    }
    LD_TRY(writeFileAtomically(folder / inputFile, model, Durability::Cached));
    const Finished finished = LD_TRY(runCommand(command, progress.stop));
    if (sdk.isPython && finished.exitCode == moduleMissing) {
        return fail("'{}' cannot import NXP's package eiq-neutron-sdk: {}", sdk.program,
                    trimmed(finished.errors))
            .as(ErrorKind::MissingTool);
    }
    if (finished.exitCode != 0) return failureOf(finished);

    NamedFiles files{{logFile, Bytes::own(finished.output + finished.errors)}};
    std::vector wanted{convertedFile};
    if (isOn(recipe, kernelSelectionOption)) wanted.push_back(kernelSelectionFile);
    for (const char* name : wanted) {
        if (!pathExists(folder / name)) return fail("it ended without writing {}", name);
        files[name] = LD_TRY(readFile(folder / name));
    }
    return files;
}

}  // namespace lowerdeck::neutron
