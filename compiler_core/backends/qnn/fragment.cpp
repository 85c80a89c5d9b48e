#include "compiler_core/backends/qnn/fragment.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/backends/qnn/options.h"

namespace lowerdeck::qnn {
namespace {

/// The same elements with `change` applied to each.
template <typename Element, typename Change>
Tensor changed(const Tensor& tensor, Change change) {
    std::vector<Element> elements(tensor.size());
    const auto* first = reinterpret_cast<const Element*>(tensor.bytes().data());
    std::transform(first, first + tensor.size(), elements.begin(), change);
    return Tensor::of(tensor.shape(), std::move(elements));
}

Tensor onUnsignedLevels(const Tensor& tensor, ConstantCache& cache) {
    return cache.derive(hashOf("unsigned", tensor), [&] {
        if (tensor.dtype() == DType::Int8)
            return changed<std::uint8_t>(tensor, [](std::uint8_t bits) { return bits ^ 0x80; });
        return changed<std::uint16_t>(tensor, [](std::uint16_t bits) { return bits ^ 0x8000; });
    });
}

struct Permutation {
    Shape shape;
    Shape order;
};

/// The same movement, without dimensions of size 1 and with those that stay together merged.
Permutation simplest(const Shape& shape, const Shape& order) {
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;  // first dimension and extent
    std::int64_t follower = -1;
    for (const std::int64_t dim : order) {
        if (shape[dim] == 1) continue;
        if (dim != follower) runs.emplace_back(dim, 1);
        runs.back().second *= shape[dim];
        for (follower = dim + 1; follower < std::ssize(shape) && shape[follower] == 1;) ++follower;
    }
    auto sorted = runs;
    std::ranges::sort(sorted);
    Permutation simple;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        simple.shape.push_back(sorted[i].second);
        simple.order.push_back(std::ranges::find(sorted, runs[i]) - sorted.begin());
    }
    return simple;
}

}  // namespace

Parameter count(std::string_view name, std::int64_t value) {
    return {name, "UINT_32", {}, {static_cast<double>(value)}};
}

Parameter flag(std::string_view name, bool value) {
    return {name, "BOOL_8", {}, {value ? 1.0 : 0.0}};
}

Parameter real(std::string_view name, double value) {
    return {name, "FLOAT_32", {}, {value}};
}

Parameter list(std::string_view name, const Shape& values) {
    return {name, "UINT_32", {std::ssize(values)}, {values.begin(), values.end()}};
}

Parameter table(std::string_view name, const Shape& values, std::int64_t columns,
                std::string_view type) {
    return {name, type, {std::ssize(values) / columns, columns}, {values.begin(), values.end()}};
}

Shape heldShape(Shape physical) {
    if (physical.empty()) return {1};
    while (physical.size() > maxDimensions) {
        physical[1] *= physical[0];
        physical.erase(physical.begin());
    }
    return physical;
}

Value heldAs(const TensorType& type) {
    Value value{type.dtype, heldShape(type.physicalShape()), type.quantization};
    if (!value.quantization) return value;
    value.dtype = type.dtype == DType::Int8 ? DType::UInt8 : DType::UInt16;
    value.quantization->zeroPoint -= static_cast<std::int32_t>(integerRange(type.dtype).lowest);
    return value;
}

Operand FragmentBuilder::push(Value value) {
    fragment_.values.push_back(std::move(value));
    return {fragment_.values.size() - 1};
}

Operand FragmentBuilder::input(std::size_t index) {
    const ValueId id = context_.node().inputs[index];
    const TensorType& type = context_.input(index);
    if (context_.graph[id].is<Constant>()) {
        return constantInput(
            index, (type.rank() == context_.result().rank() ? context_.result() : type).dimOrder());
    }
    Value value = heldAs(type);
    value.id = id;
    return push(std::move(value));
}

Operand FragmentBuilder::inputInOrder(std::size_t index, const Shape& order) {
    if (context_.graph[context_.node().inputs[index]].is<Constant>())
        return constantInput(index, order);
    const TensorType& type = context_.input(index);
    return transpose(input(index), type.physicalShape(),
                     permute(inversePermutation(type.dimOrder()), order));
}

Operand FragmentBuilder::constantInput(std::size_t index, const Shape& order) {
    const Tensor tensor = context_.constantInput(index, order);
    Value value = heldAs(context_.input(index));
    if (!value.quantization) return constant(tensor);
    value.shape = heldShape(tensor.shape());
    value.constant = onUnsignedLevels(tensor, context_.constants).bytes();
    return push(std::move(value));
}

Operand FragmentBuilder::constant(const Tensor& values) {
    return push({.shape = heldShape(values.shape()), .constant = values.bytes()});
}

Operand FragmentBuilder::coefficients(std::size_t index, const Tensor& arranged,
                                      std::int64_t axis) {
    if (!quantized()) return constant(arranged);
    Value value{arranged.dtype(), arranged.shape(), context_.input(index).quantization,
                arranged.bytes()};
    Quantization& grid = value.quantization.value();
    grid.axis = axis;
    const std::vector<float>& ofWeights = context_.input(1).quantization.value().scales;
    if (std::ranges::count(ofWeights, ofWeights[0]) == std::ssize(ofWeights))
        grid = {{grid.scale()}};
    value.fourBits = index == 1 && context_.precision.weightBits == 4;
    if (value.fourBits) {
        const auto lowHalves = [&] {
            return changed<std::uint8_t>(arranged, [](std::uint8_t bits) { return bits & 0x0F; });
        };
        value.constant =
            context_.constants.derive(hashOf("four bits", arranged), lowHalves).bytes();
    }
    return push(std::move(value));
}

