#include <algorithm>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

/// Applies an operator on NCHW to an image that may lack the batch.
Value onImage(GraphBuilder& graph, Value image, const Op& op) {
    const Value result = graph.add(op, {graph.withRank(image, 4)});
    const Shape shape = graph.shape(result);
    return graph.reshape(result, {shape.end() - graph.rank(image), shape.end()});
}

Pair extentOf(const Shape& shape) {
    return {shape.at(shape.size() - 2), shape.back()};
}

struct Window {
    Pair kernel;
    Pair stride;
    Pair dilation{1, 1};
    Pair padding;
    Pair overhang{};  // what rounding up adds at the bottom and on the right

    [[nodiscard]] Padding allPadding() const {
        return {padding[0], padding[1], padding[0] + overhang[0], padding[1] + overhang[1]};
    }
};

Window windowOf(const Call& call, const GraphBuilder& graph) {
    const Pair kernel = pairOf(call.integers("kernel_size"));
    const Shape stride = call.integers("stride");
    Window window{
        kernel, stride.empty() ? kernel : pairOf(stride), {1, 1}, pairOf(call.integers("padding"))};
    if (call.has("dilation")) window.dilation = pairOf(call.integers("dilation"));
    if (!call.flag("ceil_mode")) return window;
    const Pair from = extentOf(graph.shape(call.self()));
    const Pair to = extentOf(call.expected().at(0).shape);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::int64_t reach =
            (to[axis] - 1) * window.stride[axis] + window.dilation[axis] * (kernel[axis] - 1) + 1;
        window.overhang[axis] =
            std::max<std::int64_t>(reach - from[axis] - 2 * window.padding[axis], 0);
    }
    return window;
}

Imported maxPool(const Call& call, GraphBuilder& graph) {
    const Window window = windowOf(call, graph);
    const Value pooled =
        onImage(graph, call.self(),
                MaxPool2d{window.kernel, window.stride, window.allPadding(), window.dilation});
    return call.name() == "max_pool2d" ? Values{pooled} : call.withFirst(pooled);
}

Imported averagePool(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats() || call.has("divisor_override")) return {};
    Window window = windowOf(call, graph);
    Value image = call.self();
    if (call.flag("count_include_pad") && window.padding != Pair{}) {
        Shape sides(graph.rank(image));
        sides.at(sides.size() - 2) = window.padding[0];
        sides.back() = window.padding[1];
        image = graph.add(Pad{sides, sides}, {image});
        window.padding = {};
    }
    return onImage(graph, image, AvgPool2d{window.kernel, window.stride, window.allPadding()});
}

/// Applies a matrix with a single 1 in each row by copying, so that an infinity stays in its place.
Value picked(GraphBuilder& graph, Value value, std::int64_t dim, const Tensor& matrix) {
    const Value sources = graph.aten("aten::argmax", {graph.constant(matrix), 1L});
    const Tensor places = graph.content(sources);
    Shape shape = graph.shape(value);
    const std::int64_t to = matrix.shape()[0];
    const std::int64_t factor = to / shape[dim];
    bool repeats = factor * shape[dim] == to;
    for (std::int64_t i = 0; repeats && i < to; ++i)
        repeats = places.elements<std::int64_t>()[i] == i / factor;
    if (!repeats) return graph.aten("aten::index_select", {value, dim, sources});

    const std::int64_t inner = contiguousStrides(shape)[dim];
    const std::int64_t outer = elementCount(shape) / inner;
    shape[dim] = to;
    return graph.reshape(
        graph.expand(graph.reshape(value, {outer, 1, inner}), {outer, factor, inner}), shape);
}

/// Any resampling that is linear and treats each axis alone is one matrix product an axis. Running
/// the operator on unit impulses shows the matrix, whatever its rounding and edge rules are.
Value byMatrices(const Call& call, GraphBuilder& graph, std::int64_t axes) {
    const Shape shape = graph.shape(call.self());
    const Shape result = call.expected().at(0).shape;
    Value value = call.self();
    for (std::int64_t axis = 0; axis < axes; ++axis) {
        Shape impulses(shape.end() - axes, shape.end());
        const std::int64_t from = impulses[axis];
        // Of the other axes, just enough to give one value.
        for (std::int64_t other = 0; other < axes; ++other) {
            const std::int64_t to = std::max<std::int64_t>(result[2 + other], 1);
            if (other != axis) impulses[other] = (impulses[other] + to - 1) / to;
        }
        impulses.insert(impulses.begin(), {1, from});
        graph.reserve(DType::Float32, {from, from});
        graph.reserve(DType::Float32, impulses);
        std::vector<float> identity(from * from);
        for (std::int64_t i = 0; i < from; ++i) identity[i * from + i] = 1;
        Shape strides(impulses.size());
        strides[1] = from;
        strides[2 + axis] = 1;
        const Tensor response = call.evaluatedOn(
            Tensor::of({from, from}, std::move(identity)).gathered(impulses, strides, 0));

        const std::int64_t to = response.shape()[2 + axis];
        const Shape steps = contiguousStrides(response.shape());
        const Tensor matrix = response.gathered({to, from}, {steps[2 + axis], steps[1]}, 0);
        const std::int64_t dim = graph.rank(value) - axes + axis;
        if (call.name().find("nearest") != std::string_view::npos) {
            value = picked(graph, value, dim, matrix);
            continue;
        }
        const Values inputs{graph.transpose(value, dim, -1), graph.constant(matrix),
                            graph.filled({to}, 0)};
        value = graph.transpose(graph.add(Linear{}, inputs), dim, -1);
    }
    return value;
}

