#include "compiler_core/ir/types/aten.h"

#include <cmath>

namespace lowerdeck {

Operands AtenForm::call(std::string op, std::vector<Argument> arguments,
                        std::vector<TensorType> types) {
    Operands produced;
    for (TensorType& type : types) {
        produced.push_back({tensors.size()});
        tensors.push_back(std::move(type));
    }
    calls.push_back({std::move(op), std::move(arguments), produced});
    return produced;
}

Operand AtenForm::call(std::string op, std::vector<Argument> arguments, Shape shape) {
    std::vector<TensorType> types{{tensors.front().dtype, std::move(shape)}};
    return call(std::move(op), std::move(arguments), std::move(types)).front();
}

Operand AtenForm::call(std::string op, std::vector<Argument> arguments) {
    return call(std::move(op), std::move(arguments), resultShape);
}

Operand AtenForm::reshape(Operand operand, const Shape& shape) {
    return shapeOf(operand) == shape ? operand : call("aten::reshape", {operand, shape}, shape);
}

Operand AtenForm::clamp(Operand operand, Interval range) {
    if (!range.bounded()) return operand;
    const auto bound = [](float limit) {
        return std::isinf(limit) ? Argument{} : Argument{double{limit}};
    };
    return call("aten::clamp", {operand, bound(range.low), bound(range.high)}, shapeOf(operand));
}

Operand AtenForm::pad(Operand operand, const Shape& before, const Shape& after, double value) {
    Shape shape = shapeOf(operand);
    Shape innermostFirst;
    for (std::size_t dim = shape.size(); dim-- > 0;) {
        shape[dim] += before[dim] + after[dim];
        innermostFirst.insert(innermostFirst.end(), {before[dim], after[dim]});
    }
    if (shape == shapeOf(operand)) return operand;
    return call("aten::constant_pad_nd", {operand, innermostFirst, value}, shape);
}

}  // namespace lowerdeck
