#include "compiler_core/backends/api/speed.h"

#include <algorithm>

namespace lowerdeck {

double Roofline::workOf(const Graph& graph, const Node& node, bool isWide) const {
    if (node.isSource() || node.is<Reshape>()) return 0;
    const double pass =
        perElement * static_cast<double>(elementCount(
                         node.is<Reduce>() ? graph[node.input()].type.shape : node.type.shape));
    // An 8-bit table joins the layer before.
    if (node.is<Unary, Function>()) return isWide ? 2 * pass : 0;
    const bool isDepthwise = node.is<Conv2d>() && graph[node.weights()].type.shape[1] == 1;
    const double products =
        static_cast<double>(multiplyAccumulates(graph, node)) * (isDepthwise ? perDepthwise : 1);
    const double streamed = node.hasWeights() ? weightCount(graph, node) : 0;
    const double width = isWide ? 2 : 1;
    return std::max({pass, width * products, width * width * perWeight * streamed});
}

double weightCount(const Graph& graph, const Node& node) {
    if (!node.hasWeights() && !isEmbedding(graph, node)) return 0;
    return static_cast<double>(
        elementCount(graph[node.hasWeights() ? node.weights() : node.input()].type.shape));
}

}  // namespace lowerdeck