/// The kernel of an adaptive pool whose windows are all alike.
std::optional<Pair> evenKernel(const Call& call, const GraphBuilder& graph) {
    const Pair from = extentOf(graph.shape(call.self()));
    const Pair to = pairOf(call.integers("output_size"));
    if (to[0] < 1 || to[1] < 1 || from[0] % to[0] != 0 || from[1] % to[1] != 0) return {};
    return Pair{from[0] / to[0], from[1] / to[1]};
}

/// Windows of different sizes, each reduced by itself, one axis after the other.
Value byWindows(const Call& call, GraphBuilder& graph, Reduce::Kind kind) {
    Value value = call.self();
    const Pair to = pairOf(call.integers("output_size"));
    for (std::int64_t axis = 0; axis < 2; ++axis) {
        const std::int64_t dim = graph.rank(value) - 2 + axis;
        const std::int64_t from = graph.shape(value).at(dim);
        if (from == to[axis]) continue;
        if (to[axis] > limits::unevenWindows) {
            throw Refused(fail("the argument '{}' is {}, and the limit is {}", "output_size",
                               to[axis], limits::unevenWindows));
        }
        Values parts;
        for (std::int64_t i = 0; i < to[axis]; ++i) {
            const std::int64_t begin = i * from / to[axis];
            const std::int64_t end = ((i + 1) * from + to[axis] - 1) / to[axis];
            parts.push_back(
                graph.add(Reduce{kind, {dim}}, {graph.slice(value, dim, begin, end - begin)}));
        }
        value = graph.concat(parts, dim);
    }
    return value;
}

Imported adaptiveAveragePool(const Call& call, GraphBuilder& graph) {
    const std::optional<Pair> kernel = evenKernel(call, graph);
    return kernel ? onImage(graph, call.self(), AvgPool2d{*kernel, *kernel})
                  : byWindows(call, graph, Reduce::Kind::Mean);
}

Imported adaptiveMaxPool(const Call& call, GraphBuilder& graph) {
    const std::optional<Pair> kernel = evenKernel(call, graph);
    return call.withFirst(kernel ? onImage(graph, call.self(), MaxPool2d{*kernel, *kernel})
                                 : byWindows(call, graph, Reduce::Kind::Max));
}

Imported resize(const Call& call, GraphBuilder& graph) {
    const Shape shape = graph.shape(call.self());
    const bool bilinear = call.name() == "upsample_bilinear2d";
    if (!bilinear && call.name() != "upsample_nearest2d")
        return byMatrices(call, graph, std::ssize(shape) - 2);

    // A scale factor counts beyond the size that it yields, unless it is the ratio of the sizes.
    std::vector<double> scales{call.real("scales_h"), call.real("scales_w")};
    if (call.has("scale_factors"))
        scales = std::get<std::vector<double>>(call.argument("scale_factors"));
    const Pair from = extentOf(shape);
    const Pair to = extentOf(call.expected().at(0).shape);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double reach = scales.at(axis) * static_cast<double>(from[axis]);
        const bool bySize =
            reach == 0 || reach == static_cast<double>(to[axis]) || call.flag("align_corners");
        if (!bySize || (!bilinear && to[axis] % from[axis] != 0)) return byMatrices(call, graph, 2);
    }
    const Resize::Kind kind = bilinear ? Resize::Kind::Bilinear : Resize::Kind::Nearest;
    return graph.add(Resize{kind, to, call.flag("align_corners")}, {call.self()});
}

}  // namespace

std::vector<RuleEntry> poolingRules() {
    return {
        {"max_pool2d max_pool2d_with_indices", onFloats<maxPool>},
        {"avg_pool2d", averagePool},
        {"adaptive_avg_pool2d _adaptive_avg_pool2d", onFloats<adaptiveAveragePool>},
        {"adaptive_max_pool2d", onFloats<adaptiveMaxPool>},
        {"upsample_bilinear2d upsample_nearest2d upsample_bicubic2d upsample_linear1d "
         "upsample_nearest1d "
         "upsample_trilinear3d upsample_nearest3d _upsample_nearest_exact1d "
         "_upsample_nearest_exact2d "
         "_upsample_bilinear2d_aa _upsample_bicubic2d_aa",
         onFloats<resize>},
    };
}

}  // namespace lowerdeck::importing
