// Exact rewrites for tensors with too many dimensions, or too long ones.

#include <algorithm>
#include <numeric>

#include "compiler_core/passes/remedies/remedies.h"

namespace lowerdeck::remedy {
namespace {

constexpr std::int64_t maxRank = 4;
constexpr std::int64_t maxTranspose = 65536;

/// The product of the dimensions from `first` up to `end`.
std::int64_t extentOf(const Shape& shape, std::int64_t first, std::int64_t end) {
    return elementCount({shape.begin() + first, shape.begin() + end});
}

Shape around(const Shape& shape, std::int64_t first, std::int64_t end) {
    return {extentOf(shape, 0, first), extentOf(shape, first, end),
            extentOf(shape, end, std::ssize(shape))};
}

/// Brings one run of dimensions after another to its place, each by a swap of two blocks.
ValueId permuteInBlocks(const Node& node, Rewriter& rewriter, const Shape& wanted) {
    ValueId value = node.input();
    Shape shape = rewriter.shapeOf(value);
    Shape order(wanted.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t place = 0; place < std::ssize(order); ++place) {
        const std::int64_t from = std::ranges::find(order, wanted[place]) - order.begin();
        const std::int64_t end =
            std::mismatch(order.begin() + from, order.end(), wanted.begin() + place).first -
            order.begin();
        const Shape blocks{extentOf(shape, 0, place), extentOf(shape, place, from),
                           extentOf(shape, from, end), extentOf(shape, end, std::ssize(shape))};
        if (blocks[1] > 1 && blocks[2] > 1)
            value = rewriter.emit(Permute{{0, 2, 1, 3}}, {rewriter.reshape(value, blocks)});
        for (Shape* list : {&order, &shape})
            std::rotate(list->begin() + place, list->begin() + from, list->begin() + end);
    }
    return value;
}

/// Joins neighbouring dimensions in which the same inputs broadcast.
ValueId elementwiseInFewer(const Node& node, Rewriter& rewriter) {
    const Shape& result = node.type.shape;
    std::vector<Shape> shapes(node.inputs.size(), Shape{1});
    std::optional<std::vector<bool>> last;
    for (std::size_t dim = 0; dim < result.size(); ++dim) {
        if (result[dim] == 1) continue;
        std::vector<bool> broadcasts;
        for (const ValueId input : node.inputs)
            broadcasts.push_back(rewriter.shapeOf(input)[dim] == 1);
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            if (last && *last != broadcasts) shapes[index].push_back(1);
            shapes[index].back() *= rewriter.shapeOf(node.inputs[index])[dim];
        }
        last = broadcasts;
    }
    ValueIds inputs;
    for (const Shape& shape : shapes)
        inputs.push_back(rewriter.reshape(node.inputs[inputs.size()], shape));
    return rewriter.emit(node.op, inputs);
}

std::optional<ValueId> inFewerDimensions(const Node& node, Rewriter& rewriter) {
    const auto inputAround = [&](std::size_t index, std::int64_t first, std::int64_t end) {
        return rewriter.reshape(node.inputs[index],
                                around(rewriter.shapeOf(node.inputs[index]), first, end));
    };
    if (node.has(OpTrait::Elementwise)) return elementwiseInFewer(node, rewriter);
    if (const auto* op = node.as<Permute>()) return permuteInBlocks(node, rewriter, op->order);
    if (const auto* op = node.as<Softmax>())
        return rewriter.emit(Softmax{1}, {inputAround(0, op->dim, op->dim + 1)});
    if (const auto* op = node.as<Reduce>();
        op != nullptr && op->dims.back() - op->dims.front() < std::ssize(op->dims))
        return rewriter.emit(Reduce{op->kind, {1}},
                             {inputAround(0, op->dims.front(), op->dims.back() + 1)});
    if (const auto* op = node.as<Concat>()) {
        ValueIds parts;
        while (parts.size() < node.inputs.size())
            parts.push_back(inputAround(parts.size(), op->dim, op->dim + 1));
        return rewriter.emit(Concat{1}, parts);
    }
    const auto* box = node.as<Slice>();
    if (box == nullptr) return {};
    ValueId value = node.input();
    Shape shape = rewriter.shapeOf(value);
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        if (box->size[dim] == shape[dim]) continue;
        value = rewriter.slice(rewriter.reshape(value, around(shape, dim, dim + 1)), 1,
                               box->begin[dim], box->size[dim]);
        shape[dim] = box->size[dim];
    }
    return value;
}

}  // namespace

std::optional<ValueId> lowerRank(const Node& node, Rewriter& rewriter) {
    if (node.type.rank() <= maxRank || node.type.byteSize() == 0) return {};
    const std::optional<ValueId> result = inFewerDimensions(node, rewriter);
    return result ? std::optional(rewriter.reshape(*result, node.type.shape)) : std::nullopt;
}

std::optional<ValueId> sliceTranspose(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Permute>();
    if (op == nullptr) return {};
    const Shape shape = rewriter.shapeOf(node.input());
    const auto longest = std::ranges::max_element(shape);
    if (*longest < 2) return {};
    // A U55 counts all but the two shortest dimensions together, and at least the longest.
    Shape sizes = shape;
    std::erase(sizes, 1);
    std::ranges::sort(sizes);
    const std::int64_t load =
        extentOf(sizes, std::min<std::int64_t>(2, std::ssize(sizes) - 1), std::ssize(sizes));
    const std::int64_t step =
        std::clamp<std::int64_t>(maxTranspose / (load / *longest), 1, (*longest + 1) / 2);
    const std::int64_t dim = longest - shape.begin();
    ValueIds parts;
    for (std::int64_t begin = 0; begin < *longest; begin += step)
        parts.push_back(rewriter.emit(
            *op, {rewriter.slice(node.input(), dim, begin, std::min(step, *longest - begin))}));
    return rewriter.emit(Concat{std::ranges::find(op->order, dim) - op->order.begin()}, parts);
}

}  // namespace lowerdeck::remedy
