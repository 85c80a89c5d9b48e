#include "compiler_core/repair/plan_work.h"

namespace lowerdeck {

namespace {

/// On a processor, moving an element through memory takes about as long as this many products.
constexpr double perElement = 8;

double slowdownOf(Execution how, const Target& target) {
    const QuantScheme precision = how.precision;
    // Behind an NPU there is a microcontroller, unless the target has a delegate for its processor.
    if (!how.accelerated && target.limits) return 240;
    if (!how.accelerated) return target.backends.size() > 2 || target.anyProcessor ? 12 : 60;
    if (precision.dynamic) return 1.2;
    if (!precision.isStatic()) return target.anyProcessor ? 2 : 3;
    return precision.activations == DType::Int8 ? 1 : 2 + (precision.weightBits > 8 ? 1 : 0);
}

/// The slowest of the NPU's units sets the pace.
double workWithin(const NpuLimits& limits, const Graph& graph, const Node& node, bool isWide) {
    if (node.isSource() || node.is<Reshape>()) return 0;
    const double pass = limits.perElement *
                        static_cast<double>(elementCount(
                            node.is<Reduce>() ? graph[node.input()].type.shape : node.type.shape));
    if (node.is<Unary>()) return isWide ? 2 * pass : 0;  // an 8-bit table joins the layer before
    const bool isDepthwise = node.is<Conv2d>() && graph[node.weights()].type.shape[1] == 1;
    const double products = static_cast<double>(multiplyAccumulates(graph, node)) *
                            (isDepthwise ? limits.perDepthwise : 1);
    const double width = isWide ? 2 : 1;
    return std::max(
        {pass, width * products, width * width * limits.perWeight * weightCount(graph, node)});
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
    if (how.accelerated && target.limits)
        return workWithin(*target.limits, graph, node, how.precision.activations != DType::Int8);
    return effortOf(graph, node) * slowdownOf(how, target);
}

double workOfPass(const Shape& shape, const Target& target) {
    return (target.limits ? target.limits->perElement : perElement) *
           static_cast<double>(elementCount(shape));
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
        const Node& node = graph[id];
        const bool readsInt8 = !node.isSource() && !node.inputs.empty() &&
                               graph[node.input()].type.dtype == DType::Int8;
        const QuantScheme precision =
            node.has(OpTrait::Conversion) || (readsInt8 && placement.precision == schemes::a16w8)
                ? schemes::a8w8
                : placement.precision;
        // A conversion at the program's edge is there with any repair.
        const bool accelerated = placement.backend == target.accelerator() ||
                                 (target.limits && node.is<Convert>() &&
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
