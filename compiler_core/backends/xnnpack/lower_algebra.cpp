#include <algorithm>

#include "compiler_core/backends/xnnpack/operators.h"

namespace lowerdeck::xnnpack {
namespace {

constexpr double largestRequantization = 256;

/// The physical order that brings `dims` together, and the extents before, of and after them.
struct Gathering {
    Shape order;
    std::array<std::int64_t, 3> extents{1, 1, 1};
};

Gathering gather(const Shape& shape, const Shape& dims) {
    const auto reduced = [&](std::int64_t dim) { return std::ranges::count(dims, dim) > 0; };
    const std::int64_t last = std::ranges::max(dims);
    const auto part = [&](std::int64_t dim) {
        if (reduced(dim)) return 1;
        return dim < last ? 0 : 2;
    };
    Gathering gathering{TensorType{.shape = shape}.dimOrder()};
    std::ranges::stable_sort(gathering.order, {}, part);
    for (const std::int64_t dim : gathering.order) gathering.extents[part(dim)] *= shape[dim];
    return gathering;
}

Operand fullyConnected(FragmentBuilder& xnn, Operands inputs, Shape shape, Interval clamp) {
    const auto write = [](Builder& builder, auto in, std::uint32_t out) {
        return fb::CreateXNNFullyConnected(builder, in[0], in[1], in[2], out).Union();
    };
    return xnn.add(Kind::XNNFullyConnected, std::move(inputs), std::move(shape), write, clamp);
}

/// A product with ones, which is exact for whole numbers as a mean times the count is not.
Operand sumOfMiddle(FragmentBuilder& xnn, Operand operand,
                    const std::array<std::int64_t, 3>& extents) {
    const auto [outer, count, inner] = extents;
    if (inner > 1) operand = xnn.transpose(xnn.reshape(operand, {outer, count, inner}), {0, 2, 1});
    const Operands inputs{xnn.reshape(operand, {outer, 1, inner, count}), xnn.filled({1, count}, 1),
                          xnn.filled({1}, 0)};
    return fullyConnected(xnn, inputs, {outer, 1, inner, 1}, {});
}

/// The value that this one only rearranges.
ValueId beforeMovements(const Graph& graph, ValueId id) {
    while (graph[id].is<Reshape, Permute, Reorder>()) id = graph[id].inputs[0];
    return id;
}

}  // namespace

Result<void> requireScaleRatio(double ratio, double lowest, double limit) {
    // XNNPACK computes the ratio in float; keep clear of the ends.
    constexpr double margin = 1.0001;
    if (ratio >= lowest * margin && ratio * margin < limit) return {};
    return fail("its input and output scales differ by a factor of {}; XNNPACK allows {} to {}",
                static_cast<float>(ratio), lowest, limit);
}

Result<void> requireLayer(const FragmentBuilder& xnn) {
    const LoweringContext& context = xnn.context();
    const ValueIds& inputs = context.node().inputs;
    if (!context.graph[inputs[1]].is<Constant>() || !context.graph[inputs[2]].is<Constant>()) {
        return fail("its weights or bias are computed; XNNPACK needs them constant");
    }
    if (!xnn.quantized()) return {};
    const float largest = std::ranges::max(context.input(2).quantization.value().scales);
    return requireScaleRatio(largest / context.result().quantization.value().scale(), 0,
                             largestRequantization);
}

Traits traits(const Linear& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Contiguous);
}

Result<Operand> lower(const Linear& op, FragmentBuilder& xnn) {
    LD_TRY(requireLayer(xnn));
    return fullyConnected(xnn, {xnn.input(0), xnn.input(1), xnn.input(2)}, xnn.resultShape(),
                          op.clamp);
}

Traits traits(const MatMul& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return {};
}

