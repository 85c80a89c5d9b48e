#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/neutron/operators.h"
#include "compiler_core/backends/neutron/rescaling.h"

namespace lowerdeck::neutron {
namespace {

/// A number for each logical dimension of the result, in the order of its memory.
Shape asStored(const FragmentBuilder& npu, const Shape& numbers) {
    return permute(numbers, npu.context().result().dimOrder());
}

bool isReflection(const Aten& op) {
    return op.op == "aten::reflection_pad1d" || op.op == "aten::reflection_pad2d" ||
           op.op == "aten::reflection_pad3d";
}

}  // namespace

Traits traits(const Reshape& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Reshape& /*op*/, FragmentBuilder& npu) {
    const TensorType& from = npu.context().input(0);
    const TensorType& to = npu.context().result();
    const bool onlyRegroupsPixels = from.order == DimOrder::ChannelsLast &&
                                    to.order == DimOrder::ChannelsLast &&
                                    from.shape[0] == to.shape[0] && from.shape[1] == to.shape[1];
    if (onlyRegroupsPixels) return npu.input(0);
    const Operand contiguous = npu.transpose(npu.input(0), inversePermutation(from.dimOrder()));
    if (to.order == DimOrder::Contiguous) return contiguous;
    return npu.transpose(npu.reshape(contiguous, to.shape), to.dimOrder());
}

Traits traits(const Permute& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Permute& op, FragmentBuilder& npu) {
    return npu.transpose(npu.input(0), storedPermutation(npu.context(), op.order));
}

Traits traits(const Reorder& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Reorder& /*op*/, FragmentBuilder& npu) {
    return npu.transpose(npu.input(0), storedPermutation(npu.context(), {0, 1, 2, 3}));
}

Traits traits(const Expand& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform, RangeRule::KeepInput);
}

Result<Operand> lower(const Expand& /*op*/, FragmentBuilder& npu) {
    constexpr std::int64_t maxCopies = 64;
    const Shape result = npu.resultShape();
    Operand value = npu.inputLikeResult(0);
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

Traits traits(const Slice& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform, RangeRule::KeepInput);
}

Result<Operand> lower(const Slice& op, FragmentBuilder& npu) {
    return npu.slice(npu.inputLikeResult(0), asStored(npu, op.begin), asStored(npu, op.size));
}

Traits traits(const Pad& op, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform, rangeOfPad(op));
}

Result<Operand> lower(const Pad& op, FragmentBuilder& npu) {
    return npu.pad(npu.inputLikeResult(0), asStored(npu, op.before), asStored(npu, op.after),
                   levelOf(op.value, npu.resultGrid()));
}

Traits traits(const Concat& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform, RangeRule::ImposeOnInputs);
}

Result<Operand> lower(const Concat& op, FragmentBuilder& npu) {
    Operands parts;
    for (std::size_t i = 0; i < npu.context().node().inputs.size(); ++i)
        parts.push_back(npu.inputLikeResult(i));
    return npu.add(Code::CONCATENATION, parts, npu.resultShape(),
                   {.axis = npu.context().physicalDim(op.dim)});
}

Traits traits(const Aten& op, const Graph& /*graph*/, const Node& /*node*/) {
    return isReflection(op) ? int8(Layout::Uniform, RangeRule::KeepInput) : refused();
}

Result<Operand> lower(const Aten& op, FragmentBuilder& npu) {
    if (!isReflection(op)) {
        const LoweringContext& context = npu.context();
        for (const ValueId input : context.node().inputs) {
            const DType dtype = context.graph[input].type.dtype;
            if (dtype != DType::Float32)
                return fail("Neutron has no operator for {} on {}", op.op, dtype);
        }
        return fail("Neutron has no operator for {} with these arguments", op.op);
    }
    const auto& amounts = std::get<Shape>(op.arguments.at(1));  // the innermost dimension first
    const std::size_t rank = npu.context().result().shape.size();
    Shape before(rank);
    Shape after(rank);
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (amounts[i] < 0) return fail("it crops by {}; Neutron only reflects", -amounts[i]);
        (i % 2 == 0 ? before : after).at(rank - 1 - i / 2) = amounts[i];
    }
    const Operands inputs{npu.inputLikeResult(0),
                          npu.margins(asStored(npu, before), asStored(npu, after))};
    return npu.add(Code::MIRROR_PAD, inputs, npu.resultShape());
}

}  // namespace lowerdeck::neutron
