#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {

Dialect::Options emptyPad(std::size_t rank) {
    return {table<fb::CreateXNNStaticConstantPad>(Shape(rank), Shape(rank), 0.0F)};
}

Dialect::Options reshapeTo(const Shape& shape) {
    return {table<fb::CreateXNNStaticReshape>(shape.size(), shape)};
}

Dialect::Options sliceAt(const Shape& begin, const Shape& size) {
    return {.write = table<fb::CreateXNNStaticSlice>(size.size(), begin, size), .begin = begin};
}

Result<void> XnnBuilder::requireScaleRatio(double scale, double lowest, double limit) const {
    // XNNPACK computes the ratio in float; keep clear of the ends.
    constexpr double margin = 1.0001;
    const double ratio = scale / result.quantization.value().scale();
    if (ratio >= lowest * margin && ratio * margin < limit) return {};
    return fail("its input and output scales differ by a factor of {}; XNNPACK allows {} to {}",
                static_cast<float>(ratio), lowest, limit);
}

Result<void> XnnBuilder::requireLayer() const {
    if (context.constant(operands::weights) == nullptr ||
        context.constant(operands::bias) == nullptr)
        return fail("its weights or bias are computed; XNNPACK needs them constant");
    if (!quantized()) return {};
    const Quantization& products = context.input(operands::bias).quantization.value();
    return requireScaleRatio(std::ranges::max(products.scales), 0, maxRequantization);
}

Operand XnnBuilder::filled(const Shape& shape, float value) {
    return constant(Tensor::of(shape, std::vector(elementCount(shape), value)));
}

Operand XnnBuilder::unary(Kind kind, Operand operand, Interval clamp) {
    return add(kind, {operand}, shapeOf(operand), {table<fb::Create_XNNNode1x1>(), clamp});
}

Operand XnnBuilder::binary(Kind kind, Operand left, Operand right, Interval clamp) {
    return add(kind, {left, right}, *broadcast((*this)[left].shape, (*this)[right].shape),
               {table<fb::Create_XNNNode2x1, 2>(), clamp});
}

Operand XnnBuilder::addReshape(Operand operand, Value output) {
    Dialect::Options options = reshapeTo(output.shape);
    return addAs(std::move(output), Kind::XNNStaticReshape, {operand}, std::move(options));
}

Operand XnnBuilder::addTranspose(Operand operand, const Shape& order, Value output) {
    return addAs(std::move(output), Kind::XNNStaticTranspose, {operand},
                 {table<fb::CreateXNNStaticTranspose>(order.size(), order)});
}

}  // namespace lowerdeck::xnnpack
