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
Amplification ownAmplification(const Node& node, std::size_t input, Amplification ifSingular) {
    if (node.has(OpTrait::Singular) && input + 1 == node.inputs.size()) return ifSingular;
    if (isGeneric(node, {"aten::log2", "aten::log10", "aten::logit", "aten::pow"}))
        return Amplification::Pole;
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
std::optional<ValueId> reciprocalAt(const Graph& graph, ValueId id) {
    while (graph[id].has(OpTrait::View) && !graph[id].is<Slice>()) id = graph[id].input();
    const Node& node = graph[id];
    const auto* unary = node.as<Unary>();
    const auto* function = node.as<Function>();
    const bool inverts =
        (unary != nullptr && unary->kind == Unary::Kind::Rsqrt) ||
        (isBinary(node, Binary::Kind::Div) && graph[node.lhs()].is<Constant>()) ||
        (function != nullptr && function->singular &&
         isAmong<std::string>(function->steps.back().op, {"aten::rsqrt", "aten::div.Tensor"}));
    return inverts ? std::optional(id) : std::nullopt;
}

}  // namespace

std::vector<Amplification> errorAmplifications(const Graph& graph,
                                               std::span<const Amplification> ofSingular) {
    std::vector<Amplification> found(ofSingular.begin(), ofSingular.end());
    found.resize(graph.size());
    const auto ifSingular = [&](ValueId id) {
        return ofSingular.empty() ? Amplification::Pole : ofSingular[id];
    };
    std::vector<Amplification> ofResult(graph.size());
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        const Amplification inherited = passesOn(node) ? ofResult[id] : Amplification::None;
        found[id] = std::max(found[id], ofResult[id]);
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const ValueId input = node.inputs[i];
            if (!graph[input].hasWeights())
                ofResult[input] = std::max(
                    {ofResult[input], inherited, ownAmplification(node, i, ifSingular(id))});
            if (!isBinary(node, Binary::Kind::Mul)) continue;
            if (const std::optional<ValueId> reciprocal = reciprocalAt(graph, input))
                found[id] = std::max(found[id], ifSingular(*reciprocal));
        }
    }
    return found;
}

}  // namespace lowerdeck
