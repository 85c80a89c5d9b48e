#pragma once

#include <array>

#include "compiler_core/ir/ops/attribute.h"

namespace lowerdeck {

/// Both inputs have the same rank; dimensions of size 1 broadcast.
struct Binary {
    enum class Kind : std::uint8_t { Add, Sub, Mul, Div, Minimum, Maximum, PRelu };
    Kind kind{};
    Interval clamp;

    static constexpr std::array names{"add", "sub", "mul", "div", "minimum", "maximum", "prelu"};
    static constexpr std::tuple attributes{Attribute{"clamp", &Binary::clamp}};
    static constexpr auto operandNames = operands::binary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Unary {
    enum class Kind : std::uint8_t {
        Abs,
        Ceil,
        Cos,
        Elu,
        Exp,
        Floor,
        Gelu,
        GeluTanh,
        Hardsigmoid,
        Hardswish,
        LeakyRelu,
        Log,
        Neg,
        Rsqrt,
        Sigmoid,
        Silu,
        Sin,
        Sqrt,
        Tanh,
    };
    Kind kind{};
    double alpha = 0;  // the slope of LeakyRelu and the depth of Elu

    static constexpr std::array names{"abs",        "ceil", "cos",       "elu",         "exp",
                                      "floor",      "gelu", "gelu_tanh", "hardsigmoid", "hardswish",
                                      "leaky_relu", "log",  "neg",       "rsqrt",       "sigmoid",
                                      "silu",       "sin",  "sqrt",      "tanh"};
    static constexpr std::tuple attributes{Attribute{"alpha", &Unary::alpha}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] static Result<TensorType> infer(InputTypes inputs);
    Operand toAten(AtenForm& aten) const;
    /// The inputs beyond which its result changes by under 0.0005.
    [[nodiscard]] Interval responsiveRange() const;
};

/// Also ReLU, ReLU6 and hardtanh.
struct Clamp {
    Interval clamp;

    static constexpr std::string_view name = "clamp";
    static constexpr std::tuple attributes{Attribute{"range", &Clamp::clamp}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// The shape that two shapes of one rank broadcast to.
Result<Shape> broadcast(const Shape& left, const Shape& right);

}  // namespace lowerdeck
