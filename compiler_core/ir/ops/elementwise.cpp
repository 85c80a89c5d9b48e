#include "compiler_core/ir/ops/elementwise.h"

namespace lowerdeck {
namespace {

Operand hardsigmoid(AtenForm& aten, Operand input) {
    const Operand shifted = aten.call("aten::add.Scalar", {input, 3.0, 1L});
    return aten.call("aten::div.Scalar", {aten.clamp(shifted, {0, 6}), 6.0});
}

template <typename Family>
std::string atenName(const Family& op) {
    return std::string("aten::") + Family::names[static_cast<std::size_t>(op.kind)];
}

Operand unclampedToAten(const Binary& op, AtenForm& aten) {
    const Operand left = AtenForm::input(operands::lhs);
    const Operand right = AtenForm::input(operands::rhs);
    switch (op.kind) {
        case Binary::Kind::Add:
        case Binary::Kind::Sub: return aten.call(atenName(op) + ".Tensor", {left, right, 1L});
        case Binary::Kind::Mul:
        case Binary::Kind::Div: return aten.call(atenName(op) + ".Tensor", {left, right});
        case Binary::Kind::Minimum:
        case Binary::Kind::Maximum: return aten.call(atenName(op), {left, right});
        case Binary::Kind::PRelu: break;
    }
    const Operand below = aten.call("aten::mul.Tensor", {aten.clamp(left, {.high = 0}), right});
    return aten.call("aten::add.Tensor", {aten.clamp(left, {.low = 0}), below, 1L});
}

}  // namespace

Result<Shape> broadcast(const Shape& left, const Shape& right) {
    Shape shape = left;
    bool fits = left.size() == right.size();
    for (std::size_t dim = 0; fits && dim < shape.size(); ++dim) {
        if (shape[dim] == 1) shape[dim] = right[dim];
        fits = right[dim] == 1 || right[dim] == shape[dim];
    }
    if (!fits) return fail("shapes {} and {} do not broadcast", left, right);
    return shape;
}

OpTrait Binary::traits() const {
    using enum OpTrait;
    return Elementwise | traitIf(kind == Kind::Add || kind == Kind::Sub, CommutesWithScaling) |
           traitIf(kind == Kind::Div, Singular);
}

Result<TensorType> Binary::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    LD_TRY(requireOrdered(clamp));
    Shape shape = LD_TRY(broadcast(inputs[operands::lhs].shape, inputs[operands::rhs].shape));
    return TensorType{DType::Float32, std::move(shape)};
}

Operand Binary::toAten(AtenForm& aten) const {
    return aten.clamp(unclampedToAten(*this, aten), clamp);
}

OpTrait Unary::traits() const {
    using enum OpTrait;
    return Elementwise | traitIf(kind == Kind::LeakyRelu, CommutesWithScaling) |
           traitIf(kind == Kind::Exp, Exponential) |
           traitIf(kind == Kind::Log || kind == Kind::Rsqrt || kind == Kind::Sqrt, Singular);
}

Result<TensorType> Unary::infer(InputTypes inputs) {
    LD_TRY(requireFloat(inputs));
    return inputs[0];
}

Operand Unary::toAten(AtenForm& aten) const {
    const Operand input = AtenForm::input(0);
    switch (kind) {
        case Kind::Elu: return aten.call("aten::elu", {input, alpha, 1L, 1L});
        case Kind::LeakyRelu: return aten.call("aten::leaky_relu", {input, alpha});
        case Kind::Gelu: return aten.call("aten::gelu", {input, std::string("none")});
        case Kind::GeluTanh: return aten.call("aten::gelu", {input, std::string("tanh")});
        // ExecuTorch has no kernels for these three.
        case Kind::Hardsigmoid: return hardsigmoid(aten, input);
        case Kind::Hardswish:
            return aten.call("aten::mul.Tensor", {input, hardsigmoid(aten, input)});
        case Kind::Silu:
            return aten.call("aten::mul.Tensor", {input, aten.call("aten::sigmoid", {input})});
        default: return aten.call(atenName(*this), {input});
    }
}

Interval Unary::responsiveRange() const {
    switch (kind) {
        case Kind::Hardsigmoid: return {-3, 3};
        case Kind::Hardswish: return {.low = -3};
        case Kind::Sigmoid: return {-8, 8};
        case Kind::Silu: return {.low = -10};
        case Kind::Tanh: return {-4.5F, 4.5F};
        case Kind::Gelu:
        case Kind::GeluTanh: return {.low = -4};
        default: return {};
    }
}

OpTrait Clamp::traits() const {
    using enum OpTrait;
    return Elementwise | PassesExtremes | CommutesWithScaling |
           traitIf(!clamp.bounded(), IdentityIfSameShape);
}

Result<TensorType> Clamp::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    LD_TRY(requireOrdered(clamp));
    return inputs[0];
}

Operand Clamp::toAten(AtenForm& aten) const {
    return aten.clamp(AtenForm::input(0), clamp);
}

}  // namespace lowerdeck
