#include "compiler_core/pipeline/lowering.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

/// For each conversion, the back ends of the nodes that it joins, seen through other conversions.
std::vector<std::vector<const Backend*>> neighbours(const Graph& graph,
                                                    std::span<const Placement> placements) {
    std::vector<std::vector<const Backend*>> found(graph.size());
    const auto isConversion = [&](ValueId id) { return graph[id].has(OpTrait::Conversion); };
    for (ValueId id = 0; id < graph.size(); ++id) {
        for (ValueId input : graph[id].inputs) {
            if (isConversion(id)) {
                found[id].push_back(
                    placements[lookThrough(graph, input, OpTrait::Conversion)].backend);
                continue;
            }
            for (; isConversion(input); input = graph[input].input()) {
                found[input].push_back(placements[id].backend);
            }
        }
    }
    return found;
}

/// Whether every element stays where it is in memory.
bool isNoCopyView(const Graph& graph, const Node& node) {
    if (!node.has(OpTrait::Rearrangement)) return false;
    if (node.is<Reshape>()) return true;
    const TensorType& input = graph[node.input()].type;
    Shape order = node.type.dimOrder();
    if (const auto* moved = node.as<Permute>()) order = permute(moved->order, order);
    return movesNothing(input.physicalShape(),
                        permute(inversePermutation(input.dimOrder()), order));
}

/// Whether it is a clamp whose bounds lie outside its input's quantized range.
bool isRedundantClamp(const Graph& graph, const Node& node) {
    const auto* op = node.as<Clamp>();
    const std::optional<Quantization>& qparams = node.type.quantization;
    if (op == nullptr || !qparams || graph[node.input()].type != node.type) return false;
    const auto quantized = [&](float value) {
        return std::nearbyint(double{value} / qparams->scale()) + qparams->zeroPoint;
    };
    const auto [lowest, highest] = integerRange(node.type.dtype);
    return quantized(op->clamp.low) <= lowest && quantized(op->clamp.high) >= highest;
}

/// Whether floats are quantized only to be moved, and are then computed with as floats again.
bool roundsOnlyToMove(const Graph& graph, const Partition& partition) {
    const auto moves = [&](ValueId id) { return graph[id].has(OpTrait::View); };
    const auto quantizes = [&](ValueId id) {
        return graph[id].is<Convert>() && graph[id].origins.empty() &&
               !graph[graph[id].input()].type.quantization;
    };
    if (!std::ranges::all_of(partition.nodes, moves) ||
        !std::ranges::all_of(partition.inputs, quantizes))
        return false;
    ValueIds floats;
    bool computedWith = false;
    for (ValueId id = partition.nodes.front(); id < graph.size(); ++id) {
        if (isAmong(id, partition.nodes)) continue;
        for (const ValueId input : graph[id].inputs) {
            computedWith |= isAmong(input, floats);
            if (!isAmong(input, partition.outputs)) continue;
            if (graph[id].type.quantization) return false;
            floats.push_back(id);
        }
    }
    return computedWith;
}

std::optional<Error> whyIdle(const Graph& graph, const Partition& partition, const Target& target) {
    // The compiler of an integer NPU drops such a clamp, and may fail when nothing is left.
    const auto isIdleClamp = [&](ValueId id) {
        return std::ranges::none_of(target.precisions, &QuantScheme::isFloat) &&
               isRedundantClamp(graph, graph[id]);
    };
    const auto idle = [&](ValueId id) { return isNoCopyView(graph, graph[id]) || isIdleClamp(id); };
    if (std::ranges::all_of(partition.nodes, idle)) {
        return std::ranges::any_of(partition.nodes, isIdleClamp)
                   ? fail("a partition of its own would change nothing: quantizing does the clamp")
                   : fail(
                         "a partition of its own would only reshape, which costs nothing on the "
                         "CPU");
    }
    if (!roundsOnlyToMove(graph, partition)) return {};
    return fail("a partition of its own would round floats only to move them");
}

/// A node that keeps its input's scale and zero point cannot clamp to values outside their range.
Result<void> requireClampInRange(const Node& node) {
    const std::optional<Interval> held = representableRange(node.type);
    if (!held) return {};
    const float step = node.type.quantization->scale();
    const Interval clamp = boundsOf(node.op);
    if (clamp.low <= held->high + step && clamp.high >= held->low - step) return {};
    return fail("it clamps to {} to {}, outside the range that it must share with its input",
                clamp.low, clamp.high);
}

