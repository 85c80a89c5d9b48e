#include "compiler_core/backends/ethos_u/operators.h"

namespace lowerdeck::ethos_u {
namespace {

/// One transpose from the input's dim order, through a logical permutation, to the result's.
Value permuted(FragmentBuilder& tosa, const Shape& order) {
    const Value input = tosa.stored(0);
    if (order.empty()) return input;
    const Shape wanted = tosa.inMemoryOrder(order);
    if (tosa.content(input) != nullptr) return tosa.transpose(input, wanted);
    return tosa.transpose(input,
                          permute(inversePermutation(tosa.context.input(0).dimOrder()), wanted));
}

}  // namespace

Value lower(const Reshape& /*op*/, FragmentBuilder& tosa) {
    return tosa.reshape(tosa.stored(0), tosa.wanted().shape);
}

Value lower(const Permute& op, FragmentBuilder& tosa) {
    return permuted(tosa, op.order);
}

Value lower(const Reorder& /*op*/, FragmentBuilder& tosa) {
    return permuted(tosa, {0, 1, 2, 3});
}

Value lower(const Expand& /*op*/, FragmentBuilder& tosa) {
    const Value input = tosa.input(0);
    Shape multiples = tosa.wanted().shape;
    for (std::size_t axis = 0; axis < multiples.size(); ++axis)
        multiples[axis] /= input.shape[axis];
    return tosa.tile(input, multiples);
}

Value lower(const Slice& op, FragmentBuilder& tosa) {
    return tosa.slice(tosa.input(0), tosa.inMemoryOrder(op.begin), tosa.wanted().shape);
}

Value lower(const Pad& op, FragmentBuilder& tosa) {
    const Value input = tosa.input(0);
    return tosa.pad(input, tosa.inMemoryOrder(op.before), tosa.inMemoryOrder(op.after),
                    storedValue(input, op.value));
}

Value lower(const Concat& op, FragmentBuilder& tosa) {
    std::vector<Value> parts(tosa.context.node().inputs.size());
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = tosa.input(i);
    return tosa.concat(parts, tosa.axisOf(op.dim));
}

}  // namespace lowerdeck::ethos_u
