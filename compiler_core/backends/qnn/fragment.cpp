#include "compiler_core/backends/qnn/fragment.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/quantize/weight_blocks.h"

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

Shape Dialect::legalShape(Shape shape) {
    while (shape.size() > maxDimensions) {
        shape[1] *= shape[0];
        shape.erase(shape.begin());
    }
    return atLeastVector(std::move(shape));
}

Value Dialect::valueOf(DType dtype, Shape shape, std::optional<Quantization> qparams) {
    if (!qparams) return {onNpu(dtype), std::move(shape)};
    qparams->zeroPoint -= static_cast<std::int32_t>(integerRange(dtype).lowest);
    return {dtype == DType::Int8 ? DType::UInt8 : DType::UInt16, std::move(shape),
            std::move(qparams)};
}

Tensor HtpBuilder::encode(Tensor tensor, const Value& value) {
    if (tensor.dtype() == DType::Int64)
        return context.constants.derive(hashOf("indices", tensor),
                                        [&] { return tensor.cast(DType::Int32); });
    if (!value.quantization) return tensor;
    return context.constants.derive(hashOf("unsigned", tensor), [&] {
        if (tensor.dtype() == DType::Int8)
            return changed<std::uint8_t>(tensor, [](std::uint8_t bits) { return bits ^ 0x80; });
        return changed<std::uint16_t>(tensor, [](std::uint16_t bits) { return bits ^ 0x8000; });
    });
}

Operand HtpBuilder::addReshape(Operand operand, Value output) {
    return addAs(std::move(output), "Reshape", {operand});
}

Operand HtpBuilder::addTranspose(Operand operand, const Shape& order, Value output) {
    if (output.type != DType::UInt8 || output.quantization)
        return addAs(std::move(output), "Transpose", {operand}, {list("perm", order)});
    // The HTP moves bytes only as quantized numbers.
    Value bytes{DType::UInt8, (*this)[operand].shape, Quantization{{1}}};
    const Operand moved =
        addTranspose(addAs(bytes, "Cast", {operand}), order, bytes.withShape(output.shape));
    return addAs(std::move(output), "Cast", {moved});
}

Operand HtpBuilder::inputInOrder(std::size_t index, const Shape& order) {
    if (context.constant(index) != nullptr) return constantInput(index, order);
    const TensorType& type = context.input(index);
    return transposeAs(input(index), type.physicalShape(),
                       permute(inversePermutation(type.dimOrder()), order));
}

Operand HtpBuilder::weights(const Shape& order) {
    const Tensor* known = context.constant(operands::weights);
    if (known == nullptr || !quantized()) return inputInOrder(operands::weights, order);
    if (context.precision.groupSize > 0) return blockWeights();
    return coefficients(
        operands::weights,
        std::ranges::is_sorted(order) ? *known : context.constants.permuted(*known, order),
        inversePermutation(order)[0]);
}

Operand HtpBuilder::blockWeights() {
    const TensorType& type = context.input(operands::weights);
    auto [levels, multiples] =
        blocks::factorsOf(*context.constant(operands::weights), context.precision.groupSize);
    const Shape shape{1, 1, type.shape[1], type.shape[0]};
    Value value{DType::Int8, shape, type.quantization,
                levels.reshaped({type.shape[0], type.shape[1]}).permuted({1, 0}).reshaped(shape)};
    value.quantization.value().axis = 3;
    value.blockMultiples = std::move(multiples);
    return push(std::move(value));
}

Operand HtpBuilder::bias() {
    const Tensor* known = context.constant(operands::bias);
    return known != nullptr ? coefficients(operands::bias, *known, 0) : input(operands::bias);
}

