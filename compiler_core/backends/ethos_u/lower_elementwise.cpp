#include <algorithm>
#include <cmath>
#include <numbers>

#include "compiler_core/backends/ethos_u/arithmetic.h"
#include "compiler_core/execute/function_values.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

/// Ethos-U55 adds in one operation only if the coarser operand is shifted by exactly these bits, or
/// if neither is scaled.
Value addOrSubtract(TosaBuilder& tosa, Op op, const Value& left, const Value& right) {
    if (left.scale == right.scale) return combineWidened(tosa, op, left, right);
    const int bits = left.type == Type::INT8 ? 19 : 14;
    const Value common{.type = Type::INT32,
                       .scale = std::ldexp(std::max(left.scale, right.scale), -bits)};
    const Value second = rescale(tosa, right, common);
    return combine(tosa, op, rescale(tosa, left, common), second);
}

Value parametricRelu(TosaBuilder& tosa, const Value& input, const Value& slopes) {
    Value below = multiply(tosa, clamp(tosa, input, {.high = 0}), slopes);
    Value above = clamp(tosa, input, {.low = 0});
    if (!input.isFloat()) {
        const double reach = std::max(below.reach * below.scale, above.reach * above.scale);
        const Value common{.type = Type::INT32, .scale = std::ldexp(reach, -28)};
        below = rescale(tosa, below, common);
        above = rescale(tosa, above, common);
    }
    return combine(tosa, Op::ADD, above, below);
}

/// Vela multiplies operands of two widths in 32 bits, which takes several times as long.
Value asWideAs(TosaBuilder& tosa, const Value& value, const Value& other) {
    if (value.type != Type::INT8 || other.type != Type::INT16) return value;
    return rescale(tosa, value, {.type = Type::INT16, .scale = value.scale / 64});
}

Value arithmetic(TosaBuilder& tosa, Binary::Kind kind, const Value& left, const Value& right) {
    switch (kind) {
        case Binary::Kind::Add: return addOrSubtract(tosa, Op::ADD, left, right);
        case Binary::Kind::Sub: return addOrSubtract(tosa, Op::SUB, left, right);
        case Binary::Kind::Mul:
            return multiply(tosa, asWideAs(tosa, left, right), asWideAs(tosa, right, left));
        case Binary::Kind::Minimum: return combineWidened(tosa, Op::MINIMUM, left, right);
        case Binary::Kind::Maximum: return combineWidened(tosa, Op::MAXIMUM, left, right);
        case Binary::Kind::PRelu: return parametricRelu(tosa, left, right);
        case Binary::Kind::Div: break;
    }
    if (left.isFloat()) return multiply(tosa, left, tosa.apply(Op::RECIPROCAL, {right}, right));
    return divide(tosa, left, right);
}

constexpr double geluCubic = 0.044715;
const double geluSlope = std::sqrt(2 / std::numbers::pi);

Value floatFunction(const Unary& op, TosaBuilder& tosa, const Value& x) {
    const auto of = [&](Op function, const Value& y) { return tosa.apply(function, {y}, y); };
    const auto number = [&](double value) { return tosa.scalar(Type::FP32, value, x.rank()); };
    const auto times = [&](const Value& y, double by) { return multiply(tosa, y, number(by)); };
    const auto plus = [&](const Value& y, double by) {
        return combine(tosa, Op::ADD, y, number(by));
    };
    const auto gate = [&](const Value& y) { return multiply(tosa, x, times(plus(y, 1), 0.5)); };
    const auto ramp = [&] { return times(clamp(tosa, plus(x, 3), {0, 6}), 1.0 / 6); };
    using enum Unary::Kind;
    switch (op.kind) {
        case Abs: return of(Op::ABS, x);
        case Ceil: return of(Op::CEIL, x);
        case Cos: return of(Op::COS, x);
        case Elu: {
            const Value below = times(plus(of(Op::EXP, clamp(tosa, x, {.high = 0})), -1), op.alpha);
            return combine(tosa, Op::ADD, clamp(tosa, x, {.low = 0}), below);
        }
        case Exp: return of(Op::EXP, x);
        case Floor: return of(Op::FLOOR, x);
        case Gelu: return gate(of(Op::ERF, times(x, 1 / std::numbers::sqrt2)));
        case GeluTanh: {
            const Value bend = plus(times(multiply(tosa, x, x), geluSlope * geluCubic), geluSlope);
            return gate(of(Op::TANH, multiply(tosa, x, bend)));
        }
        case Hardsigmoid: return ramp();
        case Hardswish: return multiply(tosa, x, ramp());
        case LeakyRelu: return parametricRelu(tosa, x, number(op.alpha));
        case Log: return of(Op::LOG, x);
        case Neg: return times(x, -1);
        case Rsqrt: return of(Op::RSQRT, x);
        case Sigmoid: return of(Op::SIGMOID, x);
        case Silu: return multiply(tosa, x, of(Op::SIGMOID, x));
        case Sin: return of(Op::SIN, x);
        case Sqrt: return of(Op::RECIPROCAL, of(Op::RSQRT, x));
        case Tanh: break;
    }
    return of(Op::TANH, x);
}