Result<Lowered> lowerForAllSizes(const Backend& backend, const LoweringContext& context,
                                 const OtherSizes& others) {
    if (others.graphs.empty()) return backend.lower(context);
    const Node& node = context.node();
    const auto differs = [&](const Graph& other) {
        const auto varies = [&](ValueId id) {
            return other[id].type.shape != context.graph[id].type.shape;
        };
        return varies(context.id) || std::ranges::any_of(node.inputs, varies) ||
               hashOfOp(other[context.id].op) != hashOfOp(node.op);
    };
    if (std::ranges::none_of(others.graphs, differs)) return backend.lower(context);
    std::vector<Lowered> probes;
    for (std::size_t i = 0; i <= others.graphs.size(); ++i) {
        probes.push_back(LD_TRY(backend.lower({i == 0 ? context.graph : others.graphs[i - 1],
                                               context.id, context.constants, context.recipe,
                                               context.precision, /*isDynamic=*/true})));
    }
    LD_TRY(backend.generalize(probes, *others.shapes));
    return std::move(probes.front());
}

Result<std::vector<std::optional<Shape>>> upperBoundsOf(const Graph& graph,
                                                        const OtherSizes& others) {
    std::vector<std::optional<Shape>> bounds;
    for (ValueId id = 0; !others.graphs.empty() && id < graph.size(); ++id) {
        std::vector<Shape> shapes{graph[id].type.shape};
        for (const Graph& other : others.graphs) shapes.push_back(other[id].type.shape);
        bounds.push_back(LD_TRY(upperBound(shapes)));
    }
    return bounds;
}

Result<Lowered> lowerNode(const LoweringContext& context, const Choice& choice,
                          const OtherSizes& others) {
    if (choice.traits.range == RangeRule::KeepInput) LD_TRY(requireClampInRange(context.node()));
    return lowerForAllSizes(*choice.placement.backend, context, others);
}

Result<void> lowerConversion(const LoweringContext& context, const Target& target,
                             std::span<const Backend* const> near, const OtherSizes& others,
                             Lowering& lowering) {
    Placement& placement = lowering.placements[context.id];
    // A conversion has an origin if the model itself quantizes there.
    placement.refusals =
        requestedRefusals(target, settingsFor(context.recipe, context.node().origins));
    for (const Backend* backend : std::span(target.backends).subspan(placement.refusals.size())) {
        if (backend->kind() == BackendKind::Delegate && !isAmong(backend, near)) continue;
        Result<Lowered> lowered = lowerForAllSizes(*backend, context, others);
        if (lowered) {
            placement.backend = backend;
            lowering.lowered[context.id] = *std::move(lowered);
            return {};
        }
        placement.refusals.push_back({backend, lowered.error()});
    }
    return fail("nothing can convert {} to {}", context.input(0), context.result())
        .because(placement.refusals.back().reason);
}

}  // namespace

Result<Lowering> lower(const TypedGraph& typed, std::span<const Choice> choices,
                       const Target& target, const Recipe& recipe, ConstantCache& constants,
                       const OtherSizes& others) {
    const Graph& graph = typed.graph;
    Lowering lowering{.upperBounds = LD_TRY(upperBoundsOf(graph, others))};
    lowering.placements.resize(graph.size());
    lowering.lowered.resize(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const std::optional<ValueId> source = typed.sources[id];
        if (!source || graph[id].isSource()) continue;
        const Choice& choice = choices[*source];
        lowering.placements[id] = choice.placement;
        Result<Lowered> lowered =
            lowerNode({graph, id, constants, recipe, choice.placement.precision}, choice, others);
        if (lowered) {
            lowering.lowered[id] = *std::move(lowered);
        } else {
            lowering.demotions.emplace_back(*source, lowered.error());
        }
    }
    if (!lowering.demotions.empty()) return lowering;

    const auto near = neighbours(graph, lowering.placements);
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].has(OpTrait::Conversion)) continue;
        LD_TRY(lowerConversion({graph, id, constants, recipe}, target, near[id], others, lowering));
    }
    return lowering;
}

Demotions idleDelegations(const TypedGraph& typed, std::span<const Partition> partitions,
                          const Target& target) {
    Demotions demotions;
    for (const Partition& partition : partitions) {
        if (partition.backend->kind() == BackendKind::Kernels) continue;
        const std::optional<Error> reason = whyIdle(typed.graph, partition, target);
        if (!reason) continue;
        for (const ValueId id : partition.nodes) {
            if (const std::optional<ValueId> source = typed.sources[id])
                demotions.emplace_back(*source, *reason);
        }
    }
    return demotions;
}

}  // namespace lowerdeck