Operand FragmentBuilder::scalar(float value, const Shape& shape) {
    const Tensor values = Tensor::of(shape, std::vector(elementCount(shape), value));
    if (!quantized()) return constant(values);
    const DType dtype = context_.result().dtype;
    const auto [lowest, highest] = integerRange(dtype);
    const float reach = value == 0 ? 1 : std::abs(value);
    const Quantization grid{{reach / static_cast<float>(highest - lowest)},
                            static_cast<std::int32_t>(value < 0 ? highest : lowest)};
    Value held = heldAs({dtype, shape, DimOrder::Contiguous, grid});
    held.constant =
        onUnsignedLevels(quantizeValues(values, dtype, grid), context_.constants).bytes();
    return push(std::move(held));
}

Operand FragmentBuilder::add(std::string_view type, Operands inputs, Shape shape,
                             Parameters parameters, const std::optional<Value>& like) {
    const Value held = like ? *like : result();
    const Operand output = push({held.dtype, std::move(shape), held.quantization});
    fragment_.operators.push_back({type, std::move(inputs), output, std::move(parameters)});
    return output;
}

Operand FragmentBuilder::moved(std::string_view type, Operand operand, Shape shape,
                               Parameters parameters) {
    return add(type, {operand}, std::move(shape), std::move(parameters),
               fragment_.values[operand.index]);
}

Operand FragmentBuilder::reshape(Operand operand, const Shape& shape) {
    Value value = fragment_.values[operand.index];
    const Shape wanted = heldShape(shape);
    if (value.shape == wanted) return operand;
    if (!value.constant) return moved("Reshape", operand, wanted);
    value.shape = wanted;
    return push(std::move(value));
}

Operand FragmentBuilder::transpose(Operand operand, const Shape& shape, const Shape& order) {
    const Shape target = permute(shape, order);
    if (movesNothing(shape, order)) return reshape(operand, target);
    if (shape.size() <= maxDimensions)
        return moved("Transpose", reshape(operand, shape), target, {list("perm", order)});
    const Permutation simple = simplest(shape, order);
    if (simple.shape.size() <= maxDimensions)
        return reshape(transpose(operand, simple.shape, simple.order), target);

    // Bring the dimensions to their places one by one; each such step merges into four.
    Shape placed = TensorType{.shape = simple.shape}.dimOrder();
    for (auto next = placed.begin(); next != placed.end(); ++next) {
        const auto from = std::ranges::find(placed, simple.order[next - placed.begin()]);
        const Shape before = placed;
        std::rotate(next, from, from + 1);
        operand = transpose(operand, permute(simple.shape, before),
                            permute(inversePermutation(before), placed));
    }
    return reshape(operand, target);
}

Interval FragmentBuilder::storableRange() const {
    const TensorType& type = context_.result();
    if (!type.quantization) return {-largestHalf, largestHalf};
    const auto valueAt = [&](std::int64_t level) {
        return static_cast<float>(level - type.quantization->zeroPoint) *
               type.quantization->scale();
    };
    return {valueAt(integerRange(type.dtype).lowest), valueAt(integerRange(type.dtype).highest)};
}

Result<void> FragmentBuilder::requireOpenClamp() const {
    const auto [lowest, highest] = storableRange();
    const float step = quantized() ? context_.result().quantization->scale() : 0;
    const auto stored = [&](float bound) {
        const float value = std::clamp(bound, lowest, highest);
        return step > 0 ? std::nearbyint(value / step) : value;
    };
    const Interval range = boundsOf(context_.node().op);
    if (stored(range.low) != stored(range.high)) return {};
    return fail("its clamp leaves a single value, which the HTP cannot run");
}

Operand FragmentBuilder::clampIfNeeded(Operand operand, Interval range) {
    if (!range.bounded()) return operand;
    if (!quantized()) return clamp(operand, range);
    // Saturation does the work where the levels end at the bounds, as they do behind a ReLU.
    const Interval levels = storableRange();
    const float slack = context_.result().quantization->scale() / 2;
    const bool saturates = range.low < levels.low + slack && range.high > levels.high - slack;
    return saturates ? operand : clamp(operand, range);
}

Operand FragmentBuilder::clamp(Operand operand, Interval range) {
    // The SDK fails to compile some graphs with a 16-bit Relu behind a convolution.
    if (range == Interval{.low = 0} && context_.result().dtype != DType::Int16)
        return add("Relu", {operand}, shapeOf(operand));
    const auto [lowest, highest] = storableRange();
    return add("ReluMinMax", {operand}, shapeOf(operand),
               {real("min_value", std::clamp(range.low, lowest, highest)),
                real("max_value", std::clamp(range.high, lowest, highest))});
}

Fragment FragmentBuilder::finish(Operand result) && {
    const Shape shape = this->result().shape;
    const bool computed =
        !fragment_.operators.empty() && fragment_.operators.back().output == result;
    if (!computed || shapeOf(result) != shape) result = moved("Reshape", result, shape);
    fragment_.values[result.index].id = context_.id;
    fragment_.dumped = isOn(context_.recipe, "dump_intermediate_outputs");
    return std::move(fragment_);
}

}  // namespace lowerdeck::qnn
