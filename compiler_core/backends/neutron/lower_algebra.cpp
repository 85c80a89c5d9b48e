
#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {
namespace {

/// Whether it is done as a product with ones. TFLite's own reductions keep their input's scale on
/// Neutron, which a sum would overflow and which is too coarse for a mean of signed values. Global
/// average pooling is the exception: the NPU has a kernel for it.
bool addsUp(const Reduce& op, const Node& node) {
    const bool pools = node.type.rank() == 4 && op.dims == Shape{2, 3};
    return op.kind == Reduce::Kind::Sum || (op.kind == Reduce::Kind::Mean && !pools);
}

/// The order that puts `axes` last, and keeps the others as they are.
Shape withLast(std::size_t rank, const Shape& axes) {
    Shape order = TensorType{.shape = Shape(rank)}.dimOrder();
    std::erase_if(order, [&](std::int64_t axis) { return isAmong(axis, axes); });
    appendRange(order, axes);
    return order;
}

Result<Operand> addUp(const Reduce& op, TfliteBuilder& npu, Operand values, const Shape& axes) {
    // Up to here a sum of 255 steps an element fits into 32 bits.
    constexpr std::int64_t maxTerms = std::int64_t{1} << 23;
    const Shape shape = npu.shapeOf(values);
    const std::int64_t terms = elementCount(permute(shape, axes));
    const std::int64_t rows = elementCount(shape) / terms;
    LD_TRY(requireAtMost("number of terms", terms, maxTerms));
    const float share = op.kind == Reduce::Kind::Mean ? 1 / static_cast<float>(terms) : 1;
    const float step = npu.qparamsOf(values).scale() * share;
    LD_TRY(npu.requireRescalable(step));
    const Operands inputs{
        npu.reshape(npu.transpose(values, withLast(shape.size(), axes)), {rows, terms}),
        npu.constant(Tensor::of({1, terms}, std::vector<std::int8_t>(terms, 1)),
                     Quantization{{share}}),
        npu.constant(Tensor::zeros(DType::Int32, {1}), Quantization{{step}})};
    return npu.add(Code::FULLY_CONNECTED, inputs, {rows, 1});
}

Result<Operand> lowerLinear(const Linear& op, TfliteBuilder& npu) {
    LD_TRY(npu.requireLayer());
    const LoweringContext& context = npu.context;
    const Shape& weights = context.input(1).shape;
    const std::int64_t rows = elementCount(context.result().shape) / weights[0];
    const auto perTensor = [&](std::size_t index) {
        return npu.constant(*context.constant(index),
                            Quantization{{context.input(index).quantization->scale()}});
    };
    const Operands inputs{npu.reshape(npu.storedInput(0), {rows, weights[1]}), perTensor(1),
                          perTensor(2)};
    return npu.addClamped(Code::FULLY_CONNECTED, inputs, {rows, weights[0]}, {}, op.clamp);
}

Result<Operand> lowerMatMul(const MatMul& /*op*/, TfliteBuilder& npu) {
    const auto batched = [](const Shape& shape) {
        return Shape{elementCount({shape.begin(), shape.end() - 2}), shape.end()[-2], shape.back()};
    };
    Operands inputs{npu.storedInput(0), npu.storedInput(1)};
    LD_TRY(
        npu.requireRescalable(npu.qparamsOf(inputs[0]).scale() * npu.qparamsOf(inputs[1]).scale()));
    for (Operand& input : inputs) input = npu.reshape(input, batched(npu.shapeOf(input)));
    return npu.add(Code::BATCH_MATMUL, inputs, batched(npu.result.shape));
}

Result<Operand> lowerReduce(const Reduce& op, TfliteBuilder& npu) {
    const Operand values = npu.input(0);
    const Shape axes = reducedAxes(npu.context, op.dims);
    if (addsUp(op, npu.context.node())) return addUp(op, npu, values, axes);
    Code code = Code::MEAN;
    if (op.kind == Reduce::Kind::Max) code = Code::REDUCE_MAX;
    if (op.kind == Reduce::Kind::Min) code = Code::REDUCE_MIN;
    return npu.apply(code, {values, npu.integers(axes)});
}

Result<Operand> lowerSoftmax(const Softmax& op, TfliteBuilder& npu) {
    const Operand values = npu.input(0);
    const Shape shape = npu.shapeOf(values);
    const std::int64_t axis = npu.context.physicalDim(op.dim);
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

Traits reduceTraits(const Reduce& op, const Candidate& candidate) {
    return int8(Layout::Uniform,
                addsUp(op, candidate.node) ? RangeRule::Own : RangeRule::KeepInput);
}

Traits softmaxTraits(const Softmax& op, const Candidate& candidate) {
    Traits traits = int8(layoutOfSoftmax(op, candidate.node));
    traits.fixedRange = Interval{0, 1};
    return traits;
}

}  // namespace

Rows algebraRows() {
    return {
        {Traits{.precisions = {schemes::a8w8}, .perChannel = false}, lowerLinear},
        {Traits{.precisions = {schemes::a8w8}, .symmetricInputs = true}, lowerMatMul},
        {reduceTraits, lowerReduce},
        {softmaxTraits, lowerSoftmax},
    };
}

}  // namespace lowerdeck::neutron
