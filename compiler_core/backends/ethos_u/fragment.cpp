#include "compiler_core/backends/ethos_u/fragment.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace lowerdeck::ethos_u {
namespace {

Value valueOfType(const TensorType& type) {
    Value value{.type = tosaType(type.dtype), .shape = tosaShape(type)};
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
        case DType::Int8: return tosa::DType::INT8;
        case DType::Int16: return tosa::DType::INT16;
        case DType::Int32: return tosa::DType::INT32;
        case DType::Float32: return tosa::DType::FP32;
        default: return tosa::DType::UNKNOWN;
    }
}

Shape tosaShape(const TensorType& type) {
    return type.shape.empty() ? Shape{1} : type.physicalShape();
}

double fullReach(IntegerRange levels, std::int64_t zeroPoint) {
    const auto [lowest, highest] = levels;
    return static_cast<double>(std::max(zeroPoint - lowest, highest - zeroPoint));
}

FragmentBuilder::FragmentBuilder(const LoweringContext& context, Chip chip)
    : context(context), chip(chip) {
    for (const ValueId id : context.node().inputs) {
        TensorType type = context.graph[id].type;
        const Tensor* known = context.graph.constant(id);
        if (known != nullptr) type.order = DimOrder::Contiguous;
        const Value value = valueOfType(type);
        inputs_.push_back(known != nullptr ? add(value, known->reshaped(value.shape)) : add(value));
    }
}

Value FragmentBuilder::input(std::size_t input) {
    const Value value = stored(input);
    const bool arranged = content(value) == nullptr || value.rank() != 4 || wanted().rank() != 4;
    return arranged ? value : transpose(value, context.result().dimOrder());
}

Value FragmentBuilder::wanted() const {
    return valueOfType(context.result());
}

std::int64_t FragmentBuilder::axisOf(std::int64_t dim) const {
    return context.result().shape.empty() ? 0 : context.physicalDim(dim);
}

Shape FragmentBuilder::inMemoryOrder(const Shape& items) const {
    return permute(items, context.result().dimOrder());
}

const Tensor* FragmentBuilder::content(const Value& value) const {
    const std::optional<Tensor>& content = fragment_.tensors[value.index].content;
    return content ? &*content : nullptr;
}

Value FragmentBuilder::add(Value like, std::optional<Tensor> content) {
    like.index = fragment_.tensors.size();
    fragment_.tensors.push_back({like.type, like.shape, std::move(content)});
    return like;
}

Value FragmentBuilder::addLike(const Value& value, const Tensor& content) {
    return add(withShape(value, content.shape()), content);
}

Value FragmentBuilder::constant(const Tensor& tensor) {
    return add({.type = tosaType(tensor.dtype()), .shape = tensor.shape()}, tensor);
}

Value FragmentBuilder::constant48(std::span<const std::int32_t> numbers) {
    constexpr std::int64_t width = 6;
    const std::int64_t count = std::ssize(numbers);
    std::vector<std::uint8_t> packed(count * width);
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t number = numbers[i];
        std::memcpy(&packed[i * width], &number, width);
    }
    return add({.type = tosa::DType::INT48, .shape = {count}},
               Tensor::of({count, width}, std::move(packed)));
}

Value FragmentBuilder::scalar(tosa::DType type, double number, std::int64_t rank) {
    if (type == tosa::DType::INT48)
        return constant48(std::array{static_cast<std::int32_t>(number)});
    Value value = constant(Tensor::of(Shape(rank, 1), std::vector{number}).cast(storageOf(type)));
    value.reach = std::abs(number);
    return value;
}

Value FragmentBuilder::shapeValue(const Shape& numbers) {
    const Shape length{std::ssize(numbers)};
    return add({.type = tosa::DType::SHAPE, .shape = length}, Tensor::of(length, numbers));
}

Value FragmentBuilder::apply(tosa::Op op, const std::vector<Value>& inputs, Value like,
                             Attributes how) {
    const Value result = add(std::move(like));
    Fragment::Operator& added =
        fragment_.operators.emplace_back(Fragment::Operator{op, {}, result.index, std::move(how)});
    for (const Value& input : inputs) added.inputs.push_back(input.index);
    return result;
}

