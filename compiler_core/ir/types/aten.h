#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler_core/ir/types/tensor_type.h"

namespace lowerdeck {

/// A tensor in an ATen call, by its position in a table that the call's owner keeps.
struct Operand {
    std::size_t index = 0;

    bool operator==(const Operand&) const = default;
};

using Operands = std::vector<Operand>;
using OptionalOperands = std::vector<std::optional<Operand>>;
using None = std::monostate;

/// Devices, layouts and memory formats are always None: types carry those facts here.
using Argument =
    std::variant<None, bool, std::int64_t, double, std::string, DType, Shape, std::vector<double>,
                 std::vector<bool>, Operand, Operands, OptionalOperands>;

struct AtenCall {
    std::string op;                   // "aten::add.Tensor"; the default overload has no suffix
    std::vector<Argument> arguments;  // every one of the schema's, in order
    Operands results;
};

/// Calls `visit` with a reference to each tensor in the arguments, in order.
template <typename Arguments, typename Visitor>
void forEachOperand(Arguments& arguments, Visitor visit) {
    for (auto& argument : arguments) {
        if (auto* one = std::get_if<Operand>(&argument)) {
            visit(*one);
        } else if (auto* list = std::get_if<Operands>(&argument)) {
            for (auto& operand : *list) visit(operand);
        } else if (auto* sparse = std::get_if<OptionalOperands>(&argument)) {
            for (auto& operand : *sparse) {
                if (operand) visit(*operand);
            }
        }
    }
}

/// One operator written as ATen calls on logical tensors. The interpreter executes the calls, and
/// the CPU back end writes them as kernel calls.
struct AtenForm {
    std::vector<TensorType> tensors;  // the node's inputs, then whatever the calls produce
    std::size_t inputCount = 0;
    std::vector<AtenCall> calls;
    Shape resultShape;
    Operands results;  // more than one only for a generic ATen node

    [[nodiscard]] static Operand input(std::size_t index) { return {index}; }
    [[nodiscard]] Shape shapeOf(Operand operand) const { return tensors[operand.index].shape; }

    Operands call(std::string op, std::vector<Argument> arguments, std::vector<TensorType> types);
    /// A call whose result has this shape and the element type of the node's first input.
    Operand call(std::string op, std::vector<Argument> arguments, Shape shape);
    /// A call whose result has the node's own shape.
    Operand call(std::string op, std::vector<Argument> arguments);

    // Each of these makes no call where it would change nothing.
    Operand reshape(Operand operand, const Shape& shape);
    Operand clamp(Operand operand, Interval range);
    Operand pad(Operand operand, const Shape& before, const Shape& after, double value);
};

}  // namespace lowerdeck