Result<Operand> lower(const MatMul& /*op*/, FragmentBuilder& xnn) {
    const auto batched = [&](Shape shape) {
        if (shape.size() == 2) shape.insert(shape.begin(), 1);
        return shape;
    };
    Operands inputs{xnn.input(0), xnn.input(1)};
    // XNNPACK folds a transpose of the right operand into the product, and does not notice when the
    // left one is the same tensor. A pad by nothing makes it another.
    const LoweringContext& context = xnn.context();
    const ValueIds& sources = context.node().inputs;
    if (beforeMovements(context.graph, sources[0]) == beforeMovements(context.graph, sources[1])) {
        const Shape shape = xnn.typeOf(inputs[0]).shape;
        const Shape none(shape.size());
        inputs[0] = xnn.add(Kind::XNNStaticConstantPad, {inputs[0]}, shape, padding(none, none, 0));
    }
    for (Operand& input : inputs) input = xnn.reshape(input, batched(xnn.typeOf(input).shape));
    return xnn.add(Kind::XNNBatchMatrixMultiply, inputs, batched(xnn.resultShape()),
                   [](Builder& builder, auto in, std::uint32_t out) {
                       return fb::Create_XNNNode2x1(builder, in[0], in[1], out).Union();
                   });
}

Operand meanOfMiddle(FragmentBuilder& xnn, Operand operand,
                     const std::array<std::int64_t, 3>& extents) {
    constexpr std::uint32_t keepDimsFlag = 0x40;
    const auto [outer, count, inner] = extents;
    // XNNPACK's mean is not vectorized along its only dimension, but a product is.
    constexpr std::int64_t longestRow = 4096;
    if (inner == 1 && count <= longestRow && !xnn.quantized()) {
        const Operand sum = sumOfMiddle(xnn, operand, extents);
        return xnn.binary(Kind::XNNDiv, sum, xnn.filled({1, 1, 1, 1}, static_cast<float>(count)));
    }
    const Shape shape = xnn.typeOf(operand).shape;
    const bool isImage = shape.size() == 4 && shape[0] == outer && shape[3] == inner;
    return xnn.add(Kind::XNNGlobalAvgPooling2d,
                   {isImage ? operand : xnn.reshape(operand, {outer, count, 1, inner})},
                   {outer, 1, 1, inner}, [](Builder& builder, auto in, std::uint32_t out) {
                       return fb::Create_XNNNode1x1(builder, in[0], out, keepDimsFlag).Union();
                   });
}

Traits traits(const Reduce& op, const Graph& /*graph*/, const Node& /*node*/) {
    if (op.kind == Reduce::Kind::Mean) return floatOrInt8(Layout::Uniform);
    if (op.kind == Reduce::Kind::Max) return floatOrInt8(Layout::Uniform, RangeRule::KeepInput);
    return {.layout = Layout::Uniform};
}

Result<Operand> lower(const Reduce& op, FragmentBuilder& xnn) {
    Shape dims = op.dims;
    for (std::int64_t& dim : dims) dim = xnn.context().physicalDim(dim);
    Operand values = xnn.input(0);
    const auto [order, extents] = gather(xnn.typeOf(values).shape, dims);
    if (!movesNothing(xnn.typeOf(values).shape, order)) values = xnn.transpose(values, order);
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

Traits traits(const Softmax& op, const Graph& /*graph*/, const Node& node) {
    return {.layout =
                op.dim == 1 && node.type.rank() == 4 ? Layout::ChannelsLast : Layout::Contiguous};
}

Result<Operand> lower(const Softmax& op, FragmentBuilder& xnn) {
    // XNNPACK normalizes only the innermost dimension.
    Shape swap = xnn.context().result().logical().dimOrder();
    std::swap(swap[xnn.context().physicalDim(op.dim)], swap.back());
    return xnn.transpose(xnn.unary(Kind::XNNSoftmax, xnn.transpose(xnn.input(0), swap)), swap);
}

Traits traits(const LayerNorm& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return {};
}

Result<Operand> lower(const LayerNorm& op, FragmentBuilder& xnn) {
    const std::int64_t count = elementCount(xnn.context().input(1).shape);
    const std::int64_t rows = elementCount(xnn.resultShape()) / count;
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

}  // namespace lowerdeck::xnnpack
