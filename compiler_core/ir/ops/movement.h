#pragma once

#include "compiler_core/ir/ops/attribute.h"

// Operators that move elements and compute nothing. All but Pad take any element type.

namespace lowerdeck {

struct Reshape {
    Shape shape;

    static constexpr std::string_view name = "reshape";
    static constexpr std::tuple attributes{Attribute{"shape", &Reshape::shape}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Movement | View | Rearrangement | PassesExtremes | CommutesWithScaling |
               IdentityIfSameShape;
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Permute {
    Shape order;

    static constexpr std::string_view name = "permute";
    static constexpr std::tuple attributes{Attribute{"order", &Permute::order}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// Repeats dimensions of size 1. The rank stays.
struct Expand {
    Shape shape;

    static constexpr std::string_view name = "expand";
    static constexpr std::tuple attributes{Attribute{"shape", &Expand::shape}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Movement | View | IdentityIfSameShape;
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// A box: where it begins and how far it reaches, in every dimension.
struct Slice {
    Shape begin;
    Shape size;

    static constexpr std::string_view name = "slice";
    static constexpr std::tuple attributes{Attribute{"begin", &Slice::begin},
                                           Attribute{"size", &Slice::size}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Movement | View | PassesExtremes | CommutesWithScaling | IdentityIfSameShape;
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Pad {
    Shape before;
    Shape after;
    double value = 0;

    static constexpr std::string_view name = "pad";
    static constexpr std::tuple attributes{Attribute{"before", &Pad::before},
                                           Attribute{"after", &Pad::after},
                                           Attribute{"value", &Pad::value}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Concat {
    std::int64_t dim = 0;

    static constexpr std::string_view name = "concat";
    static constexpr std::tuple attributes{Attribute{"dim", &Concat::dim}};
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Movement | PassesExtremes | CommutesWithScaling | IdentityIfSameShape;
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

}  // namespace lowerdeck