Operand HtpBuilder::coefficients(std::size_t index, const Tensor& arranged, std::int64_t axis) {
    if (!quantized()) return constant(arranged);
    Value value{arranged.dtype(), arranged.shape(), context.input(index).quantization, arranged};
    Quantization& qparams = value.quantization.value();
    qparams.axis = axis;
    const std::vector<float>& ofWeights = context.input(1).quantization.value().scales;
    if (context.precision.groupSize == 0 &&
        std::ranges::count(ofWeights, ofWeights[0]) == std::ssize(ofWeights))
        qparams = {{qparams.scale()}};
    value.fourBits = index == 1 && context.precision.weightBits == 4;
    if (value.fourBits) {
        const auto lowHalves = [&] {
            return changed<std::uint8_t>(arranged, [](std::uint8_t bits) { return bits & 0x0F; });
        };
        value.constant = context.constants.derive(hashOf("four bits", arranged), lowHalves);
    }
    return push(std::move(value));
}

Operand HtpBuilder::scalar(float value, const Shape& shape) {
    const Tensor values = Tensor::of(shape, std::vector(elementCount(shape), value));
    if (!quantized()) return constant(values);
    const DType dtype = context.result().dtype;
    const auto [lowest, highest] = integerRange(dtype);
    const float reach = value == 0 ? 1 : std::abs(value);
    const Quantization qparams{{reach / static_cast<float>(highest - lowest)},
                               static_cast<std::int32_t>(value < 0 ? highest : lowest)};
    return constant(quantizeValues(values, dtype, qparams), qparams);
}

Operand HtpBuilder::transposeAs(Operand operand, const Shape& shape, const Shape& order) {
    const Shape target = permute(shape, order);
    if (movesNothing(shape, order)) return reshape(operand, target);
    if (shape.size() <= maxDimensions) return transpose(reshape(operand, shape), order);
    const Permutation simple = simplest(shape, order);
    if (simple.shape.size() <= maxDimensions)
        return reshape(transposeAs(operand, simple.shape, simple.order), target);

    // Bring the dimensions to their places one by one; each such step merges into four.
    Shape placed = TensorType{.shape = simple.shape}.dimOrder();
    for (auto next = placed.begin(); next != placed.end(); ++next) {
        const auto from = std::ranges::find(placed, simple.order[next - placed.begin()]);
        const Shape before = placed;
        std::rotate(next, from, from + 1);
        operand = transposeAs(operand, permute(simple.shape, before),
                              permute(inversePermutation(before), placed));
    }
    return reshape(operand, target);
}

Interval HtpBuilder::storableRange() const {
    const TensorType& type = context.result();
    if (!type.quantization) return {-largestHalf, largestHalf};
    const auto valueAt = [&](std::int64_t stored) {
        return static_cast<float>(stored - type.quantization->zeroPoint) *
               type.quantization->scale();
    };
    return {valueAt(integerRange(type.dtype).lowest), valueAt(integerRange(type.dtype).highest)};
}

Result<void> HtpBuilder::requireOpenClamp() const {
    const auto [lowest, highest] = storableRange();
    const float step = quantized() ? context.result().quantization->scale() : 0;
    const auto stored = [&](float bound) {
        const float value = std::clamp(bound, lowest, highest);
        return step > 0 ? std::nearbyint(value / step) : value;
    };
    const Interval range = boundsOf(context.node().op);
    if (stored(range.low) != stored(range.high)) return {};
    return fail("its clamp leaves a single value, which the HTP cannot run");
}

Operand HtpBuilder::clampIfNeeded(Operand operand, Interval range) {
    if (!range.bounded()) return operand;
    if (!quantized()) return clamp(operand, range);
    // Saturation does the work where the integers end at the bounds, as they do behind a ReLU.
    const Interval storable = storableRange();
    const float slack = context.result().quantization->scale() / 2;
    const bool saturates = range.low < storable.low + slack && range.high > storable.high - slack;
    return saturates ? operand : clamp(operand, range);
}

Operand HtpBuilder::clamp(Operand operand, Interval range) {
    // The SDK fails to compile some graphs with a 16-bit Relu behind a convolution.
    if (range == Interval{.low = 0} && context.result().dtype != DType::Int16)
        return add("Relu", {operand}, shapeOf(operand));
    const auto [lowest, highest] = storableRange();
    return add("ReluMinMax", {operand}, shapeOf(operand),
               {real("min_value", std::clamp(range.low, lowest, highest)),
                real("max_value", std::clamp(range.high, lowest, highest))});
}

}  // namespace lowerdeck::qnn
