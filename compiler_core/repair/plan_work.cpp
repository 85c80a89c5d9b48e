#include "compiler_core/repair/plan_work.h"

namespace lowerdeck {

double effortOf(const Graph& graph, const Node& node) {
    if (node.isSource() || node.is<Reshape>()) return 0;
    // Moving an element through memory takes about as long as this many products.
    constexpr std::int64_t perElement = 8;
    return static_cast<double>(multiplyAccumulates(graph, node) +
                               perElement * elementCount(node.type.shape));
}

double effortOf(const Graph& graph) {
    double work = 1;
    for (const Node& node : graph.nodes) work += effortOf(graph, node);
    return work;
}

double slowdownOf(QuantScheme precision, bool accelerated, const Target& target) {
    // Behind an NPU there is a microcontroller, unless the target has a delegate for its processor.
    if (!accelerated) return target.backends.size() > 2 || target.anyProcessor ? 12 : 60;
    if (precision.dynamic) return 1.2;
    if (!precision.isStatic()) return target.anyProcessor ? 2 : 3;
    return precision.activations == DType::Int8 ? 1 : 2 + (precision.weightBits > 8 ? 1 : 0);
}

double weightCount(const Graph& graph, const Node& node) {
    if (!node.hasWeights() && !isEmbedding(graph, node)) return 0;
    return static_cast<double>(
        elementCount(graph[node.hasWeights() ? node.weights() : node.input()].type.shape));
}

PlanCost costOfPlan(const Plan& plan, const Target& target) {
    const Graph& graph = plan.graph;
    PlanCost cost;
    double weights = 1;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Placement& placement = plan.placements[id];
        const QuantScheme precision =
            graph[id].has(OpTrait::Conversion) ? schemes::a8w8 : placement.precision;
        cost.work += effortOf(graph, graph[id]) *
                     slowdownOf(precision, placement.backend == target.accelerator(), target);
        const double count = weightCount(graph, graph[id]);
        weights += count;
        cost.weightBytes += count * (placement.inHalf ? 2 : precision.weightBits / 8.0);
        if (precision.isFloat()) cost.floatShare += count;
    }
    cost.floatShare /= weights;
    return cost;
}

}  // namespace lowerdeck
