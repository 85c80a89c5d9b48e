#include <algorithm>

#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

bool isFilledWith(const Tensor* constant, float value) {
    return constant != nullptr && std::ranges::all_of(constant->elements<float>(),
                                                      [&](float each) { return each == value; });
}

/// The input that a binary operator passes on because the other is neutral.
std::optional<ValueId> besideNeutral(const Node& node, const Binary& op, const Rewriter& rewriter) {
    using Kind = Binary::Kind;
    const bool additive = op.kind == Kind::Add || op.kind == Kind::Sub;
    if (op.clamp.bounded() || (!additive && op.kind != Kind::Mul && op.kind != Kind::Div))
        return {};
    const auto neutral = [&](ValueId id) {
        return isFilledWith(rewriter.floatConstant(id), additive ? 0 : 1);
    };
    if (neutral(node.rhs())) return node.lhs();
    if ((op.kind == Kind::Add || op.kind == Kind::Mul) && neutral(node.lhs())) return node.rhs();
    return {};
}

/// The input that the node would return, provided that it has the result's shape.
std::optional<ValueId> candidate(const Node& node, const Rewriter& rewriter) {
    if (const auto* binary = node.as<Binary>()) return besideNeutral(node, *binary, rewriter);
    return node.has(OpTrait::IdentityIfSameShape) ? std::optional(node.input()) : std::nullopt;
}

}  // namespace

std::optional<ValueId> removeIdentities(const Node& node, Rewriter& rewriter) {
    const std::optional<ValueId> input = candidate(node, rewriter);
    return input && rewriter[*input].type == node.type ? input : std::nullopt;
}

}  // namespace lowerdeck
