#include "compiler_core/import/exchange/windows.h"

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/exchange/model_writer.h"

namespace lowerdeck::importing {
namespace {

/// With height 1 in front of a single axis.
Pair asPlane(const Shape& numbers, std::int64_t neutral) {
    return {numbers.size() == 1 ? neutral : numbers.at(0), numbers.back()};
}

Padding paddingOf(const Sliding& window) {
    const Pair before = asPlane(window.before, 0);
    const Pair after = asPlane(window.after, 0);
    return {before[0], before[1], after[0], after[1]};
}

/// Applies an operator on images to tensors with one or two spatial axes.
Value onPlane(GraphBuilder& graph, const Op& op, Values inputs) {
    if (graph.rank(inputs.at(0)) == 4) return graph.add(op, inputs);
    for (Value& input : inputs) {
        const Shape shape = graph.shape(input);
        if (shape.size() == 3) input = graph.reshape(input, {shape[0], shape[1], 1, shape[2]});
    }
    const Value result = graph.add(op, inputs);
    const Shape shape = graph.shape(result);
    return graph.reshape(result, {shape[0], shape[1], shape[3]});
}

/// A pool is the same as one along each axis in turn.
Value axisByAxis(GraphBuilder& graph, Value value, const Sliding& window,
                 Value (*pool)(GraphBuilder&, Value, const Sliding&)) {
    for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
        Shape shape = graph.shape(value);
        const Shape image{
            1, elementCount({shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(axis) + 2}),
            shape[axis + 2], contiguousStrides(shape)[axis + 2]};
        value = pool(graph, graph.reshape(value, image),
                     {{window.kernel[axis], 1},
                      {window.stride[axis], 1},
                      {window.dilation[axis], 1},
                      {window.before[axis], 0},
                      {window.after[axis], 0}});
        shape[axis + 2] = graph.shape(value)[2];
        value = graph.reshape(value, shape);
    }
    return value;
}

/// As a depthwise sum, over how many of its terms lie inside the image.
Value dilatedAverage(GraphBuilder& graph, Value input, const Sliding& window) {
    Shape shape = graph.shape(input);
    const auto sumOf = [&](Value values, std::int64_t channels) {
        Shape taps{channels, 1};
        appendRange(taps, window.kernel);
        return convolved(graph, values, graph.filled(taps, 1), {}, window, channels);
    };
    const Value sums = sumOf(input, shape[1]);
    shape[0] = shape[1] = 1;
    return graph.binary(Binary::Kind::Div, sums, sumOf(graph.filled(shape, 1), 1));
}

Argument orNone(std::optional<Value> value) {
    return value ? Argument{*value} : Argument{};
}

}  // namespace

void Sliding::check(std::int64_t rank) const {
    constexpr std::int64_t largest = 1 << 24;
    for (const Shape* numbers : {&kernel, &stride, &dilation, &before, &after}) {
        const std::int64_t least = numbers == &before || numbers == &after ? -largest : 1;
        if (rank < 3 || std::ssize(*numbers) != rank - 2 || std::ranges::min(*numbers) < least ||
            std::ranges::max(*numbers) > largest)
            throw Refused(fail("an argument is malformed"));
    }
}

void Sliding::padToSame(const Shape& input) {
    check(std::ssize(input));
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const std::int64_t size = input[axis + 2];
        const std::int64_t total = std::max<std::int64_t>(
            (size - 1) / stride[axis] * stride[axis] + reach(axis) - size, 0);
        before[axis] = total / 2;
        after[axis] = total - before[axis];
    }
}

void Sliding::cropTo(const Shape& input, const Shape& sizes) {
    check(std::ssize(input));
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const std::int64_t total = (input[axis + 2] - 1) * stride[axis] + reach(axis) -
                                   std::clamp<std::int64_t>(sizes.at(axis), 0, limits::extent);
        before[axis] = std::max<std::int64_t>(total, 0) / 2;
        after[axis] = total - before[axis];
    }
}

Value padded(GraphBuilder& graph, Value value, const Shape& before, const Shape& after,
             double fill) {
    Shape amounts;  // innermost dimension first
    for (std::size_t dim = before.size(); dim-- > 0;)
        amounts.insert(amounts.end(), {before[dim], after.at(dim)});
    if (std::ranges::count(amounts, 0) == std::ssize(amounts)) return value;
    if (std::ranges::min(amounts) < -limits::extent || std::ranges::max(amounts) > limits::extent)
        throw Refused(fail("an argument is malformed"));
    return graph.aten("aten::constant_pad_nd", {value, amounts, fill});
}

Value convolved(GraphBuilder& graph, Value input, Value weights, std::optional<Value> bias,
                const Sliding& window, std::int64_t groups) {
    window.check(graph.rank(input));
    if (graph.rank(input) <= 4 && graph.isFloat(input)) {
        return onPlane(
            graph,
            Conv2d{asPlane(window.stride, 1), paddingOf(window), asPlane(window.dilation, 1),
                   groups},
            {input, weights, bias ? *bias : graph.filled({graph.shape(weights).at(0)}, 0)});
    }
    const Shape none(window.kernel.size());
    return graph.aten("aten::convolution",
                      {padded(graph, input, window.before, window.after), weights, orNone(bias),
                       window.stride, none, window.dilation, false, none, groups});
}

Value convolvedBack(GraphBuilder& graph, Value input, Value weights, std::optional<Value> bias,
                    const Sliding& window, std::int64_t groups) {
    window.check(graph.rank(input));
    // PyTorch crops both sides alike, and can then give back less than a stride at the end.
    Shape crop;
    Shape extra;
    Shape front;
    Shape back;
    for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
        crop.push_back(std::max<std::int64_t>(window.before[axis], 0));
        const std::int64_t missing = crop.back() - window.after[axis];
        extra.push_back(std::clamp<std::int64_t>(missing, 0, window.stride[axis] - 1));
        front.push_back(crop.back() - window.before[axis]);
        back.push_back(missing - extra.back());
    }
    const bool addsBiasLater = bias && (std::ranges::max(front) > 0 || std::ranges::max(back) > 0);
    const Value whole = graph.aten("aten::convolution",
                                   {input, weights, addsBiasLater ? Argument{} : orNone(bias),
                                    window.stride, crop, window.dilation, true, extra, groups});
    const Value result = padded(graph, whole, front, back);
    if (!addsBiasLater) return result;
    Shape channels(graph.rank(result) - 1, 1);
    channels[0] = graph.shape(result)[1];
    return graph.binary(Binary::Kind::Add, result, graph.reshape(*bias, channels));
}

Value maxPooled(GraphBuilder& graph, Value input, const Sliding& window) {
    window.check(graph.rank(input));
    if (graph.rank(input) > 4) return axisByAxis(graph, input, window, maxPooled);
    const MaxPool2d pool{asPlane(window.kernel, 1), asPlane(window.stride, 1), paddingOf(window),
                         asPlane(window.dilation, 1)};
    return graph.cast(onPlane(graph, pool, {graph.cast(input, DType::Float32)}),
                      graph.dtype(input));
}

Value averagePooled(GraphBuilder& graph, Value input, const Sliding& window) {
    window.check(graph.rank(input));
    if (graph.rank(input) > 4) return axisByAxis(graph, input, window, averagePooled);
    if (std::ranges::max(window.dilation) > 1) return dilatedAverage(graph, input, window);
    return onPlane(
        graph, AvgPool2d{asPlane(window.kernel, 1), asPlane(window.stride, 1), paddingOf(window)},
        {input});
}

}  // namespace lowerdeck::importing
