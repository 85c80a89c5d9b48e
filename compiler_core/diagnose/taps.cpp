#include "compiler_core/diagnose/taps.h"

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/partition/partitioner.h"
#include "compiler_core/program/assemble.h"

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
        Result<Lowered> lowered = lowerAsPlaced(placed, id, recipe, constants);
        if (!lowered) {
            return fail("'{}' cannot run on {}", layerAt(placed, id).name,
                        placed.placements[id].backend->title())
                .because(lowered.error());
        }
        lowering.lowered.push_back(*std::move(lowered));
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
            tapped.refusals.push_back(fail("'{}' is not tapped, as that would move it off {}",
                                           layerAt(plan, id).name,
                                           plan.placements[id].backend->title())
                                          .because(lowered.error()));
        }
    }
    tapped.plan = LD_TRY(reassembled(std::move(placed), recipe, constants));
    return tapped;
}

Result<Plan> onCpuKernels(const Plan& plan, const Recipe& recipe, ConstantCache& constants) {
    const Backend* cpu = LD_TRY(findTarget(recipe.target))->backends.back();
    Plan placed{.graph = plan.graph, .placements = plan.placements};
    for (ValueId id = 0; id < placed.graph.size(); ++id) {
        Node& node = placed.graph.nodes[id];
        node.type.order = DimOrder::Contiguous;
        if (node.isSource()) continue;
        if (node.is<Reorder>()) node.op = Reshape{node.type.shape};
        if (node.is<Reshape, Permute, Slice, Expand>() &&
            node.type.quantization != placed.graph[node.inputs[0]].type.quantization) {
            return fail("the CPU kernels cannot requantize while they move '{}'",
                        layerAt(plan, id).name);
        }
        placed.placements[id] = {.backend = cpu, .precision = plan.placements[id].precision};
    }
    return reassembled(std::move(placed), recipe, constants);
}

}  // namespace lowerdeck
