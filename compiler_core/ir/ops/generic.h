#pragma once

#include <string>
#include <vector>

#include "compiler_core/ir/ops/attribute.h"

namespace lowerdeck {

/// Any functional ATen or custom operator that has no typed form. It runs as a CPU kernel.
struct Aten {
    std::string op;
    std::vector<Argument> arguments;  // operands count the node's inputs
    std::vector<TensorType> results;  // the node's own value is the first

    static constexpr std::string_view name = "aten";
    static constexpr std::tuple attributes{Attribute{"op", &Aten::op},
                                           Attribute{"arguments", &Aten::arguments},
                                           Attribute{"results", &Aten::results}};
    static constexpr OpTrait traits() { return OpTrait::Generic; }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
    bool operator==(const Aten&) const = default;
};

/// An elementwise function of one tensor, however many operators spell it.
struct Function {
    /// Operand 0 is the input, and operand n the result of the nth step. A result's shape is [1],
    /// which stands for the input's, or that of a scalar.
    std::vector<Aten> steps;
    bool singular = false;

    static constexpr std::string_view name = "function";
    static constexpr std::tuple attributes{Attribute{"steps", &Function::steps},
                                           Attribute{"singular", &Function::singular}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const {
        return OpTrait::Elementwise | traitIf(singular, OpTrait::Singular);
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// A later result of the Aten node that is its input. Its type is declared.
struct ExtraResult {
    std::int64_t index = 1;

    static constexpr std::string_view name = "extra_result";
    static constexpr std::tuple attributes{Attribute{"index", &ExtraResult::index}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() { return OpTrait::Generic; }
};

}  // namespace lowerdeck
