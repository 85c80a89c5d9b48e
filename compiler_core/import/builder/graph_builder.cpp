#include "compiler_core/import/builder/graph_builder.h"

#include <algorithm>

#include "compiler_core/base/ranges.h"

namespace lowerdeck::importing {

std::int64_t normalizedDim(std::int64_t dim, std::int64_t rank) {
    const std::int64_t count = std::max<std::int64_t>(rank, 1);
    if (dim < -count || dim >= count)
        throw Refused(fail("a tensor of rank {} has no dimension {}", rank, dim));
    return dim < 0 ? dim + count : dim;
}

void GraphBuilder::setOrigin(OriginPtr origin) {
    origin_ = std::move(origin);
    maxNodes_ += limits::nodesPerExported;
}

Result<void> GraphBuilder::requireRoom(std::size_t nodes) const {
    if (graph_.size() + nodes <= maxNodes_) return {};
    return fail("it unrolls the model to more than {} nodes; use a shorter sequence or fewer parts",
                limits::unrolledNodes);
}

Value GraphBuilder::append(Op op, ValueIds inputs, TensorType type, Origins origins) {
    orRefuse(requireRoom(1));
    return {graph_.add(std::move(op), std::move(inputs), std::move(type), std::move(origins))};
}

Placeholder GraphBuilder::placeholder(Value value) const {
    Placeholder result{dtype(value), shape(value), contiguousStrides(shape(value)), {}};
    if (isConstant(value)) result.constant = content(value);
    return result;
}

Value GraphBuilder::constant(Tensor value) {
    TensorType type{value.dtype(), value.shape()};
    return append(Constant{std::move(value)}, {}, std::move(type));
}

Value GraphBuilder::quantizedConstant(Tensor stored, Quantization quantization) {
    TensorType type{stored.dtype(), stored.shape(), DimOrder::Contiguous, std::move(quantization)};
    return append(Constant{std::move(stored)}, {}, std::move(type));
}

Value GraphBuilder::stored(Tensor value) {
    storedBytes_ += value.bytes().size();
    ++maxNodes_;
    return constant(std::move(value));
}

void GraphBuilder::reserve(DType dtype, const Shape& shape) {
    requireWithinLimits(dtype, shape);
    foldedBytes_ += elementCount(shape) * sizeOf(dtype);
    if (foldedBytes_ > limits::foldedBytes(storedBytes_)) {
        throw Refused(fail("it computes {} bytes of constants, and the limit is {}", foldedBytes_,
                           limits::foldedBytes(storedBytes_)));
    }
}

Value GraphBuilder::filled(const Shape& shape, float value) {
    reserve(DType::Float32, shape);
    return constant(Tensor::of(shape, std::vector(elementCount(shape), value)));
}

Value GraphBuilder::rearrangedConstant(const Op& op, Value constant, const Shape& shape) {
    const auto* permutation = std::get_if<Permute>(&op);
    const auto rearranged = [&](const Tensor& tensor) {
        return permutation != nullptr ? tensor.permuted(permutation->order)
                                      : tensor.reshaped(shape);
    };
    std::optional<Quantization> qparams = node(constant).type.quantization;
    if (qparams && qparams->groupSize > 0) qparams.reset();
    if (qparams && qparams->axis && permutation != nullptr) {
        qparams->axis = inversePermutation(permutation->order)[*qparams->axis];
    } else if (qparams && qparams->axis) {
        const auto axis = static_cast<std::size_t>(*qparams->axis);
        const Shape before = this->shape(constant);
        if (shape.size() <= axis ||
            !std::equal(before.begin(), before.begin() + *qparams->axis + 1, shape.begin()))
            qparams.reset();
    }
    if (!qparams) return this->constant(rearranged(content(constant)));
    return quantizedConstant(rearranged(std::get<Constant>(node(constant).op).value), *qparams);
}

Value GraphBuilder::add(Op op, const Values& inputs) {
    ValueIds ids = transformed<ValueId>(inputs, &Value::index);
    TensorType type = orRefuse(infer(op, graph_.logicalTypes(ids)));
    requireWithinLimits(type.dtype, type.shape);
    if (type.byteSize() == 0) return constant(Tensor::zeros(type.dtype, type.shape));
    if (!std::ranges::all_of(inputs, [&](Value input) { return isConstant(input); })) {
        return append(std::move(op), std::move(ids), std::move(type), {origin_});
    }
    if (!std::holds_alternative<Reshape>(op)) reserve(type.dtype, type.shape);
    if (overlaps(traitsOfOp(op), OpTrait::Rearrangement)) {
        return rearrangedConstant(op, inputs[0], type.shape);
    }
    std::vector<Tensor> contents;
    for (const Value input : inputs) contents.push_back(content(input));
    const AtenForm form = toAten(graph_, Node{std::move(op), std::move(ids), std::move(type), {}});
    return constant(orRefuse(evaluate(form, contents)).front());
}

Value GraphBuilder::reshape(Value value, const Shape& shape) {
    return node(value).type.shape == shape ? value : add(Reshape{shape}, {value});
}

Value GraphBuilder::permute(Value value, const Shape& order) {
    return order == node(value).type.dimOrder() ? value : add(Permute{order}, {value});
}

Value GraphBuilder::transpose(Value value, std::int64_t first, std::int64_t second) {
    Shape order = node(value).type.dimOrder();
    if (order.empty()) return value;
    std::swap(order[normalizedDim(first, rank(value))], order[normalizedDim(second, rank(value))]);
    return permute(value, order);
}

Value GraphBuilder::withRank(Value value, std::int64_t rank) {
    Shape padded = shape(value);
    padded.insert(padded.begin(), std::max<std::int64_t>(rank - std::ssize(padded), 0), 1);
    return reshape(value, padded);
}

Value GraphBuilder::expand(Value value, const Shape& shape) {
    value = withRank(value, std::ssize(shape));
    return node(value).type.shape == shape ? value : add(Expand{shape}, {value});
}

Value GraphBuilder::slice(Value value, std::int64_t dim, std::int64_t begin, std::int64_t size) {
    Slice box{Shape(rank(value)), shape(value)};
    if (begin == 0 && box.size.at(dim) == size) return value;
    box.begin.at(dim) = begin;
    box.size.at(dim) = size;
    return add(std::move(box), {value});
}

Value GraphBuilder::concat(Values parts, std::int64_t dim) {
    const auto isEmpty = [&](Value part) { return elementCount(shape(part)) == 0; };
    if (!std::ranges::all_of(parts, isEmpty)) std::erase_if(parts, isEmpty);
    if (parts.size() == 1) return parts[0];
    return add(Concat{normalizedDim(dim, rank(parts.at(0)))}, parts);
}

Value GraphBuilder::cast(Value value, DType dtype) {
    return this->dtype(value) == dtype ? value : aten("aten::_to_copy", {value, dtype});
}

Value GraphBuilder::unary(Unary::Kind kind, Value value) {
    return add(Unary{kind}, {value});
}

Value GraphBuilder::binary(Binary::Kind kind, Value left, Value right) {
    const std::int64_t common = std::max(rank(left), rank(right));
    left = withRank(left, common);
    right = withRank(right, common);
    return add(Binary{kind}, {left, right});
}

Value GraphBuilder::binary(Binary::Kind kind, Value left, double right) {
    return binary(kind, left, filled(Shape(rank(left), 1), static_cast<float>(right)));
}

}  // namespace lowerdeck::importing
