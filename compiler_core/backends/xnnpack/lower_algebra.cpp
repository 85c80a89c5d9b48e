
#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {
namespace {

/// A product with ones, which is exact for whole numbers as a mean times the count is not.
Operand sumOfMiddle(XnnBuilder& xnn, Operand operand, const std::array<std::int64_t, 3>& extents) {
    const auto [outer, count, inner] = extents;
    if (inner > 1) operand = xnn.transpose(xnn.reshape(operand, {outer, count, inner}), {0, 2, 1});
    const Operands inputs{xnn.reshape(operand, {outer, 1, inner, count}), xnn.filled({1, count}, 1),
                          xnn.filled({1}, 0)};
    return fullyConnected(xnn, inputs, {outer, 1, inner, 1}, {});
}

/// Two weights a byte, the first in the low half, and each counted from -8.
Operand packedWeights(XnnBuilder& xnn, Value weights) {
    const Tensor levels = weights.constant.value();
    weights.constant = xnn.context.constants.derive(hashOf("nibbles", levels), [&] {
        const std::span<const std::int8_t> from = levels.elements<std::int8_t>();
        std::vector<std::uint8_t> pairs(from.size() / 2);
        for (std::size_t i = 0; i < pairs.size(); ++i)
            pairs[i] = static_cast<std::uint8_t>(from[2 * i] + 8 + 16 * (from[2 * i + 1] + 8));
        return Tensor::of({weights.shape[0], weights.shape[1] / 2}, std::move(pairs));
    });
    return xnn.push(std::move(weights));
}

Result<Operand> lowerLinear(const Linear& op, XnnBuilder& xnn) {
    LD_TRY(xnn.requireLayer());
    Operands inputs = xnn.inputs();
    if (xnn.context.precision == schemes::dynamicInt4)
        inputs[1] = packedWeights(xnn, xnn[inputs[1]]);
    if (xnn.context.precision.dynamic) {
        // Integers with no parameters of their own stand for dynamic ones. XNNPACK needs rows.
        Shape shape = xnn.shapeOf(inputs[0]);
        if (shape.size() == 1) shape.insert(shape.begin(), 1);
        inputs[0] = xnn.addAs({DType::Int8, shape}, Kind::XNNConvert,
                              {xnn.reshape(inputs[0], shape)}, {table<fb::Create_XNNNode1x1>()});
        shape.back() = xnn.result.shape.back();
        return fullyConnected(xnn, inputs, shape, op.clamp);
    }
    return fullyConnected(xnn, inputs, xnn.result.shape, op.clamp);
}

/// The layer that reads it quantizes, so that the two cannot end up in different partitions.
Result<Operand> lowerDynamicQuantize(const DynamicQuantize& /*op*/, XnnBuilder& xnn) {
    return xnn.input(0);
}

Result<Operand> lowerMatMul(const MatMul& /*op*/, XnnBuilder& xnn) {
    const auto batched = [&](Shape shape) {
        if (shape.size() == 2) shape.insert(shape.begin(), 1);
        return shape;
    };
    Operands inputs = xnn.inputs();
    // XNNPACK folds a transpose of the right operand into the product, and does not notice when the
    // left one is the same tensor. A pad by nothing makes it another.
    const auto sourceOf = [&](ValueId id) {
        return lookThrough(xnn.context.graph, id, OpTrait::Rearrangement);
    };
    if (sourceOf(xnn.context.node().lhs()) == sourceOf(xnn.context.node().rhs())) {
        const Shape shape = xnn.shapeOf(inputs[0]);
        inputs[0] = xnn.add(Kind::XNNStaticConstantPad, {inputs[0]}, shape, emptyPad(shape.size()));
    }
    for (Operand& input : inputs) input = xnn.reshape(input, batched(xnn.shapeOf(input)));
    return xnn.add(Kind::XNNBatchMatrixMultiply, inputs, batched(xnn.result.shape),
                   {table<fb::Create_XNNNode2x1, 2>()});
}

/// The mean of an [outer, count, inner] tensor along its middle, as [outer, 1, 1, inner].
Operand meanOfMiddle(XnnBuilder& xnn, Operand operand, const std::array<std::int64_t, 3>& extents) {
    constexpr std::uint32_t keepDimsFlag = 0x40;
    const auto [outer, count, inner] = extents;
    // XNNPACK's mean is not vectorized along its only dimension, but a product is.
    constexpr std::int64_t longestRow = 4096;
    if (inner == 1 && count <= longestRow && !xnn.quantized()) {
        const Operand sum = sumOfMiddle(xnn, operand, extents);
        return xnn.binary(Kind::XNNDiv, sum, xnn.filled({1, 1, 1, 1}, static_cast<float>(count)));
    }
    const Shape shape = xnn.shapeOf(operand);
    const bool isImage = shape.size() == 4 && shape[0] == outer && shape[3] == inner;
    return xnn.add(Kind::XNNGlobalAvgPooling2d,
                   {isImage ? operand : xnn.reshape(operand, {outer, count, 1, inner})},
                   {outer, 1, 1, inner}, {table<fb::Create_XNNNode1x1, 1, keepDimsFlag>()});
}

Result<Operand> lowerReduce(const Reduce& op, XnnBuilder& xnn) {
    Operand values = xnn.input(0);
    const auto [order, extents] =
        gatherAxes(xnn.shapeOf(values), reducedAxes(xnn.context, op.dims));
    if (!movesNothing(xnn.shapeOf(values), order)) values = xnn.transpose(values, order);
    switch (op.kind) {
        case Reduce::Kind::Max: return maxOfMiddle(xnn, values, extents);
        case Reduce::Kind::Min:
            return xnn.unary(Kind::XNNNegate,
                             maxOfMiddle(xnn, xnn.unary(Kind::XNNNegate, values), extents));
        case Reduce::Kind::Sum: return sumOfMiddle(xnn, values, extents);
        case Reduce::Kind::Mean: break;
    }
    return meanOfMiddle(xnn, values, extents);
}

Result<Operand> lowerSoftmax(const Softmax& op, XnnBuilder& xnn) {
    // XNNPACK normalizes only the innermost dimension.
    const Shape swap = swapWithLast(xnn.result.shape.size(), xnn.context.physicalDim(op.dim));
    return xnn.transpose(xnn.unary(Kind::XNNSoftmax, xnn.transpose(xnn.input(0), swap)), swap);
}

Result<Operand> lowerLayerNorm(const LayerNorm& op, XnnBuilder& xnn) {
    const std::int64_t count = elementCount(xnn.context.input(1).shape);
    const std::int64_t rows = elementCount(xnn.result.shape) / count;
    const auto row = [&](std::size_t index) {
        return xnn.reshape(xnn.input(index), {1, 1, 1, count});
    };
    const Operand values = xnn.reshape(xnn.input(0), {rows, 1, 1, count});
    const Operand centred =
        xnn.binary(Kind::XNNSubtract, values, meanOfMiddle(xnn, values, {rows, count, 1}));
    const Operand variance =
        meanOfMiddle(xnn, xnn.unary(Kind::XNNSquare, centred), {rows, count, 1});
    const Operand epsilon = xnn.filled({1, 1, 1, 1}, static_cast<float>(op.epsilon));
    const Operand gain =
        xnn.unary(Kind::XNNReciprocalSquareRoot, xnn.binary(Kind::XNNAdd, variance, epsilon));
    const Operand normal = xnn.binary(Kind::XNNMultiply, centred, gain);
    const Operand scaled = xnn.binary(Kind::XNNMultiply, normal, row(1));
    return xnn.binary(Kind::XNNAdd, scaled, row(2));
}

Traits reduceTraits(const Reduce& op) {
    if (op.kind != Reduce::Kind::Mean && op.kind != Reduce::Kind::Max)
        return {.layout = Layout::Uniform};
    return floatOrInt8(Layout::Uniform, rangeOfReduce(op));
}

Traits softmaxTraits(const Softmax& op, const Candidate& candidate) {
    return {.layout = layoutOfSoftmax(op, candidate.node)};
}

}  // namespace

