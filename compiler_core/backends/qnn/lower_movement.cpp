#include "compiler_core/backends/qnn/operators.h"

#include "compiler_core/backends/api/common.h"

namespace lowerdeck::qnn {
namespace {

/// `amounts` has what goes before and after, for each physical dimension.
Operand padded(FragmentBuilder& htp, Operand operand, const Shape& amounts, double value) {
    constexpr int withConstant = 0;
    Shape shape = htp.shapeOf(operand);
    for (std::size_t side = 0; side < amounts.size(); ++side) shape[side / 2] += amounts[side];
    return htp.add("Pad", {operand}, shape,
                   {count("scheme", withConstant), table("pad_amount", amounts, 2),
                    real("pad_constant_value", value)});
}

}  // namespace

Shape around(const Shape& shape, std::int64_t dim) {
    const auto middle = shape.begin() + dim;
    return {elementCount({shape.begin(), middle}), *middle,
            elementCount({middle + 1, shape.end()})};
}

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

Operand stridedSlice(FragmentBuilder& htp, Operand operand, const Shape& begin, const Shape& size,
                     const Shape& steps) {
    Shape ranges;
    for (std::size_t dim = 0; dim < size.size(); ++dim) {
        const std::int64_t last = begin[dim] + (size[dim] - 1) * steps[dim];
        ranges.insert(ranges.end(), {begin[dim], last + 1, steps[dim]});
    }
    return htp.add("StridedSlice", {operand}, size, {table("ranges", ranges, 3, "INT_32")});
}

Traits traits(const Reshape& /*op*/, const Candidate& candidate) {
    return anyPrecision(layoutOfReshape(candidate.graph, candidate.node), RangeRule::KeepInput);
}

Result<Operand> lower(const Reshape& /*op*/, FragmentBuilder& htp) {
    return htp.input(0);
}

Traits traits(const Permute& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Permute& op, FragmentBuilder& htp) {
    return htp.inputInOrder(0, permute(op.order, htp.context().result().dimOrder()));
}

Traits traits(const Reorder& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Reorder& /*op*/, FragmentBuilder& htp) {
    return htp.inputInOrder(0, htp.context().result().dimOrder());
}

Traits traits(const Expand& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Uniform, RangeRule::KeepInput);
}

Result<Operand> lower(const Expand& /*op*/, FragmentBuilder& htp) {
    const LoweringContext& context = htp.context();
    Shape from = permute(context.input(0).shape, context.result().dimOrder());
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
    Shape repeats = to;
    for (std::size_t dim = 0; dim < repeats.size(); ++dim) repeats[dim] /= from[dim];
    return htp.add("Tile", {htp.reshape(htp.input(0), from)}, to, {list("multiples", repeats)});
}

Traits traits(const Slice& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Uniform, RangeRule::KeepInput);
}

Result<Operand> lower(const Slice& op, FragmentBuilder& htp) {
    const LoweringContext& context = htp.context();
    if (context.result().shape.size() <= maxDimensions) {
        return stridedSlice(htp, htp.input(0), permute(op.begin, context.result().dimOrder()),
                            htp.result().shape, Shape(op.begin.size(), 1));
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

Traits traits(const Pad& op, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Uniform, rangeOfPad(op));
}

Result<Operand> lower(const Pad& op, FragmentBuilder& htp) {
    const Shape order = htp.context().result().dimOrder();
    Shape shape = permute(htp.context().input(0).shape, order);
    Shape amounts;
    for (const std::int64_t dim : order)
        amounts.insert(amounts.end(), {op.before[dim], op.after[dim]});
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

Traits traits(const Concat& /*op*/, const Candidate& /*candidate*/) {
    return anyPrecision(Layout::Uniform, RangeRule::ImposeOnInputs);
}

Result<Operand> lower(const Concat& op, FragmentBuilder& htp) {
    const LoweringContext& context = htp.context();
    const bool merges = context.result().shape.size() > maxDimensions;
    Operands parts;
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i) {
        const Operand part = htp.input(i);
        parts.push_back(merges ? htp.reshape(part, around(context.input(i).shape, op.dim)) : part);
    }
    if (parts.size() == 1) return parts[0];
    return htp.add("Concat", parts,
                   merges ? around(context.result().shape, op.dim) : htp.result().shape,
                   {count("axis", merges ? 1 : htp.context().physicalDim(op.dim))});
}

}  // namespace lowerdeck::qnn