Value FragmentBuilder::reshape(const Value& value, const Shape& shape) {
    if (shape == value.shape) return value;
    if (const Tensor* known = content(value)) return addLike(value, known->reshaped(shape));
    return apply(tosa::Op::RESHAPE, {value, shapeValue(shape)}, withShape(value, shape));
}

Value FragmentBuilder::transpose(const Value& value, const Shape& order) {
    const Shape shape = permute(value.shape, order);
    if (movesNothing(value.shape, order)) return reshape(value, shape);
    if (const Tensor* known = content(value))
        return addLike(value, context.constants.permuted(*known, order));
    if (chip == Chip::U55) checkTransposeOnU55(value, order);
    return apply(tosa::Op::TRANSPOSE, {value}, withShape(value, shape), {.order = order});
}

void FragmentBuilder::checkTransposeOnU55(const Value& value, const Shape& order) {
    const std::int64_t rank = value.rank();
    if (value.type == tosa::DType::INT32) {
        if (rank > 4 || !std::is_sorted(order.begin(), order.end() - 1) || order.back() != rank - 2)
            refuse(
                fail("in int32, {} can only swap the last two of up to 4 dimensions", limiter()));
    }
    std::int64_t outer = 0;  // leading dimensions of size 1 that stay do not count
    while (order[outer] == outer && value.shape[outer] == 1) ++outer;
    Shape sizes(value.shape.begin() + outer, value.shape.end());
    std::ranges::sort(sizes, std::greater());
    sizes.resize(std::max<std::int64_t>(std::ssize(sizes) - 2, 1));
    limit(sizes.size() == 1 ? "the longest transposed dimension"
                            : "the product of all but the two shortest transposed dimensions",
          elementCount(sizes), longestAxis);
}

Value FragmentBuilder::slice(const Value& value, const Shape& begin, const Shape& size) {
    if (size == value.shape) return value;
    if (const Tensor* known = content(value)) {
        return addLike(value, context.constants.derive(hashOf("sliced", *known, begin, size), [&] {
            const Shape strides = contiguousStrides(value.shape);
            return known->gathered(
                size, strides, std::inner_product(begin.begin(), begin.end(), strides.begin(), 0L));
        }));
    }
    return apply(tosa::Op::SLICE, {value, shapeValue(begin), shapeValue(size)},
                 withShape(value, size));
}

Value FragmentBuilder::tile(const Value& value, const Shape& multiples) {
    if (elementCount(multiples) == 1) return value;
    Shape shape = value.shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) shape[axis] *= multiples[axis];
    return apply(tosa::Op::TILE, {value, shapeValue(multiples)}, withShape(value, shape));
}

Value FragmentBuilder::concat(std::vector<Value> parts, std::int64_t axis) {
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

Value FragmentBuilder::pad(const Value& value, const Shape& before, const Shape& after,
                           double filler) {
    Shape shape = value.shape;
    Shape amounts;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        shape[axis] += before[axis] + after[axis];
        amounts.insert(amounts.end(), {before[axis], after[axis]});
    }
    if (shape == value.shape) return value;
    return apply(tosa::Op::PAD, {value, shapeValue(amounts), scalar(value.type, filler)},
                 withShape(value, shape));
}

std::string_view FragmentBuilder::limiter() const {
    if (chip == Chip::AnyTosa) return "TOSA";
    if (chip == Chip::U85) return "Ethos-U85";
    return context.recipe.target.starts_with("ethos-u65") ? "Ethos-U65" : "Ethos-U55";
}

void FragmentBuilder::refuse(Error reason) {
    if (!refusal_) refusal_ = std::move(reason);
}

void FragmentBuilder::limit(std::string_view what, std::int64_t value, std::int64_t most) {
    if (value > most) refuse(fail("{} is {}; {} allows up to {}", what, value, limiter(), most));
}

void FragmentBuilder::limitOnU55(std::string_view what, std::int64_t value, std::int64_t most) {
    if (chip == Chip::U55) limit(what, value, most);
}

Result<Fragment> FragmentBuilder::finish(const Value& result) && {
    if (refusal_) return *refusal_;
    const Value expected = wanted();
    if (result.shape != expected.shape || result.type != expected.type) {
        return fail("lowering it gave {} {} instead of {}", tosa::EnumNameDType(result.type),
                    result.shape, context.result());
    }
    fragment_.result = result.index;
    return std::move(fragment_);
}

}  // namespace lowerdeck::ethos_u
