#include "compiler_core/pipeline/compile.h"

#include "compiler_core/base/progress.h"
#include "compiler_core/ir/verify.h"
#include "compiler_core/passes/passes.h"
#include "compiler_core/passes/remedies/remedies.h"
#include "compiler_core/pipeline/assemble.h"
#include "compiler_core/pipeline/fuse.h"
#include "compiler_core/pipeline/islands.h"
#include "compiler_core/pipeline/layout.h"
#include "compiler_core/pipeline/lowering.h"
#include "compiler_core/pipeline/partitioner.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

namespace {

/// A repair that raises a first layer must not change the type that the caller passes.
IntegerIo integerIoOf(const Graph& graph, const Recipe& recipe) {
    if (!recipe.integerIo) return IntegerIo::Off;
    if (!recipe.repairs || recipe.precision != schemes::a8w8) return IntegerIo::AsRead;
    const auto isRaised = [&](const OriginPtr& origin) {
        return isAmong(origin->name, recipe.repairs->raised, &RaisedNode::name);
    };
    const auto isInput = [&](ValueId id) { return graph[id].is<Input>(); };
    const bool raisesReader = std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return std::ranges::any_of(node.inputs, isInput) &&
               std::ranges::any_of(node.origins, isRaised);
    });
    return raisesReader ? IntegerIo::Int8Inputs : IntegerIo::AsRead;
}

/// `imported` is the model's graph, or that of one of its probes.
Result<Graph> simplifyGraph(const Graph& imported, const Model& model, const Recipe& recipe) {
    const Tuning* tuning = LD_TRY(tuningFor(model, recipe));
    const Recipe& fusion = tuning != nullptr ? tuning->madeFor : recipe;
    Graph graph = LD_TRY(Rewriter::run(imported, canonicalRewrites, fusion, *model.constants));
    // A tuning that was made with a rewrite in place may name values that only the rewrite makes.
    const bool tunesRewritten = tuning != nullptr && !recipe.rewrites.empty() &&
                                !overlaid(graph, *tuning, *model.constants);
    if (tunesRewritten) graph = LD_TRY(applyRemedies(std::move(graph), recipe, *model.constants));
    if (tuning != nullptr) graph = LD_TRY(overlaid(std::move(graph), *tuning, *model.constants));
    if (!tunesRewritten) graph = LD_TRY(applyRemedies(std::move(graph), recipe, *model.constants));
    const Result<const Target*> target = findTarget(recipe.target);
    if (!target) return graph;
    return fuseFor(**target, std::move(graph), recipe, *model.constants);
}

bool staysDynamic(const Model& model, const Recipe& recipe) {
    if (!model.dynamic) return false;
    const Result<const Target*> target = findTarget(recipe.target);
    return target && (*target)->anyProcessor;
}

/// At the probes after the first. They take its keys, and so its ranges.
Result<std::vector<Graph>> simplifyProbes(const Graph& first, const Model& model,
                                          const Recipe& recipe) {
    std::vector<Graph> graphs;
    for (const Graph& probe : std::span(model.dynamic->graphs).subspan(1)) {
        Graph& other = graphs.emplace_back(LD_TRY(simplifyGraph(probe, model, recipe)));
        LD_TRY(requireAlike(first, other));
        for (ValueId id = 0; id < other.size(); ++id) other.nodes[id].key = first[id].key;
    }
    return graphs;
}

Result<Plan> compileGraph(const Graph& graph, std::span<const Graph> probes, const Target& target,
                          const Model& model, const Statistics& seen, const Recipe& recipe,
                          const std::stop_token& stop) {
    ConstantCache& constants = *model.constants;
    const std::optional<Statistics> closed = withClosedMasks(graph, seen);
    const Statistics& statistics = closed ? *closed : seen;
    const RangeSource ranges = LD_TRY(RangeSource::create(graph, statistics, recipe));
    const Tuning* tuning = LD_TRY(tuningFor(model, recipe));
    const TunedLayers untuned;
    const TunedLayers& tuned = tuning != nullptr ? tuning->layers : untuned;

    // Only lowering sees final types, so a refusal demotes its node and the round repeats.
    Placer placer = LD_TRY(Placer::create(graph, target, recipe, statistics, constants));
    while (true) {
        LD_TRY(Progress{stop}.report("Compiling"));
        const std::vector<Choice>& choices = placer.choices();
        const auto nodes = transformed<NodeScheme>(choices, [](const Choice& choice) {
            return NodeScheme{choice.placement.precision, choice.traits};
        });
        const auto typedOf = [&](const Graph& simplified) -> Result<TypedGraph> {
            return layOut(LD_TRY(quantize(simplified, nodes, ranges, tuned,
                                          integerIoOf(graph, recipe), constants)),
                          choices, recipe.dimOrder);
        };
        TypedGraph typed = LD_TRY(typedOf(graph));
        OtherSizes others{model.dynamic.get()};
        for (const Graph& probe : probes)
            LD_TRY(requireAlike(typed.graph,
                                others.graphs.emplace_back(LD_TRY(typedOf(probe)).graph)));
        Lowering lowering = LD_TRY(lower(typed, choices, target, recipe, constants, others));

        if (lowering.demotions.empty()) {
            const std::vector<Partition> runs = partition(typed.graph, lowering.placements, target);
            lowering.demotions = idleDelegations(typed, runs, target);
            if (lowering.demotions.empty()) lowering.demotions = islands(typed, runs, target);
            if (lowering.demotions.empty()) {
                LD_TRY(verify(typed.graph));
                return assemble(std::move(typed.graph), std::move(lowering), runs, target, recipe,
                                model.method);
            }
        }
        for (auto& [id, reason] : lowering.demotions) LD_TRY(placer.demote(id, std::move(reason)));
    }
}

}  // namespace

Result<Graph> simplify(const Model& model, const Recipe& recipe) {
    if (model.refusal) return *model.refusal;
    return simplifyGraph(staysDynamic(model, recipe) ? model.dynamic->graphs.front() : model.graph,
                         model, recipe);
}

Result<Plan> compileFor(const Target& target, const Model& model, const Statistics& seen,
                        const Recipe& recipe, const std::stop_token& stop) {
    LD_TRY(checkRuntimeVersion(recipe.runtime));
    LD_TRY(checkSettings(target, recipe));
    LD_TRY(checkRules(recipe, model.origins));
    model.constants->age();
    const Graph graph = LD_TRY(simplify(model, recipe));
    if (!staysDynamic(model, recipe))
        return compileGraph(graph, {}, target, model, seen, recipe, stop);

    const Result<std::vector<Graph>> probes = simplifyProbes(graph, model, recipe);
    Result<Plan> dynamic =
        probes ? compileGraph(graph, *probes, target, model, seen, recipe, stop) : probes.error();
    if (dynamic || dynamic.error().kind == ErrorKind::MissingStatistics) return dynamic;
    Plan pinned = LD_TRY(compileGraph(graph, {}, target, model, seen, recipe, stop));
    pinned.whyPinned = dynamic.error();
    return pinned;
}

Result<Plan> compile(const Model& model, const Statistics& statistics, const Recipe& recipe,
                     const std::stop_token& stop) {
    return compileFor(availableUnder(*LD_TRY(findTarget(recipe.target)), recipe), model, statistics,
                      recipe, stop);
}

}  // namespace lowerdeck