Result<Value> lowerBinary(const Binary& op, TosaBuilder& tosa) {
    // With one number for an operand, an 8-bit table is exact, and the NPU applies it in passing.
    const bool suitsTable = tosa.stored(0).type == tosa.wanted().type &&
                            (tosa.wanted().type == Type::INT8 || op.kind == Binary::Kind::Div);
    if (tosa.quantized() && suitsTable && soleVariable(tosa.context.graph, tosa.context.node()))
        return lookUpNode(tosa);
    const Value left = tosa.arranged(0);
    const Value right = tosa.arranged(1);
    return clamp(tosa, narrow(tosa, arithmetic(tosa, op.kind, left, right)), op.clamp);
}

Result<Value> lowerUnary(const Unary& op, TosaBuilder& tosa) {
    return tosa.quantized() ? lookUpNode(tosa) : floatFunction(op, tosa, tosa.arranged(0));
}

Result<Value> lowerFunction(const Function& /*op*/, TosaBuilder& tosa) {
    return lookUpNode(tosa);
}

Result<Value> lowerClamp(const Clamp& op, TosaBuilder& tosa) {
    return clamp(tosa, narrow(tosa, tosa.arranged(0)), op.clamp);
}

Result<Value> lowerConvert(const Convert& /*op*/, TosaBuilder& tosa) {
    const Value input = tosa.arranged(0);
    if (!input.isFloat() && !tosa.wanted().isFloat()) return narrow(tosa, input);
    return fail("{} leaves converting between float and integers to the CPU", tosa.limiter());
}

/// Only of int32 tensors.
Result<Value> lowerIntegerSum(const Aten& op, TosaBuilder& tosa) {
    const Value result = tosa.wanted();
    if (result.type != Type::INT32)
        return fail("{} adds integers only if both are tensors of int32", tosa.limiter());
    if (op.arguments[2] != Argument(std::int64_t{1}))
        return fail("{} adds integers only with an alpha of 1", tosa.limiter());
    std::vector<Value> operands;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto* operand = std::get_if<Operand>(&op.arguments[side]);
        if (operand == nullptr || tosa.stored(operand->index).type != Type::INT32)
            return fail("{} adds integers only if both are tensors of int32", tosa.limiter());
        const Value value = tosa.stored(operand->index);
        Shape shape = value.shape;
        shape.insert(shape.begin(), result.rank() - value.rank(), 1);
        operands.push_back(tosa.reshape(value, shape));
    }
    return tosa.apply(op.op == "aten::add.Tensor" ? Op::ADD : Op::SUB, operands, result);
}

}  // namespace

Rows elementwiseRows() {
    return {
        {[](const Binary& op) { return integers(Layout::Uniform, rangeOfBinary(op)); },
         lowerBinary},
        {integers(Layout::Uniform), lowerUnary},
        {integers(Layout::Uniform), lowerFunction},
        {integers(Layout::Uniform), lowerClamp},
        {integers(Layout::Uniform), lowerConvert},
        {Traits{}, lowerIntegerSum, "aten::add.Tensor"},
        {Traits{}, lowerIntegerSum, "aten::sub.Tensor"},
    };
}

}  // namespace lowerdeck::ethos_u
