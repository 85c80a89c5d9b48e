#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {
namespace {

Operand concatenate(XnnBuilder& xnn, const Operands& parts, std::int64_t axis) {
    constexpr std::array kinds{Kind::XNNConcatenate2, Kind::XNNConcatenate3, Kind::XNNConcatenate4,
                               Kind::XNNConcatenate5};
    constexpr std::ptrdiff_t maxParts = kinds.size() + 1;
    if (parts.size() == 1) return parts[0];
    if (std::ssize(parts) > maxParts) {
        Operands groups;
        for (auto first = parts.begin(); first != parts.end();) {
            const auto last = first + std::min(maxParts, parts.end() - first);
            groups.push_back(concatenate(xnn, {first, last}, axis));
            first = last;
        }
        return concatenate(xnn, groups, axis);
    }
    Shape shape = xnn.result.shape;
    shape[axis] = 0;
    for (const Operand part : parts) shape[axis] += xnn.shapeOf(part)[axis];
    const auto write = [axis](FlatBufferBuilder& builder, auto in, std::uint32_t out) {
        const auto id = [&](std::size_t i) { return i < in.size() ? in[i] : ~std::uint32_t{0}; };
        return fb::Create_XNNCat(builder, axis, id(0), id(1), id(2), id(3), out, 0, id(4)).Union();
    };
    return xnn.add(kinds[parts.size() - 2], parts, shape, {write});
}

Result<Operand> lowerReshape(const Reshape& /*op*/, XnnBuilder& xnn) {
    return xnn.input(0);
}

Result<Operand> lowerPermute(const Permute& op, XnnBuilder& xnn) {
    return xnn.transpose(xnn.storedInput(0), storedPermutation(xnn.context, op.order));
}

Result<Operand> lowerReorder(const Reorder& /*op*/, XnnBuilder& xnn) {
    return xnn.transpose(xnn.storedInput(0), storedPermutation(xnn.context, {0, 1, 2, 3}));
}

Result<Operand> lowerExpand(const Expand& /*op*/, XnnBuilder& xnn) {
    const Operand input = xnn.input(0);
    const Shape repeats = zipped(xnn.result.shape, xnn[input].shape, std::divides());
    return xnn.binary(Kind::XNNMultiply, input, xnn.filled(repeats, 1));
}

Result<Operand> lowerSlice(const Slice& op, XnnBuilder& xnn) {
    return xnn.apply(Kind::XNNStaticSlice, {xnn.input(0)},
                     sliceAt(xnn.context.inMemoryOrder(op.begin), xnn.result.shape));
}

Result<Operand> lowerPad(const Pad& op, XnnBuilder& xnn) {
    return xnn.apply(Kind::XNNStaticConstantPad, {xnn.input(0)},
                     {table<fb::CreateXNNStaticConstantPad>(xnn.context.inMemoryOrder(op.before),
                                                            xnn.context.inMemoryOrder(op.after),
                                                            static_cast<float>(op.value))});
}

Result<Operand> lowerConcat(const Concat& op, XnnBuilder& xnn) {
    return concatenate(xnn, xnn.inputs(), xnn.context.physicalDim(op.dim));
}

Traits reshapeTraits(const Reshape& /*op*/, const Candidate& candidate) {
    return floatOrInt8(layoutOfReshape(candidate.graph, candidate.node), RangeRule::KeepInput);
}

}  // namespace

Rows movementRows() {
    return {
        {reshapeTraits, lowerReshape},
        {floatOrInt8(Layout::Free, RangeRule::KeepInput), lowerPermute},
        {floatOrInt8(Layout::Free, RangeRule::KeepInput), lowerReorder},
        {Traits{.layout = Layout::Uniform}, lowerExpand},
        {floatOrInt8(Layout::Uniform, RangeRule::KeepInput), lowerSlice},
        {[](const Pad& op) { return floatOrInt8(Layout::Uniform, rangeOfPad(op)); }, lowerPad},
        {floatOrInt8(Layout::Uniform, RangeRule::ImposeOnInputs), lowerConcat},
    };
}

}  // namespace lowerdeck::xnnpack
