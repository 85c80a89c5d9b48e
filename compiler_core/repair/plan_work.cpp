#include "compiler_core/repair/plan_work.h"

namespace lowerdeck {

namespace {

/// On a processor, moving an element through memory takes about as long as this many products.
constexpr double perElement = 8;

double slowdownOf(Execution how, const Target& target) {
    const QuantScheme precision = how.precision;
    if (!how.accelerated && target.speed.vendorEstimates) return 240;
    if (!how.accelerated) return target.microcontroller ? 60 : 12;
    if (precision.dynamic) return 1.2;
    if (!precision.isStatic()) return target.anyProcessor ? 2 : 3;
    return precision.activations == DType::Int8 ? 1 : 2 + (precision.weightBits > 8 ? 1 : 0);
}

}  // namespace

double effortOf(const Graph& graph, const Node& node) {
    if (node.isSource() || node.is<Reshape>()) return 0;
    return static_cast<double>(multiplyAccumulates(graph, node)) +
           perElement * static_cast<double>(elementCount(node.type.shape));
}

double effortOf(const Graph& graph) {
    double work = 1;
    for (const Node& node : graph.nodes) work += effortOf(graph, node);
    return work;
}

double workOf(const Graph& graph, const Node& node, Execution how, const Target& target) {
    if (how.accelerated && target.speed.vendorEstimates)
        return target.speed.npu.workOf(graph, node, how.precision.activations != DType::Int8);
    return effortOf(graph, node) * slowdownOf(how, target);
}

double workOfPass(const Shape& shape, const Target& target) {
    return (target.speed.vendorEstimates ? target.speed.npu.perElement : perElement) *
           static_cast<double>(elementCount(shape));
}

PlanCost costOfPlan(const Plan& plan, const Target& target) {
    const Graph& graph = plan.graph;
    PlanCost cost;
    double weights = 1;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Placement& placement = plan.placements[id];
        const Node& node = graph[id];
        const bool readsInt8 = !node.isSource() && !node.inputs.empty() &&
                               graph[node.input()].type.dtype == DType::Int8;
        const QuantScheme precision =
            node.has(OpTrait::Conversion) || (readsInt8 && placement.precision == schemes::a16w8)
                ? schemes::a8w8
                : placement.precision;
        // A conversion at the program's edge is there with any repair.
        const bool accelerated = placement.backend == target.accelerator() ||
                                 (target.speed.vendorEstimates && node.is<Convert>() &&
                                  (graph[node.input()].is<Input>() || isAmong(id, graph.outputs)));
        cost.work += workOf(graph, node, {precision, accelerated}, target);
        const double count = weightCount(graph, graph[id]);
        weights += count;
        cost.weightBytes += count * (placement.inHalf ? 2 : precision.weightBits / 8.0);
        if (precision.isFloat()) cost.floatShare += count;
    }
    cost.floatShare /= weights;
    return cost;
}

}  // namespace lowerdeck
