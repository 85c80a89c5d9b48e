#include "compiler_core/quantize/sensitivity.h"

#include <algorithm>

namespace lowerdeck {
namespace {

bool isUnary(const Node& node, std::initializer_list<Unary::Kind> kinds) {
    const auto* op = node.as<Unary>();
    return op != nullptr && std::ranges::count(kinds, op->kind) > 0;
}

bool isBinary(const Node& node, Binary::Kind kind) {
    return node.is<Binary>() && node.as<Binary>()->kind == kind;
}

bool isGeneric(const Node& node, std::initializer_list<std::string_view> names) {
    const auto* op = node.as<Aten>();
    return op != nullptr &&
           std::ranges::count(names, std::string_view(op->op).substr(0, op->op.find('.'))) > 0;
}

/// What the node itself makes of an error in one of its inputs.
Sensitivity ownSensitivity(const Node& node, std::size_t input) {
    using enum Unary::Kind;
    if (isUnary(node, {Log, Rsqrt, Sqrt}) || (isBinary(node, Binary::Kind::Div) && input == 1) ||
        isGeneric(node, {"aten::log2", "aten::log10", "aten::logit", "aten::pow"})) {
        return Sensitivity::Pole;
    }
    const bool exponent =
        node.is<Softmax>() || isUnary(node, {Exp}) || isGeneric(node, {"aten::_log_softmax"});
    return exponent ? Sensitivity::Exponent : Sensitivity::None;
}

bool passesOn(const Node& node) {
    if (isBinary(node, Binary::Kind::Mul) && node.inputs[0] == node.inputs[1]) return false;
    return node
        .is<Binary, Unary, Clamp, Reduce, Reshape, Permute, Expand, Slice, Pad, Concat, Aten>();
}

/// A reciprocal spans so many magnitudes that the product with it must be formed in float too.
bool isReciprocal(const Graph& graph, ValueId id) {
    while (graph[id].is<Reshape, Permute, Expand>()) id = graph[id].inputs[0];
    const Node& node = graph[id];
    return isUnary(node, {Unary::Kind::Rsqrt}) ||
           (isBinary(node, Binary::Kind::Div) && graph[node.inputs[0]].is<Constant>());
}

}  // namespace

std::vector<Sensitivity> sensitivities(const Graph& graph) {
    std::vector<Sensitivity> found(graph.size());
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        const Sensitivity inherited = passesOn(node) ? found[id] : Sensitivity::None;
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const ValueId input = node.inputs[i];
            if (!graph[input].hasWeights())
                found[input] = std::max({found[input], inherited, ownSensitivity(node, i)});
            if (isBinary(node, Binary::Kind::Mul) && isReciprocal(graph, input))
                found[id] = Sensitivity::Pole;
        }
    }
    return found;
}

}  // namespace lowerdeck
