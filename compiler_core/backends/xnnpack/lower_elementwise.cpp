#include <cmath>

#include "compiler_core/backends/api/target.h"
#include "compiler_core/backends/xnnpack/operators.h"

namespace lowerdeck::xnnpack {
namespace {

double scaleOf(const TensorType& type) {
    return type.quantization.value().scale();
}

Result<Operand> multiply(FragmentBuilder& xnn, Operand left, Operand right, Interval clamp = {}) {
    if (xnn.quantized()) {
        const double product = scaleOf(xnn.typeOf(left)) * scaleOf(xnn.typeOf(right));
        LD_TRY(requireScaleRatio(product / scaleOf(xnn.context().result()), 0x1p-16, 0x1p8));
    }
    return xnn.binary(Kind::XNNMultiply, left, right, clamp);
}

Operand scalarLike(FragmentBuilder& xnn, float value) {
    return xnn.filled(Shape(xnn.resultShape().size(), 1), value);
}

Operand hardsigmoid(FragmentBuilder& xnn, Operand input) {
    const Operand shifted = xnn.binary(Kind::XNNAdd, input, scalarLike(xnn, 3), {0, 6});
    return xnn.binary(Kind::XNNMultiply, shifted, scalarLike(xnn, 1.0F / 6));
}

Result<Operand> silu(FragmentBuilder& xnn, Operand input) {
    std::optional<TensorType> unitRange;
    if (xnn.quantized()) {
        unitRange = {DType::Int8,
                     {},
                     {},
                     Quantization{{1.0F / 255}, std::numeric_limits<std::int8_t>::min()}};
    }
    return multiply(xnn, input, xnn.unary(Kind::XNNSigmoid, input, {}, unitRange));
}

Result<Operand> leakyRelu(FragmentBuilder& xnn, Operand input, float slope) {
    if (!std::isfinite(slope)) return fail("its slope is {}; XNNPACK needs a finite one", slope);
    if (xnn.quantized()) {
        const double ratio = scaleOf(xnn.typeOf(input)) / scaleOf(xnn.context().result());
        LD_TRY(requireScaleRatio(ratio, 0x1p-8, 0x1p7));
        LD_TRY(requireScaleRatio(ratio * std::abs(slope), 0x1p-8, 0x1p7));
    }
    return xnn.add(Kind::XNNLeakyReLU, {input}, xnn.resultShape(),
                   [slope](Builder& builder, auto in, std::uint32_t out) {
                       return fb::CreateXNNLeakyReLU(builder, slope, in[0], out).Union();
                   });
}

Result<Operand> elu(FragmentBuilder& xnn, Operand input, float alpha) {
    if (!std::isnormal(alpha) || alpha < 0)
        return fail("its alpha is {}; XNNPACK needs a positive one", alpha);
    return xnn.add(Kind::XNNELU, {input}, xnn.resultShape(),
                   [alpha](Builder& builder, auto in, std::uint32_t out) {
                       return fb::CreateXNNELU(builder, alpha, in[0], out).Union();
                   });
}

Operand clampIfBounded(FragmentBuilder& xnn, Operand operand, Interval range) {
    return range.bounded() ? xnn.unary(Kind::XNNClamp, operand, range) : operand;
}

}  // namespace

Traits traits(const Binary& op, const Graph& /*graph*/, const Node& /*node*/) {
    using enum Binary::Kind;
    if (op.kind == Add || op.kind == Sub || op.kind == Mul) return floatOrInt8(Layout::Uniform);
    return {.layout = Layout::Uniform};
}

Result<Operand> lower(const Binary& op, FragmentBuilder& xnn) {
    using enum Binary::Kind;
    const Operand left = xnn.input(0);
    const Operand right = xnn.input(1);
    switch (op.kind) {
        case Mul: return multiply(xnn, left, right, op.clamp);
        case Div: return xnn.binary(Kind::XNNDiv, left, right, op.clamp);
        case Minimum:
            return clampIfBounded(xnn, xnn.binary(Kind::XNNMinimum, left, right), op.clamp);
        case Maximum:
            return clampIfBounded(xnn, xnn.binary(Kind::XNNMaximum, left, right), op.clamp);
        case PRelu: return clampIfBounded(xnn, xnn.binary(Kind::XNNPReLU, left, right), op.clamp);
        case Add:
        case Sub: break;
    }
    for (const Operand input : xnn.quantized() ? Operands{left, right} : Operands{}) {
        LD_TRY(requireScaleRatio(scaleOf(xnn.typeOf(input)) / scaleOf(xnn.context().result()),
                                 0x1p-10, 0x1p8));
    }
    return xnn.binary(op.kind == Add ? Kind::XNNAdd : Kind::XNNSubtract, left, right, op.clamp);
}

Traits traits(const Unary& op, const Graph& /*graph*/, const Node& /*node*/) {
    using enum Unary::Kind;
    // Activations become a table of 256 entries. The others need more than 8 bits to be of use.
    for (const Unary::Kind kind :
         {Abs, Elu, Gelu, GeluTanh, Hardswish, LeakyRelu, Neg, Sigmoid, Silu, Tanh}) {
        if (op.kind == kind) return floatOrInt8(Layout::Uniform);
    }
    return {.layout = Layout::Uniform};
}

Result<Operand> lower(const Unary& op, FragmentBuilder& xnn) {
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
    if (const Recipe& recipe = xnn.context().recipe; mustRunBefore(recipe, "1.6.0")) {
        return fail("XNNPACK in ExecuTorch {} has no tanh GELU; 1.6.0 has", recipe.runtime);
    }
    return xnn.unary(Kind::XNNApproxGelu, input);
}

Traits traits(const Clamp& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Uniform, RangeRule::ImposeOnInputs);
}

Result<Operand> lower(const Clamp& op, FragmentBuilder& xnn) {
    return xnn.unary(Kind::XNNClamp, xnn.input(0), op.clamp);
}

Traits traits(const Convert& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Uniform);
}

Result<Operand> lower(const Convert& /*op*/, FragmentBuilder& xnn) {
    Operand input = xnn.input(0);
    if (xnn.quantized() && xnn.typeOf(input).quantization) {
        // The direct kernel keeps only 8 bits of the ratio between the scales.
        input = xnn.unary(Kind::XNNConvert, input, {}, TensorType{});
    }
    return xnn.unary(Kind::XNNConvert, input);
}

}  // namespace lowerdeck::xnnpack
