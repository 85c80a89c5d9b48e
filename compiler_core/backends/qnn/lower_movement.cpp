#include "compiler_core/backends/qnn/fragment.h"

#include <algorithm>

namespace lowerdeck::qnn {
namespace {

/// `amounts` has what goes before and after, for each physical dimension.
Operand padded(HtpBuilder& htp, Operand operand, const Shape& amounts, double value) {
    constexpr int withConstant = 0;
    Shape shape = htp.shapeOf(operand);
    for (std::size_t side = 0; side < amounts.size(); ++side) shape[side / 2] += amounts[side];
    return htp.add("Pad", {operand}, shape,
                   {count("scheme", withConstant), table("pad_amount", amounts, 2),
                    real("pad_constant_value", value)});
}

/// Every `steps`th element of a box, all in physical order.
Operand stridedSlice(HtpBuilder& htp, Operand operand, const Shape& begin, const Shape& size,
                     const Shape& steps) {
    Shape ranges;
    for (std::size_t dim = 0; dim < size.size(); ++dim) {
        const std::int64_t last = begin[dim] + (size[dim] - 1) * steps[dim];
        ranges.insert(ranges.end(), {begin[dim], last + 1, steps[dim]});
    }
    return htp.add("StridedSlice", {operand}, size, {table("ranges", ranges, 3, "INT_32")});
}

Traits reshapeTraits(const Reshape& /*op*/, const Candidate& candidate) {
    return anyPrecision(layoutOfReshape(candidate.graph, candidate.node), RangeRule::KeepInput);
}

Result<Operand> lowerReshape(const Reshape& /*op*/, HtpBuilder& htp) {
    return htp.input(0);
}

Result<Operand> lowerPermute(const Permute& op, HtpBuilder& htp) {
    return htp.inputInOrder(0, htp.context.inMemoryOrder(op.order));
}

Result<Operand> lowerReorder(const Reorder& /*op*/, HtpBuilder& htp) {
    return htp.inputInOrder(0, htp.context.result().dimOrder());
}

Result<Operand> lowerExpand(const Expand& /*op*/, HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    Shape from = context.inMemoryOrder(context.input(0).shape);
    Shape to = context.result().physicalShape();
    if (to.size() > maxDimensions) std::tie(from, to) = mergedAlike(from, to);
    if (to.size() > maxDimensions) {
        Operand values = htp.input(0);
        for (std::int64_t dim = 0; dim < std::ssize(to); ++dim) {
            if (from[dim] == to[dim]) continue;
            values = htp.reshape(values, around(from, dim));
            from[dim] = to[dim];
            values =
                htp.add("Tile", {values}, around(from, dim), {list("multiples", {1, to[dim], 1})});
        }
        return values;
    }
    const Shape repeats = zipped(to, from, std::divides());
    return htp.add("Tile", {htp.reshape(htp.input(0), from)}, to, {list("multiples", repeats)});
}

Result<Operand> lowerSlice(const Slice& op, HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    if (context.result().shape.size() <= maxDimensions) {
        return stridedSlice(htp, htp.input(0), context.inMemoryOrder(op.begin), htp.result.shape,
                            Shape(op.begin.size(), 1));
    }
    Operand values = htp.input(0);
    Shape shape = context.input(0).shape;
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        if (shape[dim] == op.size[dim]) continue;
        values = htp.reshape(values, around(shape, dim));
        shape[dim] = op.size[dim];
        values = stridedSlice(htp, values, {0, op.begin[dim], 0}, around(shape, dim), {1, 1, 1});
    }
    return values;
}

Result<Operand> lowerPad(const Pad& op, HtpBuilder& htp) {
    Shape shape = htp.context.inMemoryOrder(htp.context.input(0).shape);
    const Shape amounts =
        interleaved(htp.context.inMemoryOrder(op.before), htp.context.inMemoryOrder(op.after));
    Operand values = htp.input(0);
    // The HTP pads reliably only the height and the width.
    const bool spatial =
        shape.size() == maxDimensions && amounts[0] + amounts[1] + amounts[6] + amounts[7] == 0;
    if (spatial) return padded(htp, values, amounts, op.value);
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        const std::int64_t before = amounts[2 * dim];
        const std::int64_t after = amounts[2 * dim + 1];
        if (before + after == 0) continue;
        values = padded(htp, htp.reshape(values, asOneImage(shape, dim)),
                        {0, 0, 0, 0, before, after, 0, 0}, op.value);
        shape[dim] += before + after;
    }
    return values;
}

