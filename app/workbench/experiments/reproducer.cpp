#include "app/workbench/experiments/reproducer.h"

#include <algorithm>

#include "app/workbench/diagnosis/device_executor.h"
#include "app/workbench/experiments/python_model.h"
#include "app/workbench/export/intermediates.h"
#include "compiler_core/base/formats/zip_writer.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/diagnose/taps.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

/// By name, the rows of each array.
using Arrays = std::map<std::string, std::vector<Tensor>>;

Result<void> writeArrays(const Path& path, const Arrays& arrays) {
    std::vector<ZipMember> members;
    for (const auto& [name, rows] : arrays) {
        std::vector pieces{Bytes::own(npyHeader(rows[0].dtype(), rows.size(), rows[0].shape()))};
        for (const Tensor& row : rows) pieces.push_back(row.bytes());
        members.push_back({name + ".npy", memorySource(Bytes::join(pieces))});
    }
    AtomicFile file = LD_TRY(AtomicFile::create(path));
    LD_TRY(writeZip(file, members));
    return file.commit();
}

/// "x0", "x1" and so on, each with a row for each sample.
Arrays numbered(std::string_view prefix, const std::vector<std::vector<Tensor>>& samples) {
    Arrays arrays;
    for (const std::vector<Tensor>& tensors : samples) {
        for (std::size_t slot = 0; slot < tensors.size(); ++slot)
            arrays[fmt::format("{}{}", prefix, slot)].push_back(tensors[slot]);
    }
    return arrays;
}

/// model.py carries int8 scales and zero points itself. 16-bit ones are measured again, on the
/// inputs.
Recipe recipeFor(const Build& build, const Path& folder) {
    const Graph& graph = build.plan.graph;
    const Placement& placement = build.plan.placements[graph.outputs.front()];
    Recipe recipe{.target = build.recipe.target,
                  .runtime = build.recipe.runtime,
                  .options = build.recipe.options};
    for (const ValueId id : graph.inputs) {
        if (graph[id].type.order == DimOrder::ChannelsLast)
            recipe.dimOrder = DimOrder::ChannelsLast;
    }
    if (placement.precision.activations == DType::Int16) {
        recipe.precision = placement.precision;
        recipe.calibration = {.location = folder / "input.npz"};
        recipe.ranges = RangeMethod::MinMax;
    }
    return recipe;
}

std::string noteOn(const Reproducer& reproducer) {
    const Plan& plan = reproducer.build->plan;
    std::string note = fmt::format("Target: {}\nRan on: {}\nOperators:\n",
                                   reproducer.build->recipe.target, reproducer.device);
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (plan.graph[id].isSource()) continue;
        const Layer layer = layerAt(plan, id);
        note += fmt::format("  {} ({}) on {}: {}\n", layer.name, layer.op, layer.backend,
                            toString(plan.graph[id].type));
    }
    const Gap& gap = reproducer.gap;
    note += fmt::format("Largest error: {:.6g}", gap.difference.maxAbsoluteError);
    if (gap.steps()) note += fmt::format(", or {} steps of the output's integers", *gap.steps());
    if (!reproducer.showsFault) note += "; rounding explains that much";
    return note + R"(

program.pte    what ran; absent if no vendor's compiler was installed
partition_*    what the vendor's compiler read
input.npz      its inputs; axis 0 counts samples
expected.npz   PyTorch's outputs, rounded to the program's types
actual.npz     the device's outputs
model.py       the same operators in PyTorch, with constants.npz
recipe.json    how to compile that

The arrays hold real values in PyTorch's order. To see it again:

    lowerdeck-cli run program.pte --data input.npz --device DEVICE --save-outputs again.npz
    lowerdeck-cli bisect model.py --recipe recipe.json --data input.npz --device DEVICE
)";
}

Result<void> writeFiles(const Reproducer& reproducer, const Path& folder) {
    const Build& build = *reproducer.build;
    const Graph& graph = build.plan.graph;
    LD_TRY(writeIntermediates(build, folder));
    if (!build.missingTool)
        LD_TRY(writeFileAtomically(folder / "program.pte", build.program.pieces));
    LD_TRY(writeArrays(folder / "input.npz", numbered("x", reproducer.inputs)));
    LD_TRY(writeArrays(folder / "expected.npz", numbered("out", reproducer.expected)));
    LD_TRY(writeArrays(folder / "actual.npz", numbered("out", reproducer.actual)));
    const PythonModel model = asPython(graph);
    Arrays constants;
    for (const auto& [name, tensor] : model.constants) constants[name] = {tensor};
    if (!constants.empty()) LD_TRY(writeArrays(folder / "constants.npz", constants));
    LD_TRY(writeFileAtomically(folder / "model.py", model.source));
    LD_TRY(saveRecipe(recipeFor(build, folder), folder / "recipe.json"));
    return writeFileAtomically(folder / "README.txt", noteOn(reproducer));
}

}  // namespace

Result<Reproducer> makeReproducer(Builder& builder, const Build& whole, const ValueIds& nodes,
                                  const ValueSource& source, Device& device,
                                  const Progress& progress) {
    CutOutPlan part = LD_TRY(cutOut(whole.plan, whole.recipe, nodes, *whole.model->constants));
    Build alone = whole;
    alone.model = std::make_shared<const Model>(
        Model{.graph = part.plan.graph, .constants = whole.model->constants});
    // The fault must stay in.
    if (isAmong("verify", LD_TRY(findTarget(whole.recipe.target))->options, &TargetOption::name))
        alone.recipe.options["verify"] = "off";
    Reproducer made;
    made.build =
        LD_TRY(builder.finishIfInstalled(LD_TRY(withPlan(alone, std::move(part.plan))), progress));
    std::vector<Sample> samples;
    for (const Values& values : LD_TRY(source(part.inputs))) {
        std::vector<Tensor>& inputs = made.inputs.emplace_back();
        for (const ValueId id : part.inputs) inputs.push_back(values.at(id));
        samples.push_back({inputs});
    }
    const Plan& plan = made.build->plan;
    DeviceExecutor executor(builder, made.build, device);
    const auto actual = LD_TRY(executor.run(samples, plan.graph.outputs, progress));
    made.actual = outputsIn(actual, plan.graph);
    made.device = executor.title();
    made.expected = LD_TRY(SimulatedExecutor(plan.graph).outputs(samples, progress));
    const bool floatIsHalf = LD_TRY(findTarget(whole.recipe.target))->floatIsHalf;
    for (const LayerError& row : LD_TRY(ownErrors(plan, floatIsHalf, samples, actual, progress))) {
        if (made.showsFault) break;
        made.gap = row.own.value();
        made.showsFault = row.miscomputed;
    }
    return made;
}

Result<void> requireRoomForReproducer(const Path& folder) {
    if (folder.empty()) return wrongCall("a reproducer needs a folder's name");
    std::error_code error;
    if (fs::exists(folder, error) &&
        !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
        return fail("'{}' is in the way; a reproducer needs a new or empty folder", folder);
    return {};
}

Result<void> saveReproducer(const Reproducer& reproducer, const Path& folder) {
    LD_TRY(requireRoomForReproducer(folder));
    LD_TRY(createFolders((folder.has_filename() ? folder : folder.parent_path()).parent_path()));
    StagedFolder staged = LD_TRY(StagedFolder::create(folder, StagedFolder::Mode::Replace));
    LD_TRY(writeFiles(reproducer, staged.path()));
    LD_TRY(requireRoomForReproducer(folder));  // again, since the commit replaces what is there
    return staged.commit();
}

}  // namespace lowerdeck
