#include "compiler_core/backends/ethos_u/fragment.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "compiler_core/backends/ethos_u/transposes.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

Value annotated(const Entry& entry, const TensorType& type) {
    Value value{.type = entry.type, .shape = entry.shape};
    if (!type.quantization) return value;
    value.scale = type.quantization->scale();
    value.zeroPoint = type.quantization->zeroPoint;
    value.reach = fullReach(integerRange(type.dtype), value.zeroPoint);
    return value;
}

DType storageOf(tosa::DType type) {
    switch (type) {
        case tosa::DType::INT8: return DType::Int8;
        case tosa::DType::INT16: return DType::Int16;
        case tosa::DType::INT32: return DType::Int32;
        default: return DType::Float32;
    }
}

Value withShape(Value value, Shape shape) {
    value.shape = std::move(shape);
    return value;
}

}  // namespace

tosa::DType tosaType(DType dtype) {
    switch (dtype) {
        case DType::Bool: return tosa::DType::BOOL;
        case DType::UInt8:  // TOSA's integers have no sign of their own
        case DType::Int8: return tosa::DType::INT8;
        case DType::Int16: return tosa::DType::INT16;
        case DType::Int64:
        case DType::Int32: return tosa::DType::INT32;
        case DType::Float32: return tosa::DType::FP32;
        default: return tosa::DType::UNKNOWN;
    }
}

double fullReach(IntegerRange range, std::int64_t zeroPoint) {
    const auto [lowest, highest] = range;
    return static_cast<double>(std::max(zeroPoint - lowest, highest - zeroPoint));
}

TosaBuilder::TosaBuilder(const LoweringContext& node, Chip chip)
    : FragmentBuilder(node), chip(chip) {
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i) {
        const Operand operand = storedInput(i);
        inputs_.emplace_back(annotated((*this)[operand], context.input(i))).operand = operand;
    }
}

Value TosaBuilder::arranged(std::size_t index) {
    const Value& value = inputs_[index];
    const bool inOrder = content(value) == nullptr || value.rank() != 4 || result.shape.size() != 4;
    return inOrder ? value : transpose(value, context.result().dimOrder());
}

Value TosaBuilder::wanted() const {
    return annotated(result, context.result());
}

const Tensor* TosaBuilder::content(const Value& value) const {
    const std::optional<Tensor>& known = (*this)[value.operand].constant;
    return known ? &*known : nullptr;
}

Value TosaBuilder::at(Operand operand, Value like) const {
    like.operand = operand;
    like.type = (*this)[operand].type;
    like.shape = (*this)[operand].shape;
    return like;
}

Value TosaBuilder::constant(const Tensor& tensor) {
    return at(push({tosaType(tensor.dtype()), tensor.shape(), {}, tensor}), {});
}

Value TosaBuilder::constant48(std::span<const std::int32_t> numbers) {
    constexpr std::int64_t width = 6;
    const std::int64_t count = std::ssize(numbers);
    std::vector<std::uint8_t> packed(count * width);
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t number = numbers[i];
        std::memcpy(&packed[i * width], &number, width);
    }
    return at(
        push({tosa::DType::INT48, {count}, {}, Tensor::of({count, width}, std::move(packed))}), {});
}

Value TosaBuilder::scalar(tosa::DType type, double number, std::int64_t rank) {
    if (type == tosa::DType::INT48)
        return constant48(std::array{static_cast<std::int32_t>(number)});
    Value value = constant(Tensor::of(Shape(rank, 1), std::vector{number}).cast(storageOf(type)));
    value.reach = std::abs(number);
    return value;
}

Value TosaBuilder::shapeValue(const Shape& numbers) {
    const Shape length{std::ssize(numbers)};
    return at(push({tosa::DType::SHAPE, length, {}, Tensor::of(length, numbers)}), {});
}

Value TosaBuilder::apply(tosa::Op op, const std::vector<Value>& inputs, Value like,
                         Attributes how) {
    Operands operands = transformed<Operand>(inputs, &Value::operand);
    like.operand = addAs({like.type, like.shape}, op, std::move(operands), std::move(how));
    return like;
}

Value TosaBuilder::reshape(const Value& value, const Shape& shape) {
    return at(FragmentBuilder::reshape(value.operand, shape), value);
}

Value TosaBuilder::transpose(const Value& value, const Shape& order) {
    return at(FragmentBuilder::transpose(value.operand, order), value);
}

Operand TosaBuilder::addReshape(Operand operand, Entry output) {
    const Operand shape = shapeValue(output.shape).operand;
    return addAs(std::move(output), tosa::Op::RESHAPE, {operand, shape});
}

