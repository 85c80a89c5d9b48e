#include "app/workbench/diagnosis/compare.h"

#include <algorithm>
#include <array>

#include "app/workbench/diagnosis/device_executor.h"
#include "compiler_core/diagnose/comparison.h"
#include "compiler_core/diagnose/taps.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck {
namespace {

bool floatIsHalf(const Build& build) {
    return (*findTarget(build.recipe.target))->floatIsHalf;
}

bool rounds(const Build& build) {
    const auto isQuantized = [](const Node& node) { return node.type.quantization.has_value(); };
    return floatIsHalf(build) || std::ranges::any_of(build.plan.graph.nodes, isQuantized);
}

/// The reference's executor, and what that refers to.
struct ReferenceSide {
    BuildPtr build;
    std::unique_ptr<Graph> floats;
    std::unique_ptr<Device> host;
    std::unique_ptr<Executor> executor;
};

Result<std::unique_ptr<Executor>> executorOf(Builder& builder, const BuildPtr& build,
                                             Device& device, const CompareOptions& options,
                                             const Progress& progress) {
    if (LD_TRY(device.probe(progress)).interpretsGraph)
        return std::make_unique<SimulatedExecutor>(build->plan);
    return std::make_unique<DeviceExecutor>(builder, build, device, options.maxTapsAtOnce);
}

Recipe withoutStored(Recipe recipe) {
    recipe.repairs.reset();
    return recipe;
}

Error comparedWithItself() {
    return wrongCall("the build would be compared with itself; choose another device or reference");
}

Result<ReferenceSide> referenceFor(Builder& builder, const BuildPtr& build, Device& device,
                                   const CompareOptions& options, const Progress& progress) {
    ReferenceSide side;
    if (options.reference == Reference::Float) {
        // The model's own operators and weights: equalizing is not exact where a ReLU6 saturates.
        Recipe untuned = build->recipe;
        untuned.tuned.reset();
        untuned.rewrites.clear();
        side.floats = std::make_unique<Graph>(LD_TRY(simplify(*build->model, untuned)));
        side.executor = std::make_unique<SimulatedExecutor>(*side.floats);
    } else if (options.reference == Reference::Simulation) {
        if (LD_TRY(device.probe(progress)).interpretsGraph) return comparedWithItself();
        side.executor = std::make_unique<SimulatedExecutor>(build->plan);
    } else if (options.reference == Reference::CpuKernels) {
        Plan plan = LD_TRY(onCpuKernels(build->plan, build->recipe, *build->model->constants));
        side.build = LD_TRY(withPlan(*build, std::move(plan)));
        side.host = LD_TRY(openDevice("local"));
        side.executor = LD_TRY(executorOf(builder, side.build, *side.host, options, progress));
    } else {
        if (withoutStored(options.otherRecipe) == withoutStored(build->requested))
            return comparedWithItself();
        const Result<BuildPtr> other = builder.build(options.otherRecipe, progress);
        if (!other) return fail("the reference recipe does not build").because(other.error());
        side.build = *other;
        side.executor = LD_TRY(executorOf(builder, side.build, device, options, progress));
    }
    return side;
}

/// Refinement rescales the channels of inner tensors, so two recipes' may differ even in float.
Result<std::set<Hash>> rescaledBetween(const Build& build, const ReferenceSide& reference,
                                       DataSet& data, const Progress& progress) {
    const BuildPtr& other = reference.build;
    const bool tunedAlike = reference.floats ? !build.recipe.tuned
                                             : !other || build.recipe.tuned == other->recipe.tuned;
    if (tunedAlike) return std::set<Hash>();
    const Graph ours = LD_TRY(simplify(*build.model, build.recipe));
    const Graph theirs = other ? LD_TRY(simplify(*other->model, other->recipe)) : *reference.floats;
    const Sample sample = LD_TRY(data.read(0));
    return keysThatDiffer(ours, theirs, sample, progress);
}

}  // namespace

std::string_view toString(Reference reference) {
    constexpr std::array<std::string_view, 4> names{"simulation", "cpu", "float", "recipe"};
    return names.at(static_cast<std::size_t>(reference));
}

std::optional<Reference> referenceNamed(std::string_view name) {
    for (const Reference each : {Reference::Simulation, Reference::CpuKernels, Reference::Float}) {
        if (name == toString(each)) return each;
    }
    return {};
}

bool runsProgram(const CompareOptions& options) {
    return options.data || options.limits != Limits() || options.expectations == Expectations();
}

Result<Comparison> compare(Builder& builder, const BuildPtr& build, Device& device,
                           const CompareOptions& options, const Progress& progress) {
    std::vector<Check> onGraph = LD_TRY(
        checkExpectations(build->plan, build->model->origins, build->recipe, options.expectations));
    if (!runsProgram(options)) return Comparison{std::move(onGraph)};

    const std::unique_ptr<DataSet> data = LD_TRY(openSamples(*build, options.data));
    const ReferenceSide reference = LD_TRY(referenceFor(builder, build, device, options, progress));
    const std::unique_ptr<Executor> tested =
        LD_TRY(executorOf(builder, build, device, options, progress));
    if (options.reference == Reference::CpuKernels && build->plan.partitions.empty() &&
        tested->title() == reference.executor->title())
        return comparedWithItself();
    Limits limits = options.limits;
    if (limits == Limits()) {
        const bool eitherRounds = rounds(*build) || (reference.build && rounds(*reference.build));
        limits = eitherRounds ? Limits{.minSnrDb = 20, .minSampleSnrDb = 6} : Limits{Closeness{}};
    }
    Sides sides{build->plan, floatIsHalf(*build), *tested, *reference.executor};
    sides.rescaled = LD_TRY(rescaledBetween(*build, reference, *data, progress));
    Comparison comparison = LD_TRY(compareOutputs(sides, *data, limits, progress));
    std::ranges::move(onGraph, std::back_inserter(comparison.checks));
    return comparison;
}

}  // namespace lowerdeck
