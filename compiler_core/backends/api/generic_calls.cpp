#include "compiler_core/backends/api/generic_calls.h"

#include <algorithm>

#include "compiler_core/backends/api/common.h"

namespace lowerdeck {

Result<Shape> lookupExtents(const Aten& op, const LoweringContext& context) {
    const Shape& table = context.input(0).shape;
    if (table.empty()) return fail("it looks up in a scalar");
    if (op.op == "aten::embedding") return around(table, 0);
    if (op.op == "aten::index_select") return around(table, dimArgument(op, 1, context.input(0)));
    const auto* indices = std::get_if<OptionalOperands>(&op.arguments.at(1));
    const Tensor* known = context.node().inputs.size() == 2 ? context.constant(1) : nullptr;
    if (indices == nullptr || known == nullptr || known->dtype() != DType::Int64 ||
        std::ranges::min(known->elements<std::int64_t>()) < 0)
        return fail("an NPU indexes only with one constant tensor, which counts from the front");
    const auto isGiven = [](const std::optional<Operand>& each) { return each.has_value(); };
    return around(table, std::ranges::find_if(*indices, isGiven) - indices->begin());
}

Shape comparedExtents(const Aten& op, const LoweringContext& context) {
    const TensorType& input = context.input(0);
    if (input.rank() == 0 || std::holds_alternative<None>(op.arguments.at(1)))
        return {1, elementCount(input.shape), 1};
    return around(input.shape, dimArgument(op, 1, input));
}

Comparison comparisonOf(const Aten& op) {
    const auto position = std::ranges::find(comparisonCalls, op.op) - comparisonCalls.begin();
    return static_cast<Comparison>(position % (comparisonCalls.size() / 2));
}

Result<Logic> logicOf(const Aten& op, const LoweringContext& context) {
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i) {
        if (context.input(i).dtype != DType::Bool)
            return fail("an NPU does logic only on booleans, not on {}", context.input(i).dtype);
    }
    const auto position = std::ranges::find(logicCalls, op.op) - logicCalls.begin();
    return static_cast<Logic>(position % (logicCalls.size() / 2));
}

double numberArgument(const Aten& op, std::size_t argument) {
    return std::visit(
        []<typename Kind>(const Kind& number) -> double {
            if constexpr (std::is_arithmetic_v<Kind>) return static_cast<double>(number);
            throw std::logic_error("a scalar argument is no number");
        },
        op.arguments.at(argument));
}

Shape alignedShape(const LoweringContext& context, std::size_t input) {
    Shape shape = context.input(input).shape;
    shape.insert(shape.begin(), context.result().shape.size() - shape.size(), 1);
    return shape;
}

Result<void> requireOnlyIndicesWide(const LoweringContext& context) {
    const auto* call = context.node().as<Aten>();
    const std::string_view op = call != nullptr ? std::string_view(call->op) : "";
    const bool looksUp = isAmong(op, lookupCalls) || op == "aten::gather";
    const bool narrows = op == "aten::_to_copy" && context.result().dtype == DType::Int32 &&
                         !context.graph[context.node().input()].is<Input>();
    bool fits =
        context.result().dtype != DType::Int64 || op == "aten::argmax" || op == "aten::argmin";
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i)
        fits &= context.input(i).dtype != DType::Int64 || narrows || (looksUp && i == 1);
    if (fits) return {};
    return fail("it computes with int64, which an NPU takes only as indices");
}

}  // namespace lowerdeck