Operand TosaBuilder::addTranspose(Operand operand, const Shape& order, Entry output) {
    if (const std::optional<Tensor>& known = (*this)[operand].constant) {
        output.constant = context.constants.permuted(*known, order);
        return push(std::move(output));
    }
    const auto direct = [&](Operand of, const Shape& steps) {
        return addAs((*this)[of].withShape(permute(shapeOf(of), steps)), tosa::Op::TRANSPOSE, {of},
                     {.order = steps});
    };
    if (chip != Chip::U55) return direct(operand, order);
    const Result<std::vector<Permutation>> steps = transposesOnU55(
        output.type == tosa::DType::INT32, shapeOf(operand), order, context.constants);
    if (!steps) refuse(fail("{} cannot transpose it", limiter()).because(steps.error()));
    if (!steps || steps->empty()) return direct(operand, order);
    for (const Permutation& step : *steps)
        operand = direct(FragmentBuilder::reshape(operand, step.shape), step.order);
    return FragmentBuilder::reshape(operand, output.shape);
}

Tensor TosaBuilder::encode(Tensor tensor, const Entry& /*value*/) {
    if (tensor.dtype() != DType::Int64) return tensor;
    return context.constants.derive(hashOf("indices", tensor),
                                    [&] { return tensor.cast(DType::Int32); });
}

Value TosaBuilder::slice(const Value& value, const Shape& begin, const Shape& size) {
    if (size == value.shape) return value;
    if (const Tensor* known = content(value)) {
        const Tensor part = context.constants.derive(hashOf("sliced", *known, begin, size), [&] {
            const Shape strides = contiguousStrides(value.shape);
            return known->gathered(
                size, strides, std::inner_product(begin.begin(), begin.end(), strides.begin(), 0L));
        });
        return at(push({value.type, size, {}, part}), value);
    }
    return apply(tosa::Op::SLICE, {value, shapeValue(begin), shapeValue(size)},
                 withShape(value, size));
}

Value TosaBuilder::tile(const Value& value, const Shape& multiples) {
    if (elementCount(multiples) == 1) return value;
    const Shape shape = zipped(value.shape, multiples, std::multiplies());
    return apply(tosa::Op::TILE, {value, shapeValue(multiples)}, withShape(value, shape));
}

Value TosaBuilder::concat(std::vector<Value> parts, std::int64_t axis) {
    constexpr std::ptrdiff_t longestList = 64;
    while (parts.size() > 1) {
        const auto end = parts.begin() + std::min(longestList, std::ssize(parts));
        const std::vector<Value> first(parts.begin(), end);
        Value whole = first.front();
        whole.shape[axis] = 0;
        for (const Value& part : first) whole.shape[axis] += part.shape[axis];
        parts.erase(parts.begin() + 1, end);
        parts.front() = apply(tosa::Op::CONCAT, first, whole, {.axis = axis});
    }
    return parts.front();
}

Value TosaBuilder::pad(const Value& value, const Shape& before, const Shape& after, double filler) {
    const Shape shape = zipped(value.shape, zipped(before, after, std::plus()), std::plus());
    if (shape == value.shape) return value;
    return apply(tosa::Op::PAD,
                 {value, shapeValue(interleaved(before, after)), scalar(value.type, filler)},
                 withShape(value, shape));
}

std::string_view TosaBuilder::limiter() const {
    if (chip == Chip::AnyTosa) return "TOSA";
    if (chip == Chip::U85) return "Ethos-U85";
    return lowered(context.recipe.target).starts_with("ethos-u65") ? "Ethos-U65" : "Ethos-U55";
}

void TosaBuilder::refuse(Error reason) {
    if (!refusal_) refusal_ = std::move(reason);
}

void TosaBuilder::limit(std::string_view what, std::int64_t value, std::int64_t max) {
    if (value > max) refuse(fail("{} is {}; {} allows up to {}", what, value, limiter(), max));
}

void TosaBuilder::limitOnU55(std::string_view what, std::int64_t value, std::int64_t max) {
    if (chip == Chip::U55) limit(what, value, max);
}

Result<Lowered> TosaBuilder::finish(const Value& value) && {
    if (refusal_) return *refusal_;
    if (value.shape == result.shape && value.type == result.type) return release(value.operand);
    return fail("lowering it gave {} {} instead of {}", tosa::EnumNameDType(value.type),
                value.shape, context.result());
}

}  // namespace lowerdeck::ethos_u