Operand fullyConnected(XnnBuilder& xnn, Operands inputs, Shape shape, Interval clamp) {
    const Writer layer = table<fb::CreateXNNFullyConnected, 3>();
    if (xnn.context.precision != schemes::int8Weights)
        return xnn.add(Kind::XNNFullyConnected, std::move(inputs), std::move(shape),
                       {layer, clamp});
    // With float inputs, XNNPACK multiplies the bias by the weights' scales too.
    Shape row(shape.size(), 1);
    row.back() = shape.back();
    const Operand bias = xnn.reshape(std::exchange(inputs[2], xnn.filled({shape.back()}, 0)), row);
    const Operand product =
        xnn.add(Kind::XNNFullyConnected, std::move(inputs), std::move(shape), {layer});
    return xnn.binary(Kind::XNNAdd, product, bias, clamp);
}

Rows algebraRows() {
    return {
        {Traits{{schemes::fp32, schemes::a8w8, schemes::dynamicInt8, schemes::dynamicInt4,
                 schemes::int8Weights}},
         lowerLinear},
        {Traits{}, lowerDynamicQuantize},
        {Traits{}, lowerMatMul},
        {reduceTraits, lowerReduce},
        {softmaxTraits, lowerSoftmax},
        {Traits{}, lowerLayerNorm},
    };
}

}  // namespace lowerdeck::xnnpack
