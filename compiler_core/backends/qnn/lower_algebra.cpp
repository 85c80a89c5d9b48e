
#include "compiler_core/backends/qnn/fragment.h"
#include "compiler_core/backends/qnn/options.h"

namespace lowerdeck::qnn {
namespace {

Result<void> require16BitProducts(const HtpBuilder& htp) {
    const Chip& chip = chipOf(htp.context.recipe);
    if (!htp.is16Bit() || chip.has16BitWeights()) return {};
    return fail("it multiplies two 16-bit tensors, which needs HTP V73; {} has V{}", chip.name,
                chip.architecture);
}

/// Applies an operator that works along the innermost dimension only to a logical one.
Operand alongDim(HtpBuilder& htp, std::string_view type, std::int64_t dim) {
    Shape shape = atLeastVector(htp.context.result().physicalShape());
    std::int64_t axis = htp.context.physicalDim(dim);
    if (shape.size() > maxDimensions) {
        shape = around(shape, axis);
        axis = 1;
    }
    const Shape swap = swapWithLast(shape.size(), axis);
    const Shape swapped = permute(shape, swap);
    const Operand values = htp.transposeAs(htp.input(0), shape, swap);
    return htp.transposeAs(htp.add(type, {values}, swapped, {count("axis", std::ssize(shape) - 1)}),
                           swapped, swap);
}

Traits linearTraits(const Linear& /*op*/, const Candidate& candidate) {
    Traits traits = anyPrecision(Layout::Contiguous);
    traits.perChannel = isOn(candidate.recipe, "per_channel_linear");
    return traits;
}

Result<Operand> lowerLinear(const Linear& op, HtpBuilder& htp) {
    const Shape& matrix = htp.context.input(1).shape;
    const std::int64_t rows = elementCount(htp.result.shape) / matrix[0];
    if (htp.context.precision.groupSize > 0) {
        // With weights in blocks, FullyConnected is wrong for many shapes, and Conv2d is right.
        const Operands inputs{htp.reshape(htp.input(0), {1, 1, rows, matrix[1]}),
                              htp.blockWeights(), htp.bias()};
        const Parameters pointwise{list("stride", {1, 1}), table("pad_amount", {0, 0, 0, 0}, 2)};
        return htp.clampIfNeeded(htp.add("Conv2d", inputs, {1, 1, rows, matrix[0]}, pointwise),
                                 op.clamp);
    }
    const Operands inputs{htp.reshape(htp.input(0), {rows, matrix[1]}), htp.weights({0, 1}),
                          htp.bias()};
    return htp.clampIfNeeded(htp.add("FullyConnected", inputs, {rows, matrix[0]}), op.clamp);
}

Traits matMulTraits(const MatMul& /*op*/, const Candidate& candidate) {
    Traits traits = anyPrecision(Layout::Contiguous);
    traits.symmetricInputs = wants16Bit(candidate);
    return traits;
}

Result<Operand> lowerMatMul(const MatMul& /*op*/, HtpBuilder& htp) {
    LD_TRY(require16BitProducts(htp));
    return htp.apply("MatMul", htp.inputs());
}

Result<Operand> lowerReduce(const Reduce& op, HtpBuilder& htp) {
    static constexpr std::array types{"ReduceMean", "ReduceSum", "ReduceMax", "ReduceMin"};
    const std::string_view type = types.at(static_cast<std::size_t>(op.kind));
    const Shape shape = htp.context.inMemoryOrder(htp.context.input(0).shape);
    Shape axes = reducedAxes(htp.context, op.dims);
    if (axes.empty()) axes = {0};  // a scalar is stored as a vector
    if (shape.size() < maxDimensions || (shape.size() == maxDimensions && axes[0] > 0))
        return htp.apply(type, {htp.input(0)}, {list("axes", axes), flag("keep_dims", true)});

    // The HTP is unreliable along a batch, so the reduced dimensions become the width of one image.
    const auto [order, extents] = gatherAxes(shape, axes);
    const auto [outer, terms, inner] = extents;
    Operand values = htp.input(0);
    if (!movesNothing(shape, order)) values = htp.transposeAs(values, shape, order);
    return htp.add(type, {htp.reshape(values, {1, outer, terms, inner})}, {1, outer, 1, inner},
                   {list("axes", {2}), flag("keep_dims", true)});
}

Result<Operand> lowerSoftmax(const Softmax& op, HtpBuilder& htp) {
    return alongDim(htp, "Softmax", op.dim);
}

Result<Operand> lowerLayerNorm(const LayerNorm& op, HtpBuilder& htp) {
    LD_TRY(require16BitProducts(htp));
    const std::int64_t width = elementCount(htp.context.input(1).shape);
    Shape shape = htp.result.shape;
    if (shape.back() != width) shape = {1, elementCount(shape) / width, width};
    const Operands inputs{htp.reshape(htp.input(0), shape), htp.reshape(htp.input(1), {width}),
                          htp.reshape(htp.input(2), {width})};
    return htp.add("LayerNorm", inputs, shape,
                   {real("epsilon", op.epsilon), list("axes", {std::ssize(shape) - 1})});
}

Result<Operand> lowerNormalize(const Normalize& op, HtpBuilder& htp) {
    LD_TRY(require16BitProducts(htp));
    const Shape shape = htp.context.result().shape;
    const auto [order, extents] = gatherAxes(shape, op.dims);
    const auto [outer, length, inner] = extents;
    const Shape swap{0, 2, 1};
    const Shape rows{1, outer * inner, length};
    Operand values =
        htp.transposeAs(htp.transposeAs(htp.input(0), shape, order), {outer, length, inner}, swap);
    const Operands inputs{htp.reshape(values, rows),
                          htp.scalar(static_cast<float>(op.gain), {length}),
                          htp.scalar(0, {length})};
    values = htp.add(op.centred ? "LayerNorm" : "RmsNorm", inputs, rows,
                     {real("epsilon", op.epsilon), list("axes", {2})});
    return htp.transposeAs(htp.transposeAs(values, {outer, inner, length}, swap),
                           permute(shape, order), inversePermutation(order));
}

Result<Operand> lowerLogSoftmax(const Aten& op, HtpBuilder& htp) {
    return alongDim(htp, "LogSoftmax", dimArgument(op, 1, htp.context.result()));
}

Traits softmaxTraits(const Softmax& op, const Candidate& candidate) {
    return anyPrecision(layoutOfSoftmax(op, candidate.node));
}

}  // namespace

Rows algebraRows() {
    return {
        {linearTraits, lowerLinear},
        {matMulTraits, lowerMatMul},
        {[](const Reduce& op) { return anyPrecision(Layout::Uniform, rangeOfReduce(op)); },
         lowerReduce},
        {softmaxTraits, lowerSoftmax},
        {anyPrecision(Layout::Contiguous), lowerLayerNorm},
        {anyPrecision(Layout::Contiguous), lowerNormalize},
        {Traits{}, lowerLogSoftmax, "aten::_log_softmax"},
    };
}

}  // namespace lowerdeck::qnn
