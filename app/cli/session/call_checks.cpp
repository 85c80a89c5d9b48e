#include "app/cli/session/call_checks.h"

#include "app/workbench/models/model_source.h"

#include <algorithm>

namespace lowerdeck::cli {
namespace {

namespace fs = std::filesystem;
using Verb = Invocation::Verb;

/// Paths, each with the flag that gave it.
using NamedPaths = std::vector<std::pair<std::string_view, Path>>;

NamedPaths outputsOf(const Invocation& call) {
    NamedPaths outputs;
    if (call.verb == Verb::Compile || call.verb == Verb::Script) {
        outputs.emplace_back("-o", call.output);
    }
    if (call.modelExplorer) outputs.emplace_back("--model-explorer", *call.modelExplorer);
    if (call.recipe.saveAs) outputs.emplace_back("--save-recipe", *call.recipe.saveAs);
    if (call.deploy.saveOutputs) outputs.emplace_back("--save-outputs", *call.deploy.saveOutputs);
    if (call.deploy.saveTrace) outputs.emplace_back("--save-trace", *call.deploy.saveTrace);
    return outputs;
}

NamedPaths inputsOf(const Invocation& call, const Recipe& recipe) {
    const TuningFlags& tuning = call.recipe.tuning;
    NamedPaths inputs{{call.verb == Verb::Run ? "PROGRAM" : "MODEL", call.source.location},
                      {"--weights", call.source.weights},
                      {"--model_input", call.source.exampleInputs},
                      {"--recipe", call.recipe.file.value_or("")},
                      {"--calibration", recipe.calibration ? recipe.calibration->location : ""},
                      {"--qat-data", tuning.data.value_or("")},
                      {"--qat-labels", tuning.labels.value_or("")},
                      {"--data", call.data.location.value_or("")},
                      {"--labels", call.data.labels},
                      {"--masks", call.data.masks},
                      {"--classes", call.data.classes},
                      {"--against", call.deploy.scoring.againstReport}};
    for (const std::string& library : call.source.operatorLibraries)
        inputs.emplace_back("--op-library", library);
    for (const auto* libraries : {&call.source.kernelLibraries, &call.deploy.kernelLibraries}) {
        for (const std::string& library : *libraries)
            inputs.emplace_back("--kernel-library", library);
    }
    return inputs;
}

bool isSameFile(const Path& first, const Path& second) {
    std::error_code error;
    return fs::equivalent(first, second, error) ||
           (!first.empty() && first.lexically_normal() == second.lexically_normal());
}

Result<void> requireFittingFlags(const Invocation& call, FileKind kind) {
    const std::string& file = call.source.location;
    if (kind != FileKind::Model && (call.recipe != RecipeFlags() || call.ir || call.intermediates ||
                                    call.source != ModelSource{file})) {
        return fail("recipe and model flags and --ir apply to a model, and '{}' is not one", file);
    }
    if (kind != FileKind::Trace && (call.program || call.clockHz)) {
        return fail("--program and --clock-hz apply to a trace, and '{}' is not one", file);
    }
    if (kind == FileKind::Trace && call.modelExplorer) {
        return fail("--model-explorer applies to a model or a program, and '{}' is neither", file);
    }
    if (call.method && kind != FileKind::Program && !call.program) {
        return fail("--method applies to a program, and '{}' is not one", file);
    }
    return {};
}

}  // namespace

Result<void> requireFittingFile(const Invocation& call, FileKind kind) {
    const std::string& file = call.source.location;
    if (isModelFile(file)) LD_TRY(requireReadableFile(file));
    if (call.verb == Verb::Inspect) {
        const Result<void> fitting = requireFittingFlags(call, kind);
        return fitting ? fitting : Error(fitting.error()).as(ErrorKind::WrongCall);
    }
    if (kind == FileKind::Trace) return fail("'{}' is a trace; open it with inspect", file);
    if (call.verb != Verb::Run && kind == FileKind::Program) {
        return fail("'{}' is a finished program, not a model; use run or inspect", file);
    }
    if (call.verb == Verb::Run &&
        (!isModelFile(file) || (kind == FileKind::Model && file.ends_with(".pt2")))) {
        return fail("'{}' is a model, not a program; use evaluate, or compile it first", file);
    }
    return {};
}

Result<void> requireOutputsApart(const Invocation& call, const Recipe& recipe) {
    NamedPaths taken = inputsOf(call, recipe);
    for (const auto& [flag, output] : outputsOf(call)) {
        for (const auto& [other, path] : taken) {
            if (flag == "--save-recipe" && other == "--recipe") continue;
            if (path.empty() || !isSameFile(output, path)) continue;
            return fail("{} and {} both name '{}', which would be overwritten", other, flag, output)
                .as(ErrorKind::WrongCall);
        }
        taken.emplace_back(flag, output);
    }
    return {};
}

Result<void> requireOutputFolders(const Invocation& call) {
    if (call.intermediates == "") {
        return fail("--intermediates needs a folder's name").as(ErrorKind::WrongCall);
    }
    for (const auto& [flag, output] : outputsOf(call)) {
        if (output.empty()) return fail("{} needs a file name", flag).as(ErrorKind::WrongCall);
        const Path folder = (output.has_filename() ? output : output.parent_path()).parent_path();
        std::error_code error;
        if (!folder.empty() && !fs::is_directory(folder, error)) {
            return fail("cannot write '{}': its folder does not exist", output);
        }
    }
    return {};
}

Result<FileKind> requireFittingCall(const Invocation& call) {
    const FileKind kind = kindOfFile(call.source.location);
    LD_TRY(requireFittingFile(call, kind));
    LD_TRY(requireOutputsApart(call, {}));
    LD_TRY(requireOutputFolders(call));
    return kind;
}

std::vector<std::string> ambiguousNames(const Recipe& recipe, const Origins& origins) {
    std::vector<std::string> notes;
    for (const Rule& rule : recipe.rules) {
        if (std::ranges::find(origins, rule.match, &Origin::name) == origins.end()) continue;
        const auto ofKind = std::ranges::count(origins, rule.match, &Origin::kind);
        if (ofKind < 2) continue;
        notes.push_back(fmt::format(
            "'{0}' matches all {1} nodes of that kind; for the one node, write 'node:{0}'",
            rule.match, ofKind));
    }
    return notes;
}

std::optional<std::string> missingQuantization(const Build& build) {
    const Target& target = **findTarget(build.recipe.target);
    const bool used =
        std::ranges::count(build.plan.partitions, target.accelerator(), &Partition::backend) > 0;
    if (used || build.recipe.precision != schemes::fp32 ||
        std::ranges::count(target.precisions, schemes::fp32) > 0) {
        return std::nullopt;
    }
    return fmt::format("{} runs no float; add --quantize {} --calibration DATA", target.title,
                       toString(target.precisions.front()));
}

}  // namespace lowerdeck::cli
