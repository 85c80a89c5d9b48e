// 3-D convolutions and pools as 2-D ones, since ExecuTorch and most NPUs have no others.
#include <algorithm>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

/// An argument's depth, height and width.
Shape tripleOf(const Call& call, std::string_view name) {
    const Shape numbers = call.integers(name);
    return numbers.size() == 1 ? Shape(3, numbers[0]) : numbers;
}

Shape inPlane(const Shape& triple) {
    return {triple.at(1), triple.at(2)};
}

/// For each tap along the depth, the planes that it meets. All are [batch, depth, the rest].
Values planesByTap(const Call& call, GraphBuilder& graph, Value planes, std::int64_t taps,
                   std::int64_t depth) {
    const std::int64_t padding = tripleOf(call, "padding").at(0);
    const std::int64_t dilation = tripleOf(call, "dilation").at(0);
    const std::int64_t stride = tripleOf(call, "stride").at(0);
    const Shape shape = graph.shape(planes);
    const auto padded = [&](Value value, std::int64_t before, std::int64_t after) {
        return before + after == 0 ? value : graph.add(Pad{{0, before, 0}, {0, after, 0}}, {value});
    };
    Values met;
    if (!call.flag("transposed")) {
        planes = padded(planes, padding, padding);
        for (std::int64_t begin = 0; begin < taps * dilation; begin += dilation) {
            const std::int64_t end = begin + (depth - 1) * stride + 1;
            met.push_back(graph.aten("aten::slice.Tensor", {planes, 1L, begin, end, stride}));
        }
        return met;
    }
    // Zeros between the planes make it a convolution with its taps reversed.
    planes = padded(graph.reshape(planes, {shape[0] * shape[1], 1, shape[2]}), 0, stride - 1);
    planes = padded(graph.reshape(planes, {shape[0], shape[1] * stride, shape[2]}),
                    (taps - 1) * dilation,
                    std::max<std::int64_t>(depth + padding - shape[1] * stride, 0));
    for (std::int64_t tap = taps; tap-- > 0;)
        met.push_back(graph.slice(planes, 1, padding + tap * dilation, depth));
    return met;
}

/// The plane first, then the depth.
Imported pool(const Call& call, GraphBuilder& graph) {
    const bool averages = call.name() == "avg_pool3d";
    if (call.has("divisor_override")) return {};
    const Shape kernel = tripleOf(call, "kernel_size");
    const Shape stride = call.integers("stride").empty() ? kernel : tripleOf(call, "stride");
    const Shape padding = tripleOf(call, "padding");
    const Shape dilation = averages ? Shape(3, 1) : tripleOf(call, "dilation");
    const auto pooled = [&](Value image, bool alongDepth) {
        const auto pair = [&](const Shape& triple, std::int64_t neutral) {
            return alongDepth ? Shape{triple.at(0), neutral} : inPlane(triple);
        };
        std::vector<Argument> arguments{image, pair(kernel, 1), pair(stride, 1), pair(padding, 0)};
        if (!averages) arguments.emplace_back(pair(dilation, 1));
        arguments.emplace_back(call.flag("ceil_mode"));
        if (averages) arguments.emplace_back(call.flag("count_include_pad"));
        return graph.aten(averages ? "aten::avg_pool2d" : "aten::max_pool2d", arguments);
    };
    const Shape from = graph.shape(graph.withRank(call.self(), 5));
    const Shape to = call.expected().at(0).shape;
    const std::int64_t channels = from[0] * from[1];
    Value value =
        pooled(graph.reshape(call.self(), {1, channels * from[2], from[3], from[4]}), false);
    value = pooled(graph.reshape(value, {1, channels, from[2], to.end()[-2] * to.back()}), true);
    value = graph.reshape(value, to);
    return call.name().ends_with("indices") ? call.withFirst(value) : Values{value};
}

}  // namespace

Imported convolveVolume(const Call& call, GraphBuilder& graph) {
    const Shape from = graph.shape(call.self());
    const Shape to = call.expected().at(0).shape;
    const Shape kernel = graph.shape(call.tensor("weight"));
    const std::int64_t groups = call.integer("groups");
    const std::int64_t area = from.at(3) * from.at(4);
    const std::int64_t images = to[0] * to[2];

    // Each output plane is an image of the batch, whose channels are those of all its taps.
    const Value planes = graph.reshape(
        graph.transpose(graph.reshape(call.self(), {from[0], from[1], from[2], area}), 1, 2),
        {from[0], from[2], from[1] * area});
    Values met = planesByTap(call, graph, planes, kernel[2], to[2]);
    for (Value& each : met) each = graph.reshape(each, {images, groups, from[1] / groups * area});
    const Value image =
        graph.reshape(graph.concat(met, 2), {images, kernel[2] * from[1], from[3], from[4]});

    const bool transposed = call.flag("transposed");
    const std::int64_t outer = transposed ? groups : kernel[0];
    const Shape byTap{outer, kernel[0] * kernel[1] / outer, kernel[2], kernel[3] * kernel[4]};
    Shape flat{kernel[0], kernel[1], kernel[3], kernel[4]};
    flat[transposed ? 0 : 1] *= kernel[2];
    const Value weights =
        graph.reshape(graph.transpose(graph.reshape(call.tensor("weight"), byTap), 1, 2), flat);

    const auto pair = [&](std::string_view name) { return inPlane(tripleOf(call, name)); };
    const Value result =
        graph.aten("aten::convolution",
                   {image, weights, call.argument("bias"), pair("stride"), pair("padding"),
                    pair("dilation"), transposed, pair("output_padding"), groups});
    return graph.reshape(
        graph.transpose(graph.reshape(result, {to[0], to[2], to[1], to[3] * to[4]}), 1, 2), to);
}

std::vector<RuleEntry> volumeRules() {
    return {{"avg_pool3d max_pool3d max_pool3d_with_indices", onFloats<pool>}};
}

}  // namespace lowerdeck::importing
