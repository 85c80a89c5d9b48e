#include <algorithm>

#include "compiler_core/backends/qnn/operators.h"
#include "compiler_core/backends/qnn/options.h"

namespace lowerdeck::qnn {
namespace {

Result<void> requireWordProducts(const FragmentBuilder& htp) {
    const Chip& chip = htp.chip();
    if (!htp.is16Bit() || chip.has16BitWeights()) return {};
    return fail("it multiplies two 16-bit tensors, which needs HTP V73; {} has V{}", chip.name,
                chip.architecture);
}

}  // namespace

Operand weightsOf(FragmentBuilder& htp, const Shape& order) {
    const LoweringContext& context = htp.context();
    const Tensor* weights = context.graph.constant(context.node().inputs[1]);
    if (weights == nullptr || !htp.quantized()) return htp.inputInOrder(1, order);
    const bool asTheyAre = std::ranges::is_sorted(order);
    return htp.coefficients(1, asTheyAre ? *weights : context.constants.permuted(*weights, order),
                            inversePermutation(order)[0]);
}

Operand biasOf(FragmentBuilder& htp) {
    const Tensor* bias = htp.context().graph.constant(htp.context().node().inputs[2]);
    return bias != nullptr ? htp.coefficients(2, *bias, 0) : htp.input(2);
}

Operand alongDim(FragmentBuilder& htp, std::string_view type, std::int64_t dim) {
    Shape shape = htp.context().result().physicalShape();
    std::int64_t axis = shape.empty() ? 0 : htp.context().physicalDim(dim);
    if (shape.empty()) shape = {1};
    if (shape.size() > maxDimensions) {
        shape = around(shape, axis);
        axis = 1;
    }
    Shape swap = TensorType{.shape = shape}.dimOrder();
    std::swap(swap[axis], swap.back());
    const Shape swapped = permute(shape, swap);
    const Operand values = htp.transpose(htp.input(0), shape, swap);
    return htp.transpose(htp.add(type, {values}, swapped, {count("axis", std::ssize(shape) - 1)}),
                         swapped, swap);
}

Traits traits(const Linear& /*op*/, const Candidate& candidate) {
    Traits traits = anyPrecision(Layout::Contiguous);
    traits.perChannel = isOn(candidate.recipe, "per_channel_linear");
    return traits;
}

Result<Operand> lower(const Linear& op, FragmentBuilder& htp) {
    const Shape& matrix = htp.context().input(1).shape;
    const std::int64_t rows = elementCount(htp.result().shape) / matrix[0];
    const Operands inputs{htp.reshape(htp.input(0), {rows, matrix[1]}), weightsOf(htp, {0, 1}),
                          biasOf(htp)};
    return htp.clampIfNeeded(htp.add("FullyConnected", inputs, {rows, matrix[0]}), op.clamp);
}

Traits traits(const MatMul& /*op*/, const Candidate& candidate) {
    Traits traits = anyPrecision(Layout::Contiguous);
    traits.symmetricInputs = candidate.wants16Bit();
    return traits;
}

Result<Operand> lower(const MatMul& /*op*/, FragmentBuilder& htp) {
    LD_TRY(requireWordProducts(htp));
    return htp.add("MatMul", {htp.input(0), htp.input(1)}, htp.result().shape);
}

Traits traits(const Reduce& op, const Candidate& /*candidate*/) {
    const bool picks = op.kind == Reduce::Kind::Max || op.kind == Reduce::Kind::Min;
    return anyPrecision(Layout::Uniform, picks ? RangeRule::KeepInput : RangeRule::Own);
}

Result<Operand> lower(const Reduce& op, FragmentBuilder& htp) {
    static constexpr std::array types{"ReduceMean", "ReduceSum", "ReduceMax", "ReduceMin"};
    const std::string_view type = types.at(static_cast<std::size_t>(op.kind));
    const Shape shape = permute(htp.context().input(0).shape, htp.context().result().dimOrder());
    Shape axes = op.dims;
    for (std::int64_t& axis : axes) axis = htp.context().physicalDim(axis);
    std::ranges::sort(axes);
    if (axes.empty()) axes = {0};  // a scalar is held as a vector
    if (shape.size() < maxDimensions || (shape.size() == maxDimensions && axes[0] > 0))
        return htp.add(type, {htp.input(0)}, htp.result().shape,
                       {list("axes", axes), flag("keep_dims", true)});

    // The HTP is unreliable along a batch, so the reduced dimensions become the width of one image.
    const auto part = [&](std::int64_t dim) {
        if (std::ranges::count(axes, dim) > 0) return 2;
        return dim < axes.back() ? 1 : 3;
    };
    Shape order = TensorType{.shape = shape}.dimOrder();
    std::ranges::stable_sort(order, {}, part);
    Shape image{1, 1, 1, 1};
    for (const std::int64_t dim : order) image[part(dim)] *= shape[dim];
    Operand values = htp.input(0);
    if (!movesNothing(shape, order)) values = htp.transpose(values, shape, order);
    return htp.add(type, {htp.reshape(values, image)}, {1, image[1], 1, image[3]},
                   {list("axes", {2}), flag("keep_dims", true)});
}

Traits traits(const Softmax& op, const Candidate& candidate) {
    const bool overChannels = op.dim == 1 && candidate.node.type.rank() == 4;
    return anyPrecision(overChannels ? Layout::ChannelsLast : Layout::Contiguous);
}

Result<Operand> lower(const Softmax& op, FragmentBuilder& htp) {
    return alongDim(htp, "Softmax", op.dim);
}

Traits traits(const LayerNorm& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Contiguous);
}

Result<Operand> lower(const LayerNorm& op, FragmentBuilder& htp) {
    LD_TRY(requireWordProducts(htp));
    const std::int64_t width = elementCount(htp.context().input(1).shape);
    Shape shape = htp.result().shape;
    if (shape.back() != width) shape = {1, elementCount(shape) / width, width};
    const Operands inputs{htp.reshape(htp.input(0), shape), htp.reshape(htp.input(1), {width}),
                          htp.reshape(htp.input(2), {width})};
    return htp.add("LayerNorm", inputs, shape,
                   {real("epsilon", op.epsilon), list("axes", {std::ssize(shape) - 1})});
}

}  // namespace lowerdeck::qnn
