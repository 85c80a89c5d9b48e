#include "compiler_core/compress/part_costs.h"

#include "compiler_core/inspect/plan_cost.h"

namespace lowerdeck {
namespace {

PartCosts timeCosts(const Graph& graph, const Plan& plan, const Target& target) {
    // A processor takes about as long to requantize and store an element as for so many products.
    constexpr double productsPerElement = 16;
    const std::optional<CostEstimate> estimate = costOf(plan);
    const Roofline& npu = target.speed.npu;
    const bool onNpu = estimate && !plan.partitions.empty();
    const double perProduct = onNpu ? 1 / npu.macsPerCycle : 1;
    std::map<Hash, double> cycles;
    for (const NodeCost& row : estimate ? estimate->nodes : std::vector<NodeCost>())
        cycles[plan.graph[row.node].key] += row.cycles;

    PartCosts costs{.perElement = perProduct * productsPerElement};
    for (const Node& node : graph.nodes) {
        const double products = perProduct * static_cast<double>(multiplyAccumulates(graph, node));
        const double elements =
            node.isSource() ? 0 : static_cast<double>(elementCount(node.type.shape));
        const double time = estimate ? cycles[node.key] : products + costs.perElement * elements;
        costs.nodes.push_back(time);
        costs.sparse.push_back(target.skipsSparseWeights ? std::min(products, time) / 2 : 0);
    }
    return costs;
}

}  // namespace

PartCosts partCostsOf(const Graph& graph, const Plan& plan, const Target& target,
                      Objective objective) {
    if (objective == Objective::Latency) return timeCosts(graph, plan, target);
    const auto elementsOf = [](const Node& node) {
        return node.isSource() ? 0 : static_cast<double>(elementCount(node.type.shape));
    };
    const double largest = std::ranges::max(transformed<double>(graph.nodes, elementsOf));
    PartCosts costs{.sparse = std::vector<double>(graph.size()),
                    .perElement = objective == Objective::Flash ? 0 : HUGE_VAL};
    for (const Node& node : graph.nodes) {
        // Only the largest tensors make the peak.
        const double ram = elementsOf(node) * std::pow(elementsOf(node) / largest, 2);
        costs.nodes.push_back(objective == Objective::Flash ? weightCount(graph, node) : ram);
    }
    return costs;
}

}  // namespace lowerdeck
