#include <algorithm>

#include "compiler_core/backends/neutron/operators.h"
#include "compiler_core/backends/neutron/rescaling.h"

namespace lowerdeck::neutron {
namespace {

/// Whether it is done as a product with ones. TFLite's own reductions keep their input's grid on
/// Neutron, which a sum would overflow and which is too coarse for a mean of signed values. Global
/// average pooling is the exception: the NPU has a kernel for it.
bool addsUp(const Reduce& op, const Node& node) {
    const bool pools = node.type.rank() == 4 && op.dims == Shape{2, 3};
    return op.kind == Reduce::Kind::Sum || (op.kind == Reduce::Kind::Mean && !pools);
}

/// The order that puts `axes` last, and keeps the others as they are.
Shape withLast(std::size_t rank, const Shape& axes) {
    Shape order = TensorType{.shape = Shape(rank)}.dimOrder();
    std::erase_if(order, [&](std::int64_t axis) { return std::ranges::count(axes, axis) > 0; });
    order.insert(order.end(), axes.begin(), axes.end());
    return order;
}

Result<Operand> addUp(const Reduce& op, FragmentBuilder& npu, Operand values, const Shape& axes) {
    // Up to here a sum of 255 steps an element fits into 32 bits.
    constexpr std::int64_t maxTerms = std::int64_t{1} << 23;
    const Shape shape = npu.shapeOf(values);
    const std::int64_t terms = elementCount(permute(shape, axes));
    const std::int64_t rows = elementCount(shape) / terms;
    LD_TRY(requireAtMost("number of terms", terms, maxTerms));
    const float share = op.kind == Reduce::Kind::Mean ? 1 / static_cast<float>(terms) : 1;
    const float step = npu.qparamsOf(values).scale() * share;
    LD_TRY(requireRescalable(npu, step));
    const Operands inputs{
        npu.reshape(npu.transpose(values, withLast(shape.size(), axes)), {rows, terms}),
        npu.constant(Tensor::of({1, terms}, std::vector<std::int8_t>(terms, 1)),
                     Quantization{{share}}),
        npu.constant(Tensor::zeros(DType::Int32, {1}), Quantization{{step}})};
    return npu.add(Code::FULLY_CONNECTED, inputs, {rows, 1});
}

}  // namespace

Operand channelsOf(FragmentBuilder& npu, std::size_t input, const Tensor& values, std::int64_t axis,
                   std::int64_t first, std::int64_t count) {
    const auto scales = npu.context().input(input).quantization->scales.begin() + first;
    Shape shape = values.shape();
    const std::size_t channelBytes = values.bytes().size() / shape[axis];
    shape[axis] = count;
    return npu.constant({values.dtype(), std::move(shape),
                         values.bytes().slice(first * channelBytes, count * channelBytes)},
                        Quantization{{scales, scales + count}, 0, axis});
}

Result<void> requireLayer(const FragmentBuilder& npu) {
    return requireRescalable(npu, std::ranges::max(npu.context().input(2).quantization->scales));
}

Traits traits(const Linear& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    Traits needs = int8(Layout::Contiguous);
    needs.perChannel = false;
    return needs;
}

Result<Operand> lower(const Linear& op, FragmentBuilder& npu) {
    LD_TRY(requireLayer(npu));
    const LoweringContext& context = npu.context();
    const Shape& weights = context.input(1).shape;
    const std::int64_t rows = elementCount(context.result().shape) / weights[0];
    const auto perTensor = [&](std::size_t index) {
        return npu.constant(*context.graph.constant(context.node().inputs[index]),
                            Quantization{{context.input(index).quantization->scale()}});
    };
    const Operands inputs{npu.reshape(npu.input(0), {rows, weights[1]}), perTensor(1),
                          perTensor(2)};
    return addClamped(npu, Code::FULLY_CONNECTED, inputs, {rows, weights[0]}, {}, op.clamp);
}

Traits traits(const MatMul& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    Traits needs = int8(Layout::Contiguous);
    needs.symmetricInputs = true;
    return needs;
}

Result<Operand> lower(const MatMul& /*op*/, FragmentBuilder& npu) {
    const auto batched = [](const Shape& shape) {
        return Shape{elementCount({shape.begin(), shape.end() - 2}), shape.end()[-2], shape.back()};
    };
    Operands inputs{npu.input(0), npu.input(1)};
    LD_TRY(requireRescalable(npu,
                             npu.qparamsOf(inputs[0]).scale() * npu.qparamsOf(inputs[1]).scale()));
    for (Operand& input : inputs) input = npu.reshape(input, batched(npu.shapeOf(input)));
    return npu.add(Code::BATCH_MATMUL, inputs, batched(npu.resultShape()));
}

Traits traits(const Reduce& op, const Graph& /*graph*/, const Node& node) {
    return int8(Layout::Uniform, addsUp(op, node) ? RangeRule::Own : RangeRule::KeepInput);
}

Result<Operand> lower(const Reduce& op, FragmentBuilder& npu) {
    const Operand values = npu.inputLikeResult(0);
    Shape axes = op.dims;
    for (std::int64_t& axis : axes) axis = npu.context().physicalDim(axis);
    std::ranges::sort(axes);
    if (addsUp(op, npu.context().node())) return addUp(op, npu, values, axes);
    Code code = Code::MEAN;
    if (op.kind == Reduce::Kind::Max) code = Code::REDUCE_MAX;
    if (op.kind == Reduce::Kind::Min) code = Code::REDUCE_MIN;
    return npu.add(code, {values, npu.integers(axes)}, npu.resultShape());
}

Traits traits(const Softmax& op, const Graph& /*graph*/, const Node& node) {
    const bool overChannels = node.type.rank() == 4 && op.dim == 1;
    Traits needs = int8(overChannels ? Layout::ChannelsLast : Layout::Contiguous);
    needs.fixedRange = Interval{0, 1};
    return needs;
}

Result<Operand> lower(const Softmax& op, FragmentBuilder& npu) {
    const Operand values = npu.inputLikeResult(0);
    const Shape shape = npu.shapeOf(values);
    const std::int64_t axis = npu.context().physicalDim(op.dim);
    LD_TRY(requireAtMost("number of classes", shape[axis], 2040));
    LD_TRY(requireAtMost("number of rows", elementCount(shape) / shape[axis], 4096));
    LD_TRY(requireAtMost("number of elements", elementCount(shape), 524288));
    // TFLite holds differences with 26 bits after the point, and aborts if a step is finer.
    constexpr float finestStep = 0x1p-25F;
    if (const float step = npu.qparamsOf(values).scale(); step < finestStep)
        return fail("its input has steps of {}; softmax needs at least {}", step, finestStep);
    const Shape order = withLast(shape.size(), {axis});
    const Operand shares =
        npu.add(Code::SOFTMAX, {npu.transpose(values, order)}, permute(shape, order));
    return npu.transpose(shares, inversePermutation(order));
}

}  // namespace lowerdeck::neutron
