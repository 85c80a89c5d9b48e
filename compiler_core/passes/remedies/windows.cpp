// Exact rewrites of convolutions and pools.

#include <algorithm>

#include "compiler_core/passes/remedies/remedies.h"

namespace lowerdeck::remedy {
namespace {

/// Limits that every supported NPU meets.
constexpr std::int64_t maxStride = 3;
constexpr std::int64_t maxKernel = 64;
constexpr std::int64_t maxGroups = 64;

/// The largest factor up to `maxStride`; 1 for a larger prime.
std::int64_t shortStep(std::int64_t step) {
    std::int64_t factor = maxStride;
    while (step % factor != 0) --factor;
    return factor;
}

/// Every `step`th position along one dimension of an image, with movements only.
ValueId everyNth(Rewriter& rewriter, ValueId image, std::size_t dim, std::int64_t step) {
    if (step == 1) return image;
    Shape shape = rewriter.shapeOf(image);
    const std::int64_t count = (shape[dim] + step - 1) / step;
    Pad pad{Shape(4), Shape(4)};
    pad.after[dim] = count * step - shape[dim];
    if (pad.after[dim] > 0) image = rewriter.emit(pad, {image});
    const std::int64_t run = contiguousStrides(shape)[dim];
    shape[dim] = count;
    image = rewriter.reshape(image, {elementCount(shape) / run, step, run});
    return rewriter.reshape(rewriter.slice(image, 1, 0, 1), shape);
}

ValueId subsampled(Rewriter& rewriter, ValueId image, Pair step) {
    for (Pair part; (part = {shortStep(step[0]), shortStep(step[1])}) != Pair{1, 1};) {
        image = rewriter.emit(MaxPool2d{.stride = part}, {image});
        step = {step[0] / part[0], step[1] / part[1]};
    }
    return everyNth(rewriter, everyNth(rewriter, image, 2, step[0]), 3, step[1]);
}

ValueId padded(const Node& node, Rewriter& rewriter, const Padding& padding) {
    if (padding == Padding{}) return node.input();
    return rewriter.emit(Pad{{0, 0, padding[0], padding[1]}, {0, 0, padding[2], padding[3]}},
                         {node.input()});
}

/// A pool whose windows do not overlap, as a chain of smaller such pools.
template <typename Pool>
std::optional<ValueId> cascaded(const Node& node, Rewriter& rewriter) {
    const Pool* op = node.as<Pool>();
    if (op == nullptr || op->kernel != op->stride || op->padding != Padding{}) return {};
    std::vector<Pair> tiles;
    Pair rest = op->kernel;
    for (Pair part; (part = {shortStep(rest[0]), shortStep(rest[1])}) != Pair{1, 1};) {
        tiles.push_back(part);
        rest = {rest[0] / part[0], rest[1] / part[1]};
    }
    if (rest != Pair{1, 1}) tiles.push_back(rest);
    if (tiles.size() < 2) return {};
    ValueId image = node.input();
    for (const Pair& tile : tiles) {
        Pool pool{.kernel = tile, .stride = tile};
        if (&tile == &tiles.back()) pool.clamp = op->clamp;
        image = rewriter.emit(pool, {image});
    }
    return image;
}

/// The maximum of shifted copies, first down and then across.
std::optional<ValueId> undilated(const Node& node, Rewriter& rewriter, const MaxPool2d& op) {
    if (op.padding != Padding{}) return {};
    ValueId image = node.input();
    for (const std::size_t side : {0, 1}) {
        const ValueId whole = image;
        const std::int64_t size =
            rewriter.shapeOf(whole)[2 + side] - (op.kernel[side] - 1) * op.dilation[side];
        image = rewriter.slice(whole, 2 + side, 0, size);
        for (std::int64_t tap = 1; tap < op.kernel[side]; ++tap)
            image = rewriter.emit(
                Binary{Binary::Kind::Maximum},
                {image, rewriter.slice(whole, 2 + side, tap * op.dilation[side], size)});
    }
    image = subsampled(rewriter, image, op.stride);
    return op.clamp.bounded() ? rewriter.emit(Clamp{op.clamp}, {image}) : image;
}

/// The sum of convolutions with strips of the kernel, cut along its longer side.
std::optional<ValueId> inStrips(const Node& node, Rewriter& rewriter, const Conv2d& op) {
    const Shape kernel = rewriter.shapeOf(node.weights());
    const auto extent = [&](std::size_t side) {
        return (kernel[2 + side] - 1) * op.dilation[side] + 1;
    };
    const std::size_t side = extent(0) >= extent(1) || extent(0) > maxKernel ? 0 : 1;
    const std::int64_t taps = kernel[2 + side];
    if (taps < 2 || !rewriter[node.weights()].is<Constant>()) return {};
    const std::int64_t maxTaps = (maxKernel - 1) / op.dilation[side] + 1;
    const std::int64_t strips = std::max<std::int64_t>((taps + maxTaps - 1) / maxTaps, 2);
    const ValueId image = padded(node, rewriter, op.padding);
    const std::int64_t travel = (node.type.shape[2 + side] - 1) * op.stride[side];
    const Conv2d part{op.stride, {}, op.dilation, op.groups};
    ValueId sum = 0;
    for (std::int64_t strip = 0; strip < strips; ++strip) {
        const std::int64_t first = taps * strip / strips;
        const std::int64_t count = taps * (strip + 1) / strips - first;
        const ValueId seen = rewriter.slice(image, 2 + side, first * op.dilation[side],
                                            travel + (count - 1) * op.dilation[side] + 1);
        const ValueId weights = rewriter.slice(node.weights(), 2 + side, first, count);
        const ValueId bias =
            strip == 0 ? node.bias() : rewriter.emit(Tensor::zeros(DType::Float32, {kernel[0]}));
        const ValueId result = rewriter.emit(part, {seen, weights, bias});
        const Binary add{Binary::Kind::Add, strip + 1 == strips ? op.clamp : Interval{}};
        sum = strip == 0 ? result : rewriter.emit(add, {sum, result});
    }
    return sum;
}

template <typename Layer>
ValueId groupByGroup(const Node& node, Rewriter& rewriter, Layer single) {
    const std::int64_t groups = std::exchange(single.groups, 1);
    ValueIds parts;
    for (std::int64_t group = 0; group < groups; ++group) {
        const auto share = [&](std::size_t input, std::size_t dim) {
            const std::int64_t size = rewriter.shapeOf(node.inputs[input])[dim] / groups;
            return rewriter.slice(node.inputs[input], dim, group * size, size);
        };
        parts.push_back(rewriter.emit(
            single,
            {share(operands::input, 1), share(operands::weights, 0), share(operands::bias, 0)}));
    }
    return rewriter.emit(Concat{1}, parts);
}

}  // namespace

std::optional<ValueId> splitStride(const Node& node, Rewriter& rewriter) {
    const auto split = [&](const auto& op) -> std::optional<ValueId> {
        // Only a window that slides over its input has four paddings; a transposed one has two.
        if constexpr (requires { op.stride, op.padding == Padding{}; }) {
            auto first = op;
            const Pair stride = first.stride;
            if (std::ranges::max(stride) <= maxStride) return {};
            first.stride = {shortStep(stride[0]), shortStep(stride[1])};
            return subsampled(rewriter, rewriter.emit(first, node.inputs),
                              {stride[0] / first.stride[0], stride[1] / first.stride[1]});
        }
        return {};
    };
    return std::visit(split, node.op);
}

std::optional<ValueId> splitPadding(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Conv2d>();
    if (op == nullptr || op->padding == Padding{}) return {};
    Conv2d plain = *op;
    plain.padding = {};
    return rewriter.emit(plain, {padded(node, rewriter, op->padding), node.weights(), node.bias()});
}

std::optional<ValueId> splitKernel(const Node& node, Rewriter& rewriter) {
    if (const auto* op = node.as<Conv2d>()) return inStrips(node, rewriter, *op);
    if (const auto* op = node.as<MaxPool2d>())
        return op->dilation == Pair{1, 1} ? cascaded<MaxPool2d>(node, rewriter)
                                          : undilated(node, rewriter, *op);
    return cascaded<AvgPool2d>(node, rewriter);
}

std::optional<ValueId> splitGroups(const Node& node, Rewriter& rewriter) {
    const auto split = [&](const auto& layer) -> std::optional<ValueId> {
        if constexpr (requires { layer.groups; }) {
            if (layer.groups > 1 && layer.groups <= maxGroups)
                return groupByGroup(node, rewriter, layer);
        }
        return {};
    };
    return std::visit(split, node.op);
}

}  // namespace lowerdeck::remedy