Result<Operand> lowerConcat(const Concat& op, HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    const bool merges = context.result().shape.size() > maxDimensions;
    Operands parts;
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i) {
        const Operand part = htp.input(i);
        parts.push_back(merges ? htp.reshape(part, around(context.input(i).shape, op.dim)) : part);
    }
    if (parts.size() == 1) return parts[0];
    return htp.add("Concat", parts,
                   merges ? around(context.result().shape, op.dim) : htp.result.shape,
                   {count("axis", merges ? 1 : htp.context.physicalDim(op.dim))});
}

Result<Operand> lowerFlip(const Aten& op, HtpBuilder& htp) {
    const Shape shape = atLeastVector(htp.context.result().shape);
    Operand values = htp.input(0);
    for (const std::int64_t dim : std::get<Shape>(op.arguments.at(1))) {
        const Shape extents = around(shape, (dim + std::ssize(shape)) % std::ssize(shape));
        const Shape ranges{0, extents[0], 1, extents[1] - 1, -1, -1, 0, extents[2], 1};
        values = htp.add("StridedSlice", {htp.reshape(values, extents)}, extents,
                         {table("ranges", ranges, 3, "INT_32")});
    }
    return values;
}

Result<Operand> lowerReflection(const Aten& op, HtpBuilder& htp) {
    const auto& sides = std::get<Shape>(op.arguments.at(1));  // left, right, top, bottom
    if (htp.context.result().rank() != 4 || std::ranges::min(sides) < 0)
        return fail("the HTP reflects only a batch of images, and only outwards");
    constexpr int mirrorReflect = 2;
    const Shape amounts{0, 0, sides[2], sides[3], sides[0], sides[1], 0, 0};
    return htp.apply("Pad", {htp.input(0)},
                     {count("scheme", mirrorReflect), table("pad_amount", amounts, 2)});
}

}  // namespace

Shape asOneImage(const Shape& shape, std::int64_t dim) {
    Shape image = around(shape, dim);
    image.insert(image.begin(), 1);
    return image;
}

std::pair<Shape, Shape> mergedAlike(const Shape& left, const Shape& right) {
    std::pair<Shape, Shape> shapes{{1}, {1}};
    auto& [first, second] = shapes;
    for (std::size_t dim = 0; dim < left.size(); ++dim) {
        const bool alike =
            (first.back() == 1) == (left[dim] == 1) && (second.back() == 1) == (right[dim] == 1);
        if (!alike && first.back() * second.back() > 1 && left[dim] * right[dim] > 1) {
            first.push_back(1);
            second.push_back(1);
        }
        first.back() *= left[dim];
        second.back() *= right[dim];
    }
    return shapes;
}

Rows movementRows() {
    const auto moves = [](Layout layout) { return anyPrecision(layout, RangeRule::KeepInput); };
    return {
        {reshapeTraits, lowerReshape},
        {moves(Layout::Free), lowerPermute},
        {moves(Layout::Free), lowerReorder},
        {moves(Layout::Uniform), lowerExpand},
        {moves(Layout::Uniform), lowerSlice},
        {[](const Pad& op) { return anyPrecision(Layout::Uniform, rangeOfPad(op)); }, lowerPad},
        {anyPrecision(Layout::Uniform, RangeRule::ImposeOnInputs), lowerConcat},
        {moves(Layout::Contiguous), lowerFlip, "aten::flip"},
        {moves(Layout::ChannelsLast), lowerReflection, "aten::reflection_pad2d"},
    };
}

}  // namespace lowerdeck::qnn
