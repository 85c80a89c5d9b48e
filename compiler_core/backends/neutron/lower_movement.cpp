#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {
namespace {

Result<Operand> lowerReshape(const Reshape& /*op*/, TfliteBuilder& npu) {
    const TensorType& from = npu.context.input(0);
    const TensorType& to = npu.context.result();
    const bool onlyRegroupsPixels = from.order == DimOrder::ChannelsLast &&
                                    to.order == DimOrder::ChannelsLast &&
                                    from.shape[0] == to.shape[0] && from.shape[1] == to.shape[1];
    if (onlyRegroupsPixels) return npu.storedInput(0);
    const Operand contiguous =
        npu.transpose(npu.storedInput(0), inversePermutation(from.dimOrder()));
    if (to.order == DimOrder::Contiguous) return contiguous;
    return npu.transpose(npu.reshape(contiguous, to.shape), to.dimOrder());
}

Result<Operand> lowerPermute(const Permute& op, TfliteBuilder& npu) {
    return npu.transpose(npu.storedInput(0), storedPermutation(npu.context, op.order));
}

Result<Operand> lowerReorder(const Reorder& /*op*/, TfliteBuilder& npu) {
    return npu.transpose(npu.storedInput(0), storedPermutation(npu.context, {0, 1, 2, 3}));
}

Result<Operand> lowerExpand(const Expand& /*op*/, TfliteBuilder& npu) {
    constexpr std::int64_t maxCopies = 64;
    const Shape result = npu.result.shape;
    Operand value = npu.input(0);
    Shape shape = npu.shapeOf(value);
    for (std::int64_t axis = std::ssize(shape); axis-- > 0;) {
        if (shape[axis] == result[axis]) continue;
        if (result[axis] > maxCopies) {
            return fail("it makes {} copies, which Neutron would concatenate; the limit is {}",
                        result[axis], maxCopies);
        }
        shape[axis] = result[axis];
        value = npu.add(Code::CONCATENATION, Operands(result[axis], value), shape, {.axis = axis});
    }
    return value;
}

Result<Operand> lowerSlice(const Slice& op, TfliteBuilder& npu) {
    return npu.slice(npu.input(0), npu.context.inMemoryOrder(op.begin),
                     npu.context.inMemoryOrder(op.size));
}

Result<Operand> lowerPad(const Pad& op, TfliteBuilder& npu) {
    return npu.pad(npu.input(0), npu.context.inMemoryOrder(op.before),
                   npu.context.inMemoryOrder(op.after),
                   quantizeScalar(op.value, npu.resultQParams()));
}

Result<Operand> lowerConcat(const Concat& op, TfliteBuilder& npu) {
    return npu.apply(Code::CONCATENATION, npu.inputs(), {.axis = npu.context.physicalDim(op.dim)});
}

Result<Operand> lowerReflection(const Aten& op, TfliteBuilder& npu) {
    const auto& amounts = std::get<Shape>(op.arguments.at(1));  // the innermost dimension first
    const std::size_t rank = npu.context.result().shape.size();
    Shape before(rank);
    Shape after(rank);
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (amounts[i] < 0) return fail("it crops by {}; Neutron only reflects", -amounts[i]);
        (i % 2 == 0 ? before : after).at(rank - 1 - i / 2) = amounts[i];
    }
    const Shape margins =
        interleaved(npu.context.inMemoryOrder(before), npu.context.inMemoryOrder(after));
    return npu.apply(Code::MIRROR_PAD, {npu.input(0), npu.integers(margins, 2)});
}

}  // namespace

Rows movementRows() {
    const Traits anyOrder = int8(Layout::Free, RangeRule::KeepInput);
    const Traits sameOrder = int8(Layout::Uniform, RangeRule::KeepInput);
    return {
        {anyOrder, lowerReshape},
        {anyOrder, lowerPermute},
        {anyOrder, lowerReorder},
        {sameOrder, lowerExpand},
        {sameOrder, lowerSlice},
        {[](const Pad& op) { return int8(Layout::Uniform, rangeOfPad(op)); }, lowerPad},
        {int8(Layout::Uniform, RangeRule::ImposeOnInputs), lowerConcat},
        {sameOrder, lowerReflection, "aten::reflection_pad1d"},
        {sameOrder, lowerReflection, "aten::reflection_pad2d"},
        {sameOrder, lowerReflection, "aten::reflection_pad3d"},
    };
}

}  // namespace lowerdeck::neutron
