#include <algorithm>

#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

/// The shape that an operand needs before a reshape from `from` to `to`, so as to broadcast as
/// `operand` does after it. Only a scalar, or a reshape that adds or drops ones, allows that.
std::optional<Shape> beforeReshape(const Shape& operand, const Shape& from, const Shape& to) {
    Shape shape(from.size(), 1);
    if (elementCount(operand) == 1) return shape;
    // Trailing dimensions that the reshape leaves alone, as around a flattened linear layer.
    const std::ptrdiff_t maxShared = std::min(std::ssize(from), std::ssize(to));
    std::ptrdiff_t shared = 0;
    while (shared < maxShared && from.rbegin()[shared] == to.rbegin()[shared]) ++shared;
    if (elementCount({operand.end() - shared, operand.end()}) == elementCount(operand)) {
        std::copy_n(operand.rbegin(), shared, shape.rbegin());
        return shape;
    }
    std::size_t source = 0;
    for (std::size_t dim = 0; dim < to.size(); ++dim) {
        if (to[dim] == 1) continue;
        while (source < from.size() && from[source] == 1) ++source;
        if (source == from.size() || from[source] != to[dim]) return {};
        shape[source++] = operand[dim];
    }
    return shape;
}

/// The constant as it must be before `movement`.
std::optional<Tensor> movedBack(const Tensor& constant, const Node& movement, Rewriter& rewriter) {
    if (const auto* permute = movement.as<Permute>()) {
        return rewriter.constants().permuted(constant, inversePermutation(permute->order));
    }
    const std::optional<Shape> shape =
        beforeReshape(constant.shape(), rewriter[movement.input()].type.shape, movement.type.shape);
    return shape ? std::optional(constant.reshaped(*shape)) : std::nullopt;
}

bool sameMovement(const Node& left, const Node& right, const Rewriter& rewriter) {
    return right.has(OpTrait::Rearrangement) && hashOfOp(left.op) == hashOfOp(right.op) &&
           rewriter[left.input()].type.shape == rewriter[right.input()].type.shape;
}

}  // namespace

std::optional<ValueId> sinkMovements(const Node& node, Rewriter& rewriter) {
    if (!node.has(OpTrait::Elementwise) && !node.is<FakeQuantize>()) return {};
    const std::size_t side = node.is<Binary>() && rewriter[node.lhs()].is<Constant>() ? 1 : 0;
    const ValueId moved = node.inputs[side];
    if (!rewriter[moved].has(OpTrait::Rearrangement) || !rewriter.soleUse(moved) ||
        rewriter[moved].type.shape != node.type.shape) {
        return {};
    }
    Node movement = rewriter[moved];
    ValueIds inputs = node.inputs;
    inputs[side] = movement.input();
    if (node.is<Binary>()) {
        ValueId& other = inputs[1 - side];
        if (const Tensor* constant = rewriter.floatConstant(other)) {
            std::optional<Tensor> before = movedBack(*constant, movement, rewriter);
            if (!before) return {};
            other = rewriter.emit(std::move(*before));
        } else if (rewriter.soleUse(other) && sameMovement(movement, rewriter[other], rewriter) &&
                   rewriter.mayFuse(movement, rewriter[other])) {
            movement.origins = merged(movement.origins, rewriter[other].origins);
            other = rewriter[other].input();
        } else {
            return {};
        }
    }
    const ValueId computed = rewriter.emit(node.op, inputs);
    return rewriter.emit(movement.op, {computed}, movement.origins);
}

}  // namespace lowerdeck
