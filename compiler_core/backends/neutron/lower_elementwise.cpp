#include <algorithm>
#include <cmath>

#include "compiler_core/backends/neutron/operators.h"
#include "compiler_core/backends/neutron/rescaling.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck::neutron {
namespace {

using Function = Unary::Kind;

bool hasConstantDivisor(const Graph& graph, const Node& node) {
    return graph[node.inputs[1]].is<Constant>();
}

/// One over each element of the constant divisor.
Result<Operand> reciprocals(FragmentBuilder& npu) {
    const LoweringContext& context = npu.context();
    const Tensor divisors =
        dequantizeValues(npu.context().constantInput(1, context.result().dimOrder()),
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
    const Quantization grid = chooseQParams(range, {}).parameters;
    return npu.constant(
        quantizeValues(Tensor::of(divisors.shape(), std::move(values)), DType::Int8, grid), grid);
}

/// A function that is steep near zero magnifies the rounding of a small input. `slope` is the
/// function's at `smallest`, the least input that the result's range allows for.
Result<void> requireFineInput(const FragmentBuilder& npu, const Quantization& input,
                              double smallest, double slope) {
    constexpr double maxSteps = 4;
    if (input.zeroPoint != quantMin) return fail("its input's range reaches below zero");
    if (slope * input.scale() / 2 <= maxSteps * npu.resultGrid().scale()) return {};
    return fail("its input has steps of {}, too coarse for values as small as {}", input.scale(),
                static_cast<float>(smallest));
}

double resultAt(const FragmentBuilder& npu, std::int64_t level) {
    return static_cast<double>(level - npu.resultGrid().zeroPoint) * npu.resultGrid().scale();
}

/// relu6(x + 3) / 6. The sum lies on the result's grid times six, so the product loses nothing.
Result<Operand> hardsigmoid(FragmentBuilder& npu, Operand input) {
    constexpr float top = 6;
    Quantization wider = npu.resultGrid();
    wider.scales[0] *= top;
    const auto constant = [&](float value) {
        return npu.scalar(quantMax, {{value / quantMax}}, input);
    };
    const Operand shifted = npu.add(Code::ADD, {input, constant(top / 2)}, npu.resultShape(),
                                    {.activation = Activation::RELU6}, wider);
    return npu.add(Code::MUL, {shifted, constant(1 / top)}, npu.resultShape());
}

bool isLowered(Function kind) {
    using enum Unary::Kind;
    constexpr std::array kinds{Abs, Exp,   Hardsigmoid, Hardswish, LeakyRelu, Log,
                               Neg, Rsqrt, Sigmoid,     Silu,      Tanh};
    return std::ranges::count(kinds, kind) > 0;
}

}  // namespace

Traits traits(const Binary& op, const Graph& graph, const Node& node) {
    using enum Binary::Kind;
    if (op.kind == Div && !hasConstantDivisor(graph, node)) return refused();
    // An input that is cut to the result's range gives the same minimum or maximum.
    const bool selects = op.kind == Minimum || op.kind == Maximum;
    return int8(Layout::Uniform, selects ? RangeRule::ImposeOnInputs : RangeRule::Own);
}

Result<Operand> lower(const Binary& op, FragmentBuilder& npu) {
    using enum Binary::Kind;
    const LoweringContext& context = npu.context();
    if (op.kind == Div && !hasConstantDivisor(context.graph, context.node()))
        return fail("Neutron divides only by constants");
    const Shape& whole = context.result().shape;
    if (context.input(0).shape != whole && context.input(1).shape != whole) {
        return fail("it broadcasts both {} and {}; Neutron broadcasts only one input",
                    context.input(0).shape, context.input(1).shape);
    }
    const Operand left = npu.inputLikeResult(0);
    const Operand right = op.kind == Div ? LD_TRY(reciprocals(npu)) : npu.inputLikeResult(1);
    const double leftStep = npu.qparamsOf(left).scale();
    const double rightStep = npu.qparamsOf(right).scale();
    const Shape shape = npu.resultShape();
    const auto unfused = [&](Code code) {
        return finishClamp(npu, npu.add(code, {left, right}, shape), op.clamp, Activation::NONE);
    };
    switch (op.kind) {
        case Add:
        case Sub:
            LD_TRY(requireRescalable(npu, std::max(leftStep, rightStep)));
            return addClamped(npu, op.kind == Add ? Code::ADD : Code::SUB, {left, right}, shape, {},
                              op.clamp);
        case Mul:
        case Div:
            LD_TRY(requireRescalable(npu, leftStep * rightStep));
            return addClamped(npu, Code::MUL, {left, right}, shape, {}, op.clamp);
        case Minimum: return unfused(Code::MINIMUM);
        case Maximum: return unfused(Code::MAXIMUM);
        case PRelu: break;
    }
    if (context.input(0).shape != whole)
        return fail("its slopes, {}, are larger than its input", context.input(1).shape);
    LD_TRY(requireAtMost("number of dimensions", std::ssize(shape), 4));
    LD_TRY(requireRescalable(npu, std::max(leftStep, leftStep * rightStep)));
    return unfused(Code::PRELU);
}

Traits traits(const Unary& op, const Graph& /*graph*/, const Node& /*node*/) {
    if (!isLowered(op.kind)) return refused();
    Traits needs = int8(Layout::Uniform);
    if (op.kind == Function::Sigmoid) needs.fixedRange = Interval{0, 1};
    if (op.kind == Function::Tanh) needs.fixedRange = Interval{-1, 1};
    return needs;
}

Result<Operand> lower(const Unary& op, FragmentBuilder& npu) {
    using enum Unary::Kind;
    if (!isLowered(op.kind)) return fail("Neutron has no operator for {}", nameOf(op));
    const Operand input = npu.inputLikeResult(0);
    const Quantization grid = npu.qparamsOf(input);
    const Shape shape = npu.resultShape();
    const auto apply = [&](Code code) {
        return npu.add(code, {input}, shape, {.alpha = static_cast<float>(op.alpha)});
    };
    switch (op.kind) {
        case Sigmoid: return apply(Code::LOGISTIC);
        case Tanh: return apply(Code::TANH);
        case Exp: return apply(Code::EXP);
        case Log: {
            const double smallest = std::exp(resultAt(npu, quantMin));
            LD_TRY(requireFineInput(npu, grid, smallest, 1 / smallest));
            return apply(Code::LOG);
        }
        case Rsqrt: {
            const double largest = resultAt(npu, quantMax);
            LD_TRY(requireFineInput(npu, grid, std::pow(largest, -2), std::pow(largest, 3) / 2));
            return apply(Code::RSQRT);
        }
        default: break;
    }
    LD_TRY(requireRescalable(npu, grid.scale() * std::max(1.0, std::abs(op.alpha))));
    switch (op.kind) {
        case Abs: return apply(Code::ABS);
        case Hardswish: return apply(Code::HARD_SWISH);
        case LeakyRelu: return apply(Code::LEAKY_RELU);
        case Hardsigmoid: return hardsigmoid(npu, input);
        case Neg:
            return npu.add(Code::SUB, {npu.scalar(grid.zeroPoint, grid, input), input}, shape);
        default: break;
    }
    const Operand gate =
        npu.add(Code::LOGISTIC, {input}, shape, {}, fixedQParams({0, 1}, DType::Int8).parameters);
    return npu.add(Code::MUL, {input, gate}, shape);
}

Traits traits(const Clamp& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform);
}

Result<Operand> lower(const Clamp& op, FragmentBuilder& npu) {
    const Operand input = npu.inputLikeResult(0);
    const Activation activation = activationFor(op.clamp);
    const Quantization grid = npu.qparamsOf(input);
    const bool enforced = grid == npu.resultGrid() && levelOf(op.clamp.low, grid) == quantMin;
    if (activation == Activation::NONE || enforced)
        return finishClamp(npu, LD_TRY(requantize(npu, input)), op.clamp, Activation::NONE);
    LD_TRY(requireRescalable(npu, grid.scale()));
    Code code = Code::RELU;
    if (activation == Activation::RELU6) code = Code::RELU6;
    if (activation == Activation::RELU_N1_TO_1) code = Code::RELU_N1_TO_1;
    return finishClamp(npu, npu.add(code, {input}, npu.resultShape()), op.clamp, activation);
}

Traits traits(const Convert& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::Uniform);
}

Result<Operand> lower(const Convert& /*op*/, FragmentBuilder& npu) {
    return requantize(npu, npu.inputLikeResult(0));
}

}  // namespace lowerdeck::neutron
