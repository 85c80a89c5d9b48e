#include <cmath>

#include "compiler_core/backends/api/target.h"
#include "compiler_core/backends/xnnpack/fragment.h"
#include "compiler_core/base/ranges.h"

namespace lowerdeck::xnnpack {
namespace {

Result<Operand> multiply(XnnBuilder& xnn, Operand left, Operand right, Interval clamp = {}) {
    if (xnn.quantized())
        LD_TRY(xnn.requireScaleRatio(xnn.scaleOf(left) * xnn.scaleOf(right), 0x1p-16, 0x1p8));
    return xnn.binary(Kind::XNNMultiply, left, right, clamp);
}

Operand scalarLike(XnnBuilder& xnn, float value) {
    return xnn.filled(Shape(xnn.result.shape.size(), 1), value);
}

Operand hardsigmoid(XnnBuilder& xnn, Operand input) {
    const Operand shifted = xnn.binary(Kind::XNNAdd, input, scalarLike(xnn, 3), {0, 6});
    return xnn.binary(Kind::XNNMultiply, shifted, scalarLike(xnn, 1.0F / 6));
}

Result<Operand> silu(XnnBuilder& xnn, Operand input) {
    Value gate = xnn.result;
    if (xnn.quantized())
        gate.quantization = {{1.0F / 255}, std::numeric_limits<std::int8_t>::min()};
    return multiply(
        xnn, input,
        xnn.addAs(std::move(gate), Kind::XNNSigmoid, {input}, {table<fb::Create_XNNNode1x1>()}));
}

Result<Operand> leakyRelu(XnnBuilder& xnn, Operand input, float slope) {
    if (!std::isfinite(slope)) return fail("its slope is {}; XNNPACK needs a finite one", slope);
    if (xnn.quantized()) {
        LD_TRY(xnn.requireScaleRatio(xnn.scaleOf(input), 0x1p-8, 0x1p7));
        LD_TRY(xnn.requireScaleRatio(xnn.scaleOf(input) * std::abs(slope), 0x1p-8, 0x1p7));
    }
    return xnn.apply(Kind::XNNLeakyReLU, {input}, {table<fb::CreateXNNLeakyReLU>(slope)});
}

Result<Operand> elu(XnnBuilder& xnn, Operand input, float alpha) {
    if (!std::isnormal(alpha) || alpha < 0)
        return fail("its alpha is {}; XNNPACK needs a positive one", alpha);
    return xnn.apply(Kind::XNNELU, {input}, {table<fb::CreateXNNELU>(alpha)});
}

Traits binaryTraits(const Binary& op) {
    using enum Binary::Kind;
    if (op.kind == Add || op.kind == Sub || op.kind == Mul) return floatOrInt8(Layout::Uniform);
    return {.layout = Layout::Uniform};
}

Result<Operand> lowerBinary(const Binary& op, XnnBuilder& xnn) {
    using enum Binary::Kind;
    const Operand left = xnn.input(0);
    const Operand right = xnn.input(1);
    const auto unfused = [&](Kind kind) {
        const Operand value = xnn.binary(kind, left, right);
        return op.clamp.bounded() ? xnn.unary(Kind::XNNClamp, value, op.clamp) : value;
    };
    switch (op.kind) {
        case Mul: return multiply(xnn, left, right, op.clamp);
        case Div: return xnn.binary(Kind::XNNDiv, left, right, op.clamp);
        case Minimum: return unfused(Kind::XNNMinimum);
        case Maximum: return unfused(Kind::XNNMaximum);
        case PRelu: return unfused(Kind::XNNPReLU);
        case Add:
        case Sub: break;
    }
    if (xnn.quantized()) {
        for (const Operand input : {left, right})
            LD_TRY(xnn.requireScaleRatio(xnn.scaleOf(input), 0x1p-10, 0x1p8));
    }
    return xnn.binary(op.kind == Add ? Kind::XNNAdd : Kind::XNNSubtract, left, right, op.clamp);
}

Traits unaryTraits(const Unary& op) {
    using enum Unary::Kind;
    // Activations become a table of 256 entries. The others need more than 8 bits to be of use.
    if (isAmong(op.kind,
                {Abs, Elu, Gelu, GeluTanh, Hardswish, LeakyRelu, Neg, Sigmoid, Silu, Tanh}))
        return floatOrInt8(Layout::Uniform);
    return {.layout = Layout::Uniform};
}

Result<Operand> lowerUnary(const Unary& op, XnnBuilder& xnn) {
    using enum Unary::Kind;
    const Operand input = xnn.input(0);
    switch (op.kind) {
        case Abs: return xnn.unary(Kind::XNNAbs, input);
        case Ceil: return xnn.unary(Kind::XNNCeiling, input);
        case Cos: return xnn.unary(Kind::XNNCos, input);
        case Elu: return elu(xnn, input, static_cast<float>(op.alpha));
        case Exp: return xnn.unary(Kind::XNNExp, input);
        case Floor: return xnn.unary(Kind::XNNFloor, input);
        case Gelu: return xnn.unary(Kind::XNNGelu, input);
        case Hardsigmoid: return hardsigmoid(xnn, input);
        case Hardswish: return xnn.unary(Kind::XNNHardswish, input);
        case LeakyRelu: return leakyRelu(xnn, input, static_cast<float>(op.alpha));
        case Log: return xnn.unary(Kind::XNNLog, input);
        case Neg: return xnn.unary(Kind::XNNNegate, input);
        case Rsqrt: {  // XNNPACK's own gives NaN at zero
            const Operand root = xnn.unary(Kind::XNNSquareRoot, input);
            return xnn.binary(Kind::XNNDiv, scalarLike(xnn, 1), root);
        }
        case Sigmoid: return xnn.unary(Kind::XNNSigmoid, input);
        case Silu: return silu(xnn, input);
        case Sin: return xnn.unary(Kind::XNNSin, input);
        case Sqrt: return xnn.unary(Kind::XNNSquareRoot, input);
        case Tanh: return xnn.unary(Kind::XNNTanh, input);
        case GeluTanh: break;
    }
    if (const Recipe& recipe = xnn.context.recipe; mustRunBefore(recipe, "1.6.0")) {
        return fail("XNNPACK in ExecuTorch {} has no tanh GELU; 1.6.0 has", recipe.runtime);
    }
    return xnn.unary(Kind::XNNApproxGelu, input);
}

Result<Operand> lowerClamp(const Clamp& op, XnnBuilder& xnn) {
    return xnn.unary(Kind::XNNClamp, xnn.input(0), op.clamp);
}

Result<Operand> lowerConvert(const Convert& /*op*/, XnnBuilder& xnn) {
    Operand input = xnn.input(0);
    if (xnn.quantized() && xnn[input].quantization) {
        // The direct kernel keeps only 8 bits of the ratio between the scales.
        input = xnn.addAs({DType::Float32, xnn.result.shape}, Kind::XNNConvert, {input},
                          {table<fb::Create_XNNNode1x1>()});
    }
    return xnn.unary(Kind::XNNConvert, input);
}

}  // namespace

Rows elementwiseRows() {
    return {
        {binaryTraits, lowerBinary},
        {unaryTraits, lowerUnary},
        {floatOrInt8(Layout::Uniform, RangeRule::ImposeOnInputs), lowerClamp},
        {floatOrInt8(Layout::Uniform), lowerConvert},
    };
}

}  // namespace lowerdeck::xnnpack
