#include "compiler_core/pipeline/fuse.h"

#include <algorithm>

#include "compiler_core/ir/masks.h"
#include "compiler_core/passes/fusion/fusion.h"

namespace lowerdeck {
namespace {

using Functions = Fusions::Functions;

/// A fit is worth its error only in place of an operator that the chip lacks in int8.
bool isWorthFitting(const Target& target, const Recipe& recipe, const Function& function,
                    const Graph& graph, const ValueIds& nodes) {
    const auto isLacking = [&](ValueId id) {
        return !isAmong(schemes::a8w8,
                        target.accelerator()->traits(graph, graph[id], recipe).precisions) ||
               graph[id].is<Aten>();
    };
    // Few straight pieces follow a pole or a staircase, which fp16 takes as they are.
    const bool isRough =
        function.singular || std::ranges::any_of(function.steps, [](const Aten& step) {
            return isAmong<std::string>(step.op, {"aten::round", "aten::floor", "aten::ceil"});
        });
    return settingsFor(recipe, graph[nodes.front()].origins).precision == schemes::a8w8 &&
           !(isRough && target.floatIsHalf) && std::ranges::any_of(nodes, isLacking);
}

}  // namespace

Result<Graph> fuseFor(const Target& target, Graph graph, const Recipe& recipe,
                      ConstantCache& constants) {
    const Fusions& fusions = target.fusions;
    if (fusions.functions == Functions::None || (!quantizes(recipe) && !target.floatIsHalf))
        return graph;

    const auto mayMatch = [](const Node& node) {
        return node.has(OpTrait::Singular | OpTrait::Generic) || node.is<Softmax>();
    };
    if (std::ranges::any_of(graph.nodes, mayMatch)) {
        std::vector<Rewrite> rewrites{{"sum-by-layer", fusion::sumByLayer}};
        if (fusions.norms) rewrites.push_back({"fuse-norm", fusion::fuseNorm});
        if (fusions.masks) rewrites.push_back({"bound-mask", fusion::boundMask});
        if (fusions.functions == Functions::Tables)
            rewrites.push_back({"invert-divisor", fusion::invertDivisor});
        const auto isRounded = [&](ValueId id) {
            const NodeSettings settings = settingsFor(recipe, graph[id].origins);
            return settings.delegate && (settings.precision.isStatic() || target.floatIsHalf);
        };
        Sweep sweep = Rewriter::sweep(graph, rewrites, recipe, constants, isRounded);
        if (sweep.error) return *sweep.error;
        graph = std::move(sweep.graph);
    }
    return fusion::fuseFunctions(
        std::move(graph), recipe, constants,
        [&](const Function& function, const Graph& whole, const ValueIds& nodes) {
            return fusions.functions == Functions::Tables ||
                   isWorthFitting(target, recipe, function, whole, nodes);
        });
}

std::optional<Statistics> withClosedMasks(const Graph& graph, const Statistics& statistics) {
    if (std::ranges::none_of(graph.nodes, masks::addsMask)) return {};
    Statistics closed = statistics;
    const auto reach = [&](const Node& node, float value) {
        const Histogram* seen = closed.find(node.key);
        if (seen == nullptr || !seen->allFinite() || seen->range().low <= value) return;
        auto wider = std::make_shared<Histogram>(*seen);
        wider->add({&value, 1});
        closed.histograms[node.key] = std::move(wider);
    };
    for (const Node& node : graph.nodes) {
        if (!masks::addsMask(node)) continue;
        reach(node, masks::lowestScore);
        const Node* mask = &graph[node.rhs()];
        for (; mask->has(OpTrait::View); mask = &graph[mask->input()]) reach(*mask, masks::never);
        reach(*mask, masks::never);
        if (mask->is<Clamp>()) reach(graph[mask->input()], Interval{}.low);
    }
    return closed;
}

}  // namespace lowerdeck
