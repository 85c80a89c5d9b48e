// Exact rewrites of convolutions and pools.

#include <algorithm>

#include "compiler_core/passes/remedies/site.h"

namespace lowerdeck::remedy {
namespace {

/// What every NPU takes.
constexpr std::int64_t longestStride = 3;
constexpr std::int64_t longestKernel = 64;
constexpr std::int64_t maxGroups = 64;

/// The largest factor up to `longestStride`; 1 for a larger prime.
std::int64_t shortStep(std::int64_t step) {
    std::int64_t factor = longestStride;
    while (step % factor != 0) --factor;
    return factor;
}

/// Every `step`th position along one dimension of an image, by moving alone.
ValueId everyNth(Site& site, ValueId image, std::size_t dim, std::int64_t step) {
    if (step == 1) return image;
    Shape shape = site.shapeOf(image);
    const std::int64_t count = (shape[dim] + step - 1) / step;
    Pad pad{Shape(4), Shape(4)};
    pad.after[dim] = count * step - shape[dim];
    if (pad.after[dim] > 0) image = site.emit(pad, {image});
    const std::int64_t run = contiguousStrides(shape)[dim];
    shape[dim] = count;
    image = site.reshape(image, {elementCount(shape) / run, step, run});
    return site.reshape(site.slice(image, 1, 0, 1), shape);
}

ValueId subsampled(Site& site, ValueId image, Pair step) {
    for (Pair part; (part = {shortStep(step[0]), shortStep(step[1])}) != Pair{1, 1};) {
        image = site.emit(MaxPool2d{.stride = part}, {image});
        step = {step[0] / part[0], step[1] / part[1]};
    }
    return everyNth(site, everyNth(site, image, 2, step[0]), 3, step[1]);
}

template <typename Window>
std::optional<ValueId> withShortStride(Site& site) {
    const auto* op = site.node.as<Window>();
    if (op == nullptr || std::ranges::max(op->stride) <= longestStride) return {};
    Window first = *op;
    first.stride = {shortStep(op->stride[0]), shortStep(op->stride[1])};
    return subsampled(site, site.emit(first, site.node.inputs),
                      {op->stride[0] / first.stride[0], op->stride[1] / first.stride[1]});
}

ValueId padded(Site& site, const Padding& padding) {
    if (padding == Padding{}) return site.input();
    return site.emit(Pad{{0, 0, padding[0], padding[1]}, {0, 0, padding[2], padding[3]}},
                     {site.input()});
}

/// Windows that tile the image are tiles of smaller tiles.
template <typename Pool>
std::optional<ValueId> cascaded(Site& site) {
    const Pool* op = site.node.as<Pool>();
    if (op == nullptr || op->kernel != op->stride || op->padding != Padding{}) return {};
    std::vector<Pair> tiles;
    Pair rest = op->kernel;
    for (Pair part; (part = {shortStep(rest[0]), shortStep(rest[1])}) != Pair{1, 1};) {
        tiles.push_back(part);
        rest = {rest[0] / part[0], rest[1] / part[1]};
    }
    if (rest != Pair{1, 1}) tiles.push_back(rest);
    if (tiles.size() < 2) return {};
    ValueId image = site.input();
    for (const Pair& tile : tiles) {
        Pool pool{.kernel = tile, .stride = tile};
        if (&tile == &tiles.back()) pool.clamp = op->clamp;
        image = site.emit(pool, {image});
    }
    return image;
}

/// The maximum of shifted copies, first down and then across.
std::optional<ValueId> undilated(Site& site, const MaxPool2d& op) {
    if (op.padding != Padding{}) return {};
    ValueId image = site.input();
    for (const std::size_t side : {0, 1}) {
        const ValueId whole = image;
        const std::int64_t size =
            site.shapeOf(whole)[2 + side] - (op.kernel[side] - 1) * op.dilation[side];
        image = site.slice(whole, 2 + side, 0, size);
        for (std::int64_t tap = 1; tap < op.kernel[side]; ++tap)
            image = site.emit(Binary{Binary::Kind::Maximum},
                              {image, site.slice(whole, 2 + side, tap * op.dilation[side], size)});
    }
    image = subsampled(site, image, op.stride);
    return op.clamp.bounded() ? site.emit(Clamp{op.clamp}, {image}) : image;
}

/// The sum of convolutions with strips of the kernel, cut along its longer side.
std::optional<ValueId> inStrips(Site& site, const Conv2d& op) {
    const Shape kernel = site.shapeOf(site.input(1));
    const auto extent = [&](std::size_t side) {
        return (kernel[2 + side] - 1) * op.dilation[side] + 1;
    };
    const std::size_t side = extent(0) >= extent(1) || extent(0) > longestKernel ? 0 : 1;
    const std::int64_t taps = kernel[2 + side];
    if (taps < 2 || !site.isConstant(site.input(1))) return {};
    const std::int64_t maxTaps = (longestKernel - 1) / op.dilation[side] + 1;
    const std::int64_t strips = std::max<std::int64_t>((taps + maxTaps - 1) / maxTaps, 2);
    const ValueId image = padded(site, op.padding);
    const std::int64_t travel = (site.node.type.shape[2 + side] - 1) * op.stride[side];
    const Conv2d part{op.stride, {}, op.dilation, op.groups};
    ValueId sum = 0;
    for (std::int64_t strip = 0; strip < strips; ++strip) {
        const std::int64_t first = taps * strip / strips;
        const std::int64_t count = taps * (strip + 1) / strips - first;
        const ValueId seen = site.slice(image, 2 + side, first * op.dilation[side],
                                        travel + (count - 1) * op.dilation[side] + 1);
        const ValueId weights = site.slice(site.input(1), 2 + side, first, count);
        const ValueId bias =
            strip == 0 ? site.input(2) : site.emit(Tensor::zeros(DType::Float32, {kernel[0]}));
        const ValueId result = site.emit(part, {seen, weights, bias});
        const Binary add{Binary::Kind::Add, strip + 1 == strips ? op.clamp : Interval{}};
        sum = strip == 0 ? result : site.emit(add, {sum, result});
    }
    return sum;
}

template <typename Layer>
std::optional<ValueId> groupByGroup(Site& site) {
    const auto* op = site.node.as<Layer>();
    if (op == nullptr || op->groups < 2 || op->groups > maxGroups) return {};
    Layer single = *op;
    single.groups = 1;
    ValueIds parts;
    for (std::int64_t group = 0; group < op->groups; ++group) {
        const auto share = [&](std::size_t input, std::size_t dim) {
            const std::int64_t size = site.shapeOf(site.input(input))[dim] / op->groups;
            return site.slice(site.input(input), dim, group * size, size);
        };
        parts.push_back(site.emit(single, {share(0, 1), share(1, 0), share(2, 0)}));
    }
    return site.emit(Concat{1}, parts);
}

}  // namespace

std::optional<ValueId> splitStride(Site& site) {
    if (site.node.is<Conv2d>()) return withShortStride<Conv2d>(site);
    return site.node.is<MaxPool2d>() ? withShortStride<MaxPool2d>(site)
                                     : withShortStride<AvgPool2d>(site);
}

std::optional<ValueId> splitPadding(Site& site) {
    const auto* op = site.node.as<Conv2d>();
    if (op == nullptr || op->padding == Padding{}) return {};
    Conv2d plain = *op;
    plain.padding = {};
    return site.emit(plain, {padded(site, op->padding), site.input(1), site.input(2)});
}

std::optional<ValueId> splitKernel(Site& site) {
    if (const auto* op = site.node.as<Conv2d>()) return inStrips(site, *op);
    if (const auto* op = site.node.as<MaxPool2d>())
        return op->dilation == Pair{1, 1} ? cascaded<MaxPool2d>(site) : undilated(site, *op);
    return cascaded<AvgPool2d>(site);
}

std::optional<ValueId> splitGroups(Site& site) {
    return site.node.is<Conv2d>() ? groupByGroup<Conv2d>(site)
                                  : groupByGroup<ConvTranspose2d>(site);
}

}  // namespace lowerdeck::remedy
