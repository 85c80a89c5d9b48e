#include "views/graph/operator_look.h"

#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

bool isDepthwise(const Graph& graph, const Node& node) {
    return node.has(OpTrait::Window) && node.hasWeights() && groupCount(node.op) > 1 &&
           graph[node.inputs[1]].type.shape[1] == 1;
}

QString pairText(Pair pair) {
    return shapeText({pair[0], pair[1]});
}

}  // namespace

Family familyOf(const Graph& graph, const Node& node) {
    using enum OpTrait;
    if (isDepthwise(graph, node)) return Family::Depthwise;
    if (node.has(Contraction)) return node.has(Window) ? Family::Convolution : Family::Matrix;
    if (node.has(Normalization) || node.is<Softmax>()) return Family::Normalization;
    if (node.has(Movement) || node.is<Resize>()) return Family::Movement;
    if (node.has(Window) || node.has(Reduction)) return Family::Pooling;
    if (node.is<Binary>()) return Family::Arithmetic;
    return node.has(Elementwise) ? Family::Activation : Family::Other;
}

QString markOf(Family family) {
    return std::array{"•", "C", "D", "M", "P", "N", "ƒ", "+", "↔"}.at(
        static_cast<std::size_t>(family));
}

QColor hueOf(Family family) {
    return theme().operators.at(static_cast<std::size_t>(family));
}

QString windowText(const Graph& graph, const Node& node, Length length) {
    return std::visit(
        [&](const auto& op) -> QString {
            if constexpr (requires { op.stride[1]; }) {
                QString words;
                if constexpr (requires { op.kernel; }) {
                    words = pairText(op.kernel);
                } else {
                    const Shape& weights = graph[node.inputs[1]].type.shape;
                    words = pairText({weights[2], weights[3]});
                }
                if (isDepthwise(graph, node)) words = Words::tr("depthwise %1").arg(words);
                if (op.stride == Pair{1, 1}) return words;
                const bool isSquare = op.stride[0] == op.stride[1];
                return (length == Length::Full ? Words::tr("%1, stride %2") : "%1 /%2")
                    .arg(words, isSquare ? QString::number(op.stride[0]) : pairText(op.stride));
            }
            return {};
        },
        node.op);
}

}  // namespace lowerdeck::views
