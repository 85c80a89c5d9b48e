#include "compiler_core/inspect/plan_cost.h"

#include <algorithm>
#include <set>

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

}  // namespace

std::optional<CostEstimate> costOf(const Plan& plan) {
    std::optional<CostEstimate> cost;
    std::set<ValueId> leftOut;
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
            leftOut.insert(kernel->node);
            continue;
        }
        const std::size_t partition = std::get<DelegateCall>(instruction.call).partition;
        const auto report = plan.reports.find(partition);
        if (report == plan.reports.end() || !report->second.estimate) {
            const ValueIds& nodes = plan.partitions[partition].nodes;
            leftOut.insert(nodes.begin(), nodes.end());
            continue;
        }
        const std::optional<Estimate>& estimate = report->second.estimate;
        if (!cost) cost = CostEstimate{.source = estimate->source, .clockHz = estimate->clockHz};
        cost->cycles += estimate->cycles;
        cost->sramBytes = std::max(cost->sramBytes, estimate->sramBytes);
        cost->flashBytes += estimate->flashBytes;
        for (const NodeEstimate& node : estimate->nodes)
            cost->nodes.push_back(rowFor(plan.graph, node));
    }
    if (cost) cost->cpuOperators = leftOut.size();
    return cost;
}

}  // namespace lowerdeck
