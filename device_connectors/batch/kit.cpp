#include "device_connectors/batch/kit.h"

#include <algorithm>
#include <array>

#include "compiler_core/base/text.h"
#include "device_connectors/formats/elf_file.h"

namespace lowerdeck::batch {
namespace {

namespace fs = std::filesystem;

/// A runner ends at a flag that it does not know, and these came with releases or build options.
constexpr std::array optionalFlags{"cpu_threads",  "dump_intermediate_outputs",
                                   "etdump_path",  "input_shape_path",
                                   "method_index", "method_name",
                                   "print_output", "profile_level",
                                   "server_mode",  "shared_buffer"};

Result<RunnerKind> kindOf(const Bytes& runner) {
    if (contains(runner.text(), "usage: lowerdeck-runner")) return RunnerKind::Ours;
    if (holdsString(runner, "input_list_path")) return RunnerKind::Qnn;
    if (holdsString(runner, "num_executions") && holdsString(runner, "output_file")) {
        return RunnerKind::Portable;
    }
    return fail(
        "it is not lowerdeck-runner, qnn_executor_runner, or an executor_runner that has "
        "--inputs and --output_file");
}

Abilities abilitiesOf(const Kit& kit) {
    if (kit.kind == RunnerKind::Ours) return {.name = "lowerdeck-runner"};
    if (kit.kind == RunnerKind::Qnn) {
        return {.name = "qnn_executor_runner",
                .choosesMethod = kit.has("method_index"),
                .keepsState = true,
                .lendsOutputs = true};
    }
    return {.name = "executor_runner",
            .choosesMethod = kit.has("method_name"),
            .keepsState = kit.has("server_mode"),
            .needsAnInput = false};
}

std::optional<Path> findLibrary(const std::string& name, const Path& beside, const Path& folder) {
    std::error_code error;
    for (const Path& place : {beside, folder / "backends/qualcomm", folder / "lib"}) {
        if (place.is_absolute() && is_regular_file(place / name, error)) return place / name;
    }
    const fs::recursive_directory_iterator end;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         entry != end; entry.increment(error)) {
        if (entry->path().filename() == name) return entry->path();
    }
    return {};
}

/// Says whether all that may register a kernel was found.
Result<bool> addWithLibraries(Kit& kit, const std::string& name, const Path& file,
                              const Path& buildFolder) {
    std::error_code error;
    kit.sources[file] = last_write_time(file, error);
    const ElfFile elf = LD_TRY(ElfFile::read(file));
    kit.files[name] = elf.content;
    addNames(kit.abilities.kernels, elf.kernelNames());
    addNames(kit.abilities.backends, elf.backendNames());
    bool complete = true;
    for (const std::string& library : elf.libraries) {
        // Phones lack the NDK's C++ library, so a copy beside the runner goes along.
        const Path searched = isSystemLibrary(library) ? Path() : buildFolder;
        if (kit.files.contains(library) || contains(library, "/")) continue;
        if (const auto found = findLibrary(library, kit.file.parent_path(), searched)) {
            complete = LD_TRY(addWithLibraries(kit, library, *found, buildFolder)) && complete;
        } else if (!isSystemLibrary(library)) {
            complete = false;
        }
    }
    return complete;
}

}  // namespace

bool Kit::has(std::string_view flag) const {
    return isAmong(flag, flags);
}

bool Kit::isOutdated() const {
    return std::ranges::any_of(sources, [](const auto& source) {
        std::error_code error;
        return last_write_time(source.first, error) != source.second;
    });
}

Result<std::vector<Path>> runnersIn(const Path& buildFolder) {
    if (!isDirectory(buildFolder)) return fail("'{}' is not a folder", buildFolder);
    std::vector<Path> runners;
    for (const char* name : {"lowerdeck-runner", "executor_runner", "qnn_executor_runner",
                             "examples/qualcomm/executor_runner/qnn_executor_runner"}) {
        if (isRegularFile(buildFolder / name)) runners.push_back(buildFolder / name);
    }
    if (!runners.empty()) return runners;
    return fail(
        "'{}' holds no executor_runner, lowerdeck-runner or "
        "examples/qualcomm/executor_runner/qnn_executor_runner",
        buildFolder);
}

Result<Kit> readKit(const Path& runner, const Path& buildFolder) {
    const RunnerKind kind =
        LD_TRY_IN(fail("cannot use '{}'", runner), kindOf(LD_TRY(readFile(runner))));
    const ElfFile elf = LD_TRY(ElfFile::read(runner));
    Kit kit{.kind = kind, .file = runner, .abi = elf.abi};
    for (const char* flag : optionalFlags) {
        if (holdsString(elf.loaded, flag)) kit.flags.emplace_back(flag);
    }
    kit.abilities = abilitiesOf(kit);
    if (!LD_TRY(addWithLibraries(kit, kit.abilities.name, runner, buildFolder)))
        kit.abilities = abilitiesOf(kit);  // with no list of kernels, since that is incomplete
    return kit;
}

}  // namespace lowerdeck::batch
