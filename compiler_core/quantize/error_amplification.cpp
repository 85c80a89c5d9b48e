#include "compiler_core/quantize/error_amplification.h"

#include <algorithm>

namespace lowerdeck {
namespace {

bool isBinary(const Node& node, Binary::Kind kind) {
    return node.is<Binary>() && node.as<Binary>()->kind == kind;
}

bool isGeneric(const Node& node, std::initializer_list<std::string_view> names) {
    const auto* op = node.as<Aten>();
    return op != nullptr && isAmong(std::string_view(op->op).substr(0, op->op.find('.')), names);
}

/// What the node itself makes of an error in one of its inputs.
Amplification ownAmplification(const Node& node, std::size_t input) {
    if ((node.has(OpTrait::Singular) && input + 1 == node.inputs.size()) ||
        isGeneric(node, {"aten::log2", "aten::log10", "aten::logit", "aten::pow"})) {
        return Amplification::Pole;
    }
    const bool exponent = node.has(OpTrait::Exponential) || isGeneric(node, {"aten::_log_softmax"});
    return exponent ? Amplification::Exponent : Amplification::None;
}

/// Whether an error in its inputs reaches its users much as it was.
bool passesOn(const Node& node) {
    if (isBinary(node, Binary::Kind::Mul) && node.lhs() == node.rhs()) return false;
    return node.has(OpTrait::Elementwise | OpTrait::Movement | OpTrait::Reduction) ||
           node.is<Aten>();
}

/// A reciprocal spans so many magnitudes that the product with it must be formed in float too.
bool isReciprocal(const Graph& graph, ValueId id) {
    while (graph[id].has(OpTrait::View) && !graph[id].is<Slice>()) id = graph[id].input();
    const Node& node = graph[id];
    const auto* unary = node.as<Unary>();
    return (unary != nullptr && unary->kind == Unary::Kind::Rsqrt) ||
           (isBinary(node, Binary::Kind::Div) && graph[node.lhs()].is<Constant>());
}

}  // namespace

std::vector<Amplification> errorAmplifications(const Graph& graph) {
    std::vector<Amplification> found(graph.size());
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        const Amplification inherited = passesOn(node) ? found[id] : Amplification::None;
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const ValueId input = node.inputs[i];
            if (!graph[input].hasWeights())
                found[input] = std::max({found[input], inherited, ownAmplification(node, i)});
            if (isBinary(node, Binary::Kind::Mul) && isReciprocal(graph, input))
                found[id] = Amplification::Pole;
        }
    }
    return found;
}

}  // namespace lowerdeck
