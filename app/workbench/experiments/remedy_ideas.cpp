#include "app/workbench/experiments/remedy_ideas.h"

#include <algorithm>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/passes/remedies/remedies.h"

namespace lowerdeck {
namespace {

Message titleOf(RemedyKind how) {
    switch (how) {
        case RemedyKind::SplitStride: return fail("split the stride");
        case RemedyKind::SplitPadding: return fail("pad separately");
        case RemedyKind::SplitKernel: return fail("split the kernel");
        case RemedyKind::SplitGroups: return fail("split the groups");
        case RemedyKind::LowerRank: return fail("lower the rank");
        case RemedyKind::SliceTranspose: return fail("slice the transpose");
        case RemedyKind::CheaperActivation: return fail("use a cheaper activation");
        case RemedyKind::CheaperResize: break;
    }
    return fail("resize by repeating pixels");
}

/// The nodes of `floats` that the first back end refused, by the reason without its numbers.
std::map<std::string_view, ValueIds> refusedNodes(const Plan& plan, const Graph& floats,
                                                  const std::vector<std::string>& among) {
    const auto inFloat = counterparts(plan.graph, floats);
    std::map<std::string_view, ValueIds> groups;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const std::vector<Refusal>& refusals = plan.placements[id].refusals;
        const Origins& origins = plan.graph[id].origins;
        if (refusals.empty() || refusals.front().requested || origins.empty() || !inFloat[id])
            continue;
        if (among.empty() || std::ranges::count(among, origins.front()->name) > 0)
            groups[refusals.front().reason.pattern].push_back(*inFloat[id]);
    }
    return groups;
}

/// With so little work that converting at its boundaries costs about as much.
bool isTiny(const Graph& graph, const Partition& partition) {
    double work = 0;
    double crossing = 0;
    for (const ValueId id : partition.nodes) {
        if (!graph[id].origins.empty()) work += workOf(graph, graph[id]);
    }
    for (const ValueIds* side : {&partition.inputs, &partition.outputs}) {
        for (const ValueId id : *side)
            crossing += static_cast<double>(elementCount(graph[id].type.shape));
    }
    return work <= 2 * crossing;
}

}  // namespace

Result<std::vector<Remedy>> rewritesFor(const Build& build, const std::vector<std::string>& among) {
    const Graph floats = LD_TRY(simplify(*build.model, build.recipe));
    std::vector<Remedy> ideas;
    for (const auto& [reason, nodes] : refusedNodes(build.plan, floats, among)) {
        for (std::size_t index = 0; index < remedyNames.size(); ++index) {
            const auto how = static_cast<RemedyKind>(index);
            Remedy idea{isApproximate(how) ? Remedy::Kind::Approximate : Remedy::Kind::Exact,
                        {titleOf(how)}};
            for (const ValueId id : suitedBy(how, floats, nodes, *build.model->constants)) {
                const Origin& origin = *floats[id].origins.at(0);
                if (std::ranges::count(idea.nodes, origin.name) > 0) continue;
                idea.nodes.push_back(origin.name);
                idea.edit.rewrites.push_back({nodeMatch(origin), how});
            }
            if (!idea.nodes.empty()) ideas.push_back(std::move(idea));
        }
    }
    return ideas;
}

std::vector<Remedy> settingsToTry(const Build& build) {
    using enum Remedy::Kind;
    const Recipe& recipe = build.recipe;
    const Graph& graph = build.plan.graph;
    std::vector<Remedy> ideas;
    if (!recipe.integerIo && quantizesAnything(recipe))
        ideas.push_back({Setting, {fail("take and return integers")}, {}, {.integerIo = true}});
    if (recipe.dimOrder == DimOrder::Contiguous) {
        ideas.push_back({Setting,
                         {fail("take and return images channels-last")},
                         {},
                         {.dimOrder = DimOrder::ChannelsLast}});
    }
    Origins tiny;
    for (const Partition& partition : build.plan.partitions) {
        if (!isTiny(graph, partition)) continue;
        for (const ValueId id : partition.nodes) tiny = merged(std::move(tiny), graph[id].origins);
    }
    if (tiny.empty()) return ideas;
    Remedy& idea = ideas.emplace_back(
        Remedy{Setting, {fail("return tiny partitions to the CPU")}, {}, keepingOff(tiny)});
    for (const OriginPtr& origin : tiny) idea.nodes.push_back(origin->name);
    return ideas;
}

}  // namespace lowerdeck
