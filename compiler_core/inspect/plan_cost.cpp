#include "compiler_core/inspect/plan_cost.h"

#include <algorithm>
#include <map>

namespace lowerdeck {
namespace {

NodeCost rowFor(const Graph& graph, const NodeEstimate& estimate) {
    const Node& node = graph[estimate.node];
    NodeCost row{
        .name = displayName(graph, node),
        .op = node.origins.empty() ? std::string(nameOf(node.op)) : node.origins.front()->kind,
        .node = estimate.node,
        .cycles = estimate.cycles,
        .sramBytes = estimate.sramBytes,
        .flashBytes = estimate.flashBytes};
    for (const OriginPtr& origin : node.origins) row.origins.push_back(origin->name);
    return row;
}

/// A portable kernel on an application processor, which takes about a cycle for each step.
double scalarCycles(const Plan& plan, const Instruction& instruction) {
    constexpr double perElement = 2;
    const Node& node = plan.graph[std::get<KernelCall>(instruction.call).node];
    const auto& kernel = std::get<KernelCall>(instruction.call).op;
    const bool multiplies = kernel.starts_with("aten::conv") || kernel.ends_with("mm.out");
    return perElement * static_cast<double>(elementCount(
                            plan.method.slots[instruction.results[0].index].type.shape)) +
           (multiplies ? static_cast<double>(multiplyAccumulates(plan.graph, node)) : 0);
}

Estimate rooflineOf(const Plan& plan, const Partition& partition, const Roofline& roofline) {
    Estimate estimate;
    for (const ValueId id : partition.nodes) {
        const Node& node = plan.graph[id];
        const double start = estimate.nodes.empty() ? roofline.callCycles : 0;
        const double cycles =
            start +
            roofline.workOf(plan.graph, node, sizeOf(node.type.dtype) > 1) / roofline.macsPerCycle;
        estimate.nodes.push_back({id, cycles});
        estimate.cycles += cycles;
    }
    return estimate;
}

/// With a roofline for each partition that its vendor's compiler has not estimated.
CostEstimate estimateFor(const Plan& plan, const Target& target) {
    const Speed& speed = target.speed;
    const OptionValues options = optionsOf({.target = target.name, .options = plan.options});
    CostEstimate cost{.source = "Lowerdeck", .clockHz = speed.clockHz};
    std::map<ValueId, std::size_t> cpuRows;
    const auto addOnCpu = [&](ValueId id, double cycles) {
        const auto [row, isNew] = cpuRows.try_emplace(id, cost.nodes.size());
        if (isNew) cost.nodes.push_back(rowFor(plan.graph, {id}));
        cost.nodes[row->second].cycles += cycles;
        cost.cpuCycles += cycles;
    };
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
            addOnCpu(kernel->node, speed.kernelCycles != nullptr
                                       ? speed.kernelCycles(plan.method, instruction, options)
                                       : scalarCycles(plan, instruction));
            continue;
        }
        const std::size_t index = std::get<DelegateCall>(instruction.call).partition;
        const Partition& partition = plan.partitions[index];
        if (partition.backend != target.accelerator()) {
            for (const NodeEstimate& node : rooflineOf(plan, partition, speed.processor).nodes)
                addOnCpu(node.node, node.cycles);
            continue;
        }
        const auto report = plan.reports.find(index);
        const bool isVendors = report != plan.reports.end() && report->second.estimate;
        const Estimate estimate =
            isVendors ? *report->second.estimate : rooflineOf(plan, partition, speed.npu);
        if (isVendors) cost.source = estimate.source;
        if (isVendors) cost.clockHz = estimate.clockHz;
        cost.cycles += estimate.cycles;
        cost.sramBytes = std::max(cost.sramBytes, estimate.sramBytes);
        cost.flashBytes += estimate.flashBytes;
        for (const NodeEstimate& node : estimate.nodes)
            cost.nodes.push_back(rowFor(plan.graph, node));
    }
    if (plan.clockHz > 0) cost.clockHz = plan.clockHz;
    cost.cycles += cost.cpuCycles;
    cost.cpuOperators = cpuRows.size();
    return cost;
}

}  // namespace

std::optional<CostEstimate> costOf(const Plan& plan) {
    if (plan.target.empty()) return {};
    const Result<const Target*> target = findTarget(plan.target);
    if (!target || (*target)->speed.clockHz == 0) return {};
    if ((*target)->speed.vendorEstimates && plan.reports.size() < plan.partitions.size()) return {};
    return estimateFor(plan, **target);
}

double roughCycles(const Plan& plan, const Target& target) {
    return estimateFor(plan, target).cycles;
}

}  // namespace lowerdeck
