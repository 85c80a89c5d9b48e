#include "compiler_core/diagnose/taps.h"

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/pipeline/assemble.h"
#include "compiler_core/pipeline/partitioner.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

Result<Lowered> lowerAsPlaced(const Plan& plan, ValueId id, const Recipe& recipe,
                              ConstantCache& constants) {
    const Placement& placement = plan.placements[id];
    if (placement.backend == nullptr) return Lowered{};
    return placement.backend->lower({plan.graph, id, constants, recipe, placement.precision});
}

/// From a plan that has only its graph and its placements.
Result<Plan> reassembled(Plan placed, const Recipe& recipe, ConstantCache& constants) {
    const Target& target = *LD_TRY(findTarget(recipe.target));
    Lowering lowering{.placements = placed.placements};
    for (ValueId id = 0; id < placed.graph.size(); ++id) {
        lowering.lowered.push_back(LD_TRY_IN(fail("'{}' cannot run on {}", layerAt(placed, id).name,
                                                  placed.placements[id].backend->title()),
                                             lowerAsPlaced(placed, id, recipe, constants)));
    }
    const std::vector<Partition> runs = partition(placed.graph, placed.placements, target);
    return assemble(std::move(placed.graph), std::move(lowering), runs, target, recipe);
}

}  // namespace

Result<TappedPlan> withTaps(const Plan& plan, const Recipe& recipe, const ValueIds& values,
                            ConstantCache& constants) {
    Plan placed{.graph = plan.graph, .placements = plan.placements};
    TappedPlan tapped;
    for (const ValueId id : values) {
        placed.graph.outputs.push_back(id);
        if (const Result<Lowered> lowered = lowerAsPlaced(placed, id, recipe, constants)) {
            tapped.taps.push_back(id);
        } else {
            placed.graph.outputs.pop_back();
            tapped.refusals.push_back(warning("'{}' is not tapped, as that would move it off {}",
                                              layerAt(plan, id).name,
                                              plan.placements[id].backend->title())
                                          .because(lowered.error()));
        }
    }
    tapped.plan = LD_TRY(reassembled(std::move(placed), recipe, constants));
    return tapped;
}

Result<CutOutPlan> cutOut(const Plan& plan, const Recipe& recipe, const ValueIds& nodes,
                          ConstantCache& constants) {
    CutOutPlan part;
    Graph& graph = part.plan.graph;
    GraphMapper mapper(plan.graph, graph);
    const auto add = [&](ValueId id, Node node, Placement placement) {
        part.plan.placements.push_back(std::move(placement));
        return mapper.map(id, graph.append(std::move(node)));
    };
    const auto outside = [&](ValueId id) {
        const Node& node = plan.graph[id];
        if (node.is<Constant>()) return add(id, node, {});
        const Input input{fmt::format("x{}", part.inputs.size())};
        part.inputs.push_back(id);
        return graph.inputs.emplace_back(add(id, {input, {}, node.type, {}, node.key}, {}));
    };
    for (const ValueId id : nodes) {
        for (const ValueId input : plan.graph[id].inputs)
            std::erase(graph.outputs, mapper.contains(input) ? mapper[input] : outside(input));
        graph.outputs.push_back(add(id, mapper.remapped(plan.graph[id]), plan.placements[id]));
    }
    part.plan = LD_TRY(reassembled(std::move(part.plan), recipe, constants));
    return part;
}

Result<Plan> onCpuKernels(const Plan& plan, const Recipe& recipe, ConstantCache& constants) {
    const Backend* cpu = LD_TRY(findTarget(recipe.target))->fallback();
    Plan placed{.graph = plan.graph, .placements = plan.placements};
    for (ValueId id = 0; id < placed.graph.size(); ++id) {
        Node& node = placed.graph.nodes[id];
        node.type.order = DimOrder::Contiguous;
        if (node.isSource()) continue;
        if (node.is<Reorder>()) node.op = Reshape{node.type.shape};
        if (node.has(OpTrait::View) &&
            node.type.quantization != placed.graph[node.inputs[0]].type.quantization) {
            return fail("the CPU kernels cannot requantize while they move '{}'",
                        layerAt(plan, id).name);
        }
        placed.placements[id] = {.backend = cpu, .precision = plan.placements[id].precision};
    }
    return reassembled(std::move(placed), recipe, constants);
}

}  // namespace lowerdeck
