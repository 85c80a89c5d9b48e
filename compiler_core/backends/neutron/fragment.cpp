#include "compiler_core/backends/neutron/fragment.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck::neutron {
namespace {

Interval rangeOf(Activation activation) {
    switch (activation) {
        case Activation::RELU: return {.low = 0};
        case Activation::RELU6: return {0, 6};
        case Activation::RELU_N1_TO_1: return {-1, 1};
        case Activation::NONE: break;
    }
    return {};
}

}  // namespace

std::int64_t quantizeScalar(double value, const Quantization& qparams) {
    const double stored = std::nearbyint(value / qparams.scale()) + qparams.zeroPoint;
    return static_cast<std::int64_t>(std::clamp<double>(stored, quantMin, quantMax));
}

Activation activationFor(Interval clamp) {
    if (clamp.low == 0) return clamp.high == 6 ? Activation::RELU6 : Activation::RELU;
    return clamp == Interval{-1, 1} ? Activation::RELU_N1_TO_1 : Activation::NONE;
}

Result<void> requireAtMost(std::string_view what, std::int64_t value, std::int64_t max) {
    if (value <= max) return {};
    return fail("its {} is {}; Neutron allows up to {}", what, value, max);
}

Result<void> TfliteBuilder::requireRescalable(double step) const {
    // TFLite shifts a 32-bit sum left before it multiplies, and its hard swish allows no more.
    constexpr double limit = 128;
    const double ratio = step / resultQParams().scale();
    if (ratio < limit) return {};
    return fail("its result has steps {} times finer than what it computes from; the limit is {}",
                std::round(ratio), limit);
}

Result<void> TfliteBuilder::requireLayer() const {
    return requireRescalable(std::ranges::max(context.input(operands::bias).quantization->scales));
}

Operand TfliteBuilder::integers(const Shape& numbers, std::int64_t columns) {
    Shape shape{std::ssize(numbers) / columns};
    if (columns > 1) shape.push_back(columns);
    return constant(Tensor::of(shape, std::vector<std::int32_t>(numbers.begin(), numbers.end())));
}

Operand TfliteBuilder::scalar(std::int64_t stored, Quantization qparams, Operand like) {
    const Shape ones((*this)[like].shape.size(), 1);
    return constant(Tensor::of(ones, std::vector{static_cast<std::int8_t>(stored)}),
                    std::move(qparams));
}

Operand TfliteBuilder::addReshape(Operand operand, Value output) {
    return addAs(std::move(output), Code::RESHAPE, {operand});
}

Operand TfliteBuilder::addTranspose(Operand operand, const Shape& order, Value output) {
    return addAs(std::move(output), Code::TRANSPOSE, {operand}, {.order = order});
}

Operand TfliteBuilder::slice(Operand operand, const Shape& begin, const Shape& size) {
    if (size.empty() || size == (*this)[operand].shape) return operand;
    const Operands operands{operand, integers(begin), integers(size)};
    return addAs((*this)[operand].withShape(size), Code::SLICE, operands);
}

Operand TfliteBuilder::pad(Operand operand, const Shape& before, const Shape& after,
                           std::int64_t filler) {
    const Shape shape = zipped(shapeOf(operand), zipped(before, after, std::plus()), std::plus());
    if (shape == (*this)[operand].shape) return operand;
    const Value output = (*this)[operand].withShape(shape);
    Operands operands{operand, integers(interleaved(before, after), 2)};
    if (filler == output.quantization.value().zeroPoint) return addAs(output, Code::PAD, operands);
    operands.push_back(constant(Tensor::of({1}, std::vector{static_cast<std::int8_t>(filler)}),
                                output.quantization));
    return addAs(output, Code::PADV2, operands);
}

Result<Operand> TfliteBuilder::requantize(Operand operand) {
    const Quantization qparams = qparamsOf(operand);
    if (qparams == resultQParams()) return operand;
    LD_TRY(requireRescalable(qparams.scale()));
    // ExecuTorch never gives NXP's converter a QUANTIZE, but adding zero does the same.
    const Operands operands{operand, scalar(qparams.zeroPoint, qparams, operand)};
    return add(Code::ADD, operands, shapeOf(operand));
}

Operand TfliteBuilder::finishClamp(Operand operand, Interval clamp, Activation applied) {
    const Quantization qparams = qparamsOf(operand);
    const auto bound = [&](Code code, float wanted, float present) {
        const std::int64_t stored = quantizeScalar(wanted, qparams);
        if (stored == quantizeScalar(present, qparams)) return;
        const Operands operands{operand, scalar(stored, qparams, operand)};
        operand = addAs({DType::Int8, shapeOf(operand), qparams}, code, operands);
    };
    bound(Code::MAXIMUM, clamp.low, rangeOf(applied).low);
    bound(Code::MINIMUM, clamp.high, rangeOf(applied).high);
    return operand;
}

Operand TfliteBuilder::addClamped(Code code, Operands operands, Shape shape, Options options,
                                  Interval clamp) {
    const Activation activation = options.activation = activationFor(clamp);
    return finishClamp(add(code, std::move(operands), std::move(shape), std::move(options)), clamp,
                       activation);
}

}  // namespace lowerdeck::neutron
