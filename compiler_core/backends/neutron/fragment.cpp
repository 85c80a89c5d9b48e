#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {

Shape storedShape(const TensorType& type) {
    return type.rank() == 0 ? Shape{1} : type.physicalShape();
}

Operand FragmentBuilder::push(Value value) {
    fragment_.values.push_back(std::move(value));
    return {fragment_.values.size() - 1};
}

Operand FragmentBuilder::input(std::size_t index) {
    const ValueId id = context_.node().inputs[index];
    const TensorType& type = context_.input(index);
    if (context_.graph[id].is<Constant>())
        return constant(context_.constantInput(index, type.dimOrder()), type.quantization);
    return push({storedShape(type), type.quantization, {}, id});
}

Operand FragmentBuilder::inputLikeResult(std::size_t index) {
    if (!context_.graph[context_.node().inputs[index]].is<Constant>()) return input(index);
    return constant(context_.constantInput(index, context_.result().dimOrder()),
                    context_.input(index).quantization);
}

Operand FragmentBuilder::constant(Tensor value, std::optional<Quantization> grid) {
    Shape shape = value.shape().empty() ? Shape{1} : value.shape();
    return push({std::move(shape), std::move(grid), std::move(value), {}});
}

Operand FragmentBuilder::integers(const Shape& numbers, std::int64_t columns) {
    Shape shape{std::ssize(numbers) / columns};
    if (columns > 1) shape.push_back(columns);
    return constant(Tensor::of(shape, std::vector<std::int32_t>(numbers.begin(), numbers.end())),
                    {});
}

Operand FragmentBuilder::scalar(std::int64_t level, Quantization grid, Operand like) {
    return constant(
        Tensor::of(Shape(at(like).shape.size(), 1), std::vector{static_cast<std::int8_t>(level)}),
        std::move(grid));
}

Operand FragmentBuilder::add(Code code, Operands inputs, Shape shape, Options options,
                             std::optional<Quantization> grid) {
    if (!grid) grid = resultGrid();
    const Operand output = push({std::move(shape), std::move(grid)});
    fragment_.operators.push_back(
        {code, std::move(inputs), output, std::move(options), context_.id});
    return output;
}

Operand FragmentBuilder::reshape(Operand operand, const Shape& shape) {
    const Value& value = at(operand);
    if (value.shape == shape) return operand;
    if (value.constant) return constant(value.constant->reshaped(shape), value.grid);
    return add(Code::RESHAPE, {operand}, shape, {}, value.grid);
}

Operand FragmentBuilder::transpose(Operand operand, const Shape& order) {
    if (order.empty()) return operand;
    const Shape shape = permute(shapeOf(operand), order);
    if (movesNothing(shapeOf(operand), order)) return reshape(operand, shape);
    return add(Code::TRANSPOSE, {operand}, shape, {.order = order}, qparamsOf(operand));
}

Operand FragmentBuilder::slice(Operand operand, const Shape& begin, const Shape& size) {
    if (size.empty() || size == shapeOf(operand)) return operand;
    const Operands inputs{operand, integers(begin), integers(size)};
    return add(Code::SLICE, inputs, size, {}, qparamsOf(operand));
}

Operand FragmentBuilder::margins(const Shape& before, const Shape& after) {
    Shape pairs;
    for (std::size_t dim = 0; dim < before.size(); ++dim)
        pairs.insert(pairs.end(), {before[dim], after[dim]});
    return integers(pairs, 2);
}

Operand FragmentBuilder::pad(Operand operand, const Shape& before, const Shape& after,
                             std::int64_t level) {
    Shape shape = shapeOf(operand);
    for (std::size_t dim = 0; dim < before.size(); ++dim) shape[dim] += before[dim] + after[dim];
    if (shape == shapeOf(operand)) return operand;
    const Quantization grid = qparamsOf(operand);
    Operands inputs{operand, margins(before, after)};
    if (level == grid.zeroPoint) return add(Code::PAD, inputs, shape, {}, grid);
    inputs.push_back(constant(Tensor::of({1}, std::vector{static_cast<std::int8_t>(level)}), grid));
    return add(Code::PADV2, inputs, shape, {}, grid);
}

Fragment FragmentBuilder::finish(Operand result) && {
    const bool computed =
        !fragment_.operators.empty() && fragment_.operators.back().output == result;
    if (!computed || shapeOf(result) != resultShape())
        result = add(Code::RESHAPE, {result}, resultShape());
    fragment_.values[result.index].id = context_.id;
    return std::move(fragment_);
}

}  // namespace lowerdeck::neutron
