#include <algorithm>
#include <cmath>

#include "compiler_core/backends/api/function_table.h"
#include "compiler_core/backends/neutron/fragment.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck::neutron {
namespace {

/// One over each element of the constant divisor.
Result<Operand> reciprocals(TfliteBuilder& npu) {
    const LoweringContext& context = npu.context;
    const Tensor divisors =
        dequantizeValues(npu.context.constantInput(1, context.result().dimOrder()),
                         context.input(1).quantization.value());
    std::vector<float> values;
    Interval range{0, 0};
    Interval magnitudes{Interval{}.high, 0};
    for (const float divisor : divisors.elements<float>()) {
        const float value = values.emplace_back(1 / divisor);
        range = {std::min(range.low, value), std::max(range.high, value)};
        magnitudes = {std::min(magnitudes.low, std::abs(divisor)),
                      std::max(magnitudes.high, std::abs(divisor))};
    }
    // Both a divisor and its reciprocal are rounded, which must leave each about 2% at worst.
    constexpr float widestRatio = 8;
    if (magnitudes.low * widestRatio <= magnitudes.high) {
        return fail("its divisors reach from {} to {} in size, too far for int8", magnitudes.low,
                    magnitudes.high);
    }
    const Quantization qparams = chooseQParams(range, {}).parameters;
    return npu.constant(
        quantizeValues(Tensor::of(divisors.shape(), std::move(values)), DType::Int8, qparams),
        qparams);
}

/// A function that is steep near zero magnifies the rounding of a small input. `slope` is the
/// function's at `smallest`, the least input that the result's range allows for.
Result<void> requireFineInput(const TfliteBuilder& npu, const Quantization& input, double smallest,
                              double slope) {
    constexpr double maxSteps = 4;
    if (input.zeroPoint != quantMin) return fail("its input's range reaches below zero");
    if (slope * input.scale() / 2 <= maxSteps * npu.resultQParams().scale()) return {};
    return fail("its input has steps of {}, too coarse for values as small as {}", input.scale(),
                static_cast<float>(smallest));
}

double resultAt(const TfliteBuilder& npu, std::int64_t stored) {
    return static_cast<double>(stored - npu.resultQParams().zeroPoint) *
           npu.resultQParams().scale();
}

/// relu6(x + 3) / 6. The sum has six times the result's scale, so the product loses nothing.
Result<Operand> hardsigmoid(TfliteBuilder& npu, Operand input) {
    constexpr float top = 6;
    Value wider = npu.result;
    wider.quantization.value().scales[0] *= top;
    const auto constant = [&](float value) {
        return npu.scalar(quantMax, {{value / quantMax}}, input);
    };
    const Operand shifted =
        npu.addAs(wider, Code::ADD, {input, constant(top / 2)}, {.activation = Activation::RELU6});
    return npu.apply(Code::MUL, {shifted, constant(1 / top)});
}

bool isNative(Unary::Kind kind) {
    using enum Unary::Kind;
    return isAmong(
        kind, {Abs, Exp, Hardsigmoid, Hardswish, LeakyRelu, Log, Neg, Rsqrt, Sigmoid, Silu, Tanh});
}

/// A function that Neutron has no operator for, in straight pieces.
Result<Operand> fitted(TfliteBuilder& npu) {
    const Ramps ramps = LD_TRY(fitRamps(npu.context));
    const auto convolve = [&](Operand image, const Ramps::Layer& layer, Quantization qparams) {
        Quantization ofBias{layer.scales, 0, 0};
        for (float& scale : ofBias.scales) scale *= npu.qparamsOf(image).scale();
        Shape shape = ramps.image;
        shape.back() = layer.weights.shape()[0];
        const Operands inputs{image, npu.constant(layer.weights, Quantization{layer.scales, 0, 0}),
                              npu.constant(layer.bias, ofBias)};
        return npu.addAs({DType::Int8, shape, std::move(qparams)}, Code::CONV_2D, inputs);
    };
    const Operand input = npu.input(0);
    const Operand pieces = convolve(npu.reshape(input, ramps.image), ramps.spread, ramps.between);
    return convolve(pieces, ramps.sum, npu.resultQParams());
}

Traits binaryTraits(const Binary& op, const Candidate& candidate) {
    if (op.kind == Binary::Kind::Div && !candidate.graph[candidate.node.rhs()].is<Constant>())
        return refused();
    return int8(Layout::Uniform, rangeOfBinary(op));
}

Result<Operand> lowerBinary(const Binary& op, TfliteBuilder& npu) {
    using enum Binary::Kind;
    const LoweringContext& context = npu.context;
    if (op.kind == Div && context.constant(operands::rhs) == nullptr)
        return fail("Neutron divides only by constants");
    const Shape& whole = context.result().shape;
    if (context.input(0).shape != whole && context.input(1).shape != whole) {
        return fail("it broadcasts both {} and {}; Neutron broadcasts only one input",
                    context.input(0).shape, context.input(1).shape);
    }
    const Operand left = npu.input(0);
    const Operand right = op.kind == Div ? LD_TRY(reciprocals(npu)) : npu.input(1);
    const double leftStep = npu.qparamsOf(left).scale();
    const double rightStep = npu.qparamsOf(right).scale();
    const Shape& shape = npu.result.shape;
    const auto unfused = [&](Code code) {
        return npu.finishClamp(npu.apply(code, {left, right}), op.clamp);
    };
    switch (op.kind) {
        case Add:
        case Sub:
            LD_TRY(npu.requireRescalable(std::max(leftStep, rightStep)));
            return npu.addClamped(op.kind == Add ? Code::ADD : Code::SUB, {left, right}, shape, {},
                                  op.clamp);
        case Mul:
        case Div:
            LD_TRY(npu.requireRescalable(leftStep * rightStep));
            return npu.addClamped(Code::MUL, {left, right}, shape, {}, op.clamp);
        case Minimum: return unfused(Code::MINIMUM);
        case Maximum: return unfused(Code::MAXIMUM);
        case PRelu: break;
    }
    if (context.input(0).shape != whole)
        return fail("its slopes, {}, are larger than its input", context.input(1).shape);
    LD_TRY(requireAtMost("number of dimensions", std::ssize(shape), 4));
    LD_TRY(npu.requireRescalable(std::max(leftStep, leftStep * rightStep)));
    return unfused(Code::PRELU);
}

Traits unaryTraits(const Unary& op) {
    Traits needs = int8(Layout::Uniform);
    if (op.kind == Unary::Kind::Sigmoid) needs.fixedRange = Interval{0, 1};
    if (op.kind == Unary::Kind::Tanh) needs.fixedRange = Interval{-1, 1};
    return needs;
}

Result<Operand> lowerUnary(const Unary& op, TfliteBuilder& npu) {
    using enum Unary::Kind;
    if (!isNative(op.kind)) return fitted(npu);
    const Operand input = npu.input(0);
    const Quantization qparams = npu.qparamsOf(input);
    const auto apply = [&](Code code) {
        return npu.apply(code, {input}, {.alpha = static_cast<float>(op.alpha)});
    };
    switch (op.kind) {
        case Sigmoid: return apply(Code::LOGISTIC);
        case Tanh: return apply(Code::TANH);
        case Exp: return apply(Code::EXP);
        case Log: {
            const double smallest = std::exp(resultAt(npu, quantMin));
            LD_TRY(requireFineInput(npu, qparams, smallest, 1 / smallest));
            return apply(Code::LOG);
        }
        case Rsqrt: {
            const double largest = resultAt(npu, quantMax);
            LD_TRY(requireFineInput(npu, qparams, std::pow(largest, -2), std::pow(largest, 3) / 2));
            return apply(Code::RSQRT);
        }
        default: break;
    }
    LD_TRY(npu.requireRescalable(qparams.scale() * std::max(1.0, std::abs(op.alpha))));
    switch (op.kind) {
        case Abs: return apply(Code::ABS);
        case Hardswish: return apply(Code::HARD_SWISH);
        case LeakyRelu: return apply(Code::LEAKY_RELU);
        case Hardsigmoid: return hardsigmoid(npu, input);
        case Neg:
            return npu.apply(Code::SUB, {npu.scalar(qparams.zeroPoint, qparams, input), input});
        default: break;
    }
    const Value gate{DType::Int8, npu.result.shape, fixedQParams({0, 1}, DType::Int8).parameters};
    return npu.apply(Code::MUL, {input, npu.addAs(gate, Code::LOGISTIC, {input})});
}

Result<Operand> lowerFunction(const Function& /*op*/, TfliteBuilder& npu) {
    using enum Unary::Kind;
    const std::optional<Unary> own =
        unaryLike(npu.context, {Abs, Exp, Hardswish, Hardsigmoid, Silu});
    return own ? lowerUnary(*own, npu) : fitted(npu);
}

Result<Operand> lowerClamp(const Clamp& op, TfliteBuilder& npu) {
    const Operand input = npu.input(0);
    const Activation activation = activationFor(op.clamp);
    const Quantization qparams = npu.qparamsOf(input);
    const bool enforced =
        qparams == npu.resultQParams() && quantizeScalar(op.clamp.low, qparams) == quantMin;
    if (activation == Activation::NONE || enforced)
        return npu.finishClamp(LD_TRY(npu.requantize(input)), op.clamp);
    LD_TRY(npu.requireRescalable(qparams.scale()));
    Code code = Code::RELU;
    if (activation == Activation::RELU6) code = Code::RELU6;
    if (activation == Activation::RELU_N1_TO_1) code = Code::RELU_N1_TO_1;
    return npu.finishClamp(npu.apply(code, {input}), op.clamp, activation);
}

Result<Operand> lowerConvert(const Convert& /*op*/, TfliteBuilder& npu) {
    return npu.requantize(npu.input(0));
}

}  // namespace

Rows elementwiseRows() {
    return {
        {binaryTraits, lowerBinary},
        {unaryTraits, lowerUnary},
        {int8(Layout::Uniform), lowerFunction},
        {int8(Layout::Uniform), lowerClamp},
        {int8(Layout::Uniform), lowerConvert},
    };
}

}  // namespace lowerdeck::neutron
