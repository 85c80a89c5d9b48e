#include "compiler_core/import/exchange/resampling.h"
#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/tflite/operator.h"

namespace lowerdeck::importing::lite {
namespace {

template <typename Options>
Sliding slidingOf(const Options& options, const Shape& image, const Shape& kernel) {
    Sliding window{kernel, {options.stride_h(), options.stride_w()}, {1, 1}, {0, 0}, {0, 0}};
    if constexpr (requires { options.dilation_h(); })
        window.dilation = {options.dilation_h(), options.dilation_w()};
    if (options.padding() == tflite::Padding::SAME) window.padToSame(image);
    return window;
}

Shape kernelOf(const Shape& weights) {
    return {weights.at(2), weights.at(3)};
}

template <typename Options>
Value convolve(Operator& op, GraphBuilder& graph, const Options& options, Value weights) {
    const Value image = op.input();
    const Shape shape = graph.shape(weights);
    const std::int64_t groups = graph.shape(image).at(1) / std::max<std::int64_t>(shape.at(1), 1);
    const Sliding window = slidingOf(options, graph.shape(image), kernelOf(shape));
    return activated(graph, convolved(graph, image, weights, op.optional(2), window, groups),
                     options.activation());
}

Imported convolution(Operator& op, GraphBuilder& graph) {
    return convolve(op, graph, Operator::optionsOr(op.stored.options_as_Conv()), op.input(1));
}

Imported depthwise(Operator& op, GraphBuilder& graph) {
    return convolve(op, graph, Operator::optionsOr(op.stored.options_as_Depthwise()),
                    graph.permute(op.asStored(1), {3, 0, 1, 2}));
}

Value convolveBack(Operator& op, GraphBuilder& graph, std::size_t image, std::size_t bias,
                   const Shape& stride, const Shape& size) {
    const Value weights = graph.permute(op.asStored(1), {3, 0, 1, 2});
    Sliding window{kernelOf(graph.shape(weights)), stride, {1, 1}, {0, 0}, {0, 0}};
    window.cropTo(graph.shape(op.input(image)), {size.at(1), size.at(2)});
    return convolvedBack(graph, op.input(image), weights, op.optional(bias), window, 1);
}

Imported transposed(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_TransposeConv());
    return activated(
        graph,
        convolveBack(op, graph, 2, 3, {options.stride_h(), options.stride_w()}, op.integers(0)),
        options.activation());
}

Imported pool(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_Pool());
    const Value image = op.input();
    const Sliding window =
        slidingOf(options, graph.shape(image), {options.kernel_h(), options.kernel_w()});
    return activated(
        graph, (op.code == Code::MAX_POOL_2D ? maxPooled : averagePooled)(graph, image, window),
        options.activation());
}

Imported fullyConnected(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_FullyConnected());
    if (options.weights_format() != 0) throw unsupported("a shuffled matrix");
    const Value weights = op.input(1);
    const Value rows = options.keep_dims()
                           ? op.input()
                           : reshapedTo(graph, op.input(), {-1, graph.shape(weights).at(1)});
    const Argument bias = op.has(2) ? Argument{op.input(2)} : Argument{};
    return activated(graph, graph.aten("aten::linear", {rows, weights, bias}),
                     options.activation());
}

Imported batchMatMul(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_BatchMatMul());
    const Value left = options.transpose_left() ? graph.transpose(op.input(), -1, -2) : op.input();
    const Value right =
        options.transpose_right() ? graph.transpose(op.input(1), -1, -2) : op.input(1);
    return graph.aten("aten::matmul", {left, right});
}

template <typename Options>
Value resizeWith(Operator& op, GraphBuilder& graph, const Options& options) {
    using Filter = Resampling::Filter;
    const bool isNearest = op.code == Code::RESIZE_NEAREST_NEIGHBOR;
    const Shape shape = graph.shape(op.input());
    const Shape sizes = op.integers(1);
    Resampling how;
    if (isNearest)
        how.filter = options.align_corners() || options.half_pixel_centers() ? Filter::HalfUp
                                                                             : Filter::Floor;
    if (options.align_corners() && options.half_pixel_centers())
        throw unsupported("align_corners with half_pixel_centers");
    for (const std::int64_t dim : {2, 3}) {
        const std::int64_t to = sizes.at(dim - 2);
        const double step = static_cast<double>(shape.at(dim)) / static_cast<double>(to);
        how.axes[dim] = options.half_pixel_centers() ? ResampledAxis::byCentres(to, step)
                                                     : ResampledAxis{to, step};
        if (options.align_corners()) how.axes[dim] = ResampledAxis::byCorners(shape[dim], to);
    }
    return resampled(graph, op.input(), how);
}

Imported resize(Operator& op, GraphBuilder& graph) {
    if (op.code == Code::RESIZE_BILINEAR)
        return resizeWith(op, graph, Operator::optionsOr(op.stored.options_as_Bilinear()));
    return resizeWith(op, graph, Operator::optionsOr(op.stored.options_as_Nearest()));
}

}  // namespace

Imported transposedWithBias(Operator& op, GraphBuilder& graph) {
    std::array<std::int32_t, 3> options{};  // the padding, and the strides across and down
    const auto* bytes = op.stored.custom_options();
    if (bytes == nullptr || bytes->size() < sizeof(options))
        throw Refused(fail("an argument is malformed"));
    std::memcpy(options.data(), bytes->data(), sizeof(options));
    return convolveBack(op, graph, 0, 2, {options[2], options[1]}, op.declaredResult().shape);
}

std::vector<Rule> layerRules() {
    using enum Code;
    return {
        {{CONV_2D}, Order::Image, convolution},
        {{DEPTHWISE_CONV_2D}, Order::Image, depthwise},
        {{TRANSPOSE_CONV}, Order::Image, transposed},
        {{MAX_POOL_2D, AVERAGE_POOL_2D}, Order::Image, pool},
        {{RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR}, Order::Image, resize},
        {{FULLY_CONNECTED}, Order::File, fullyConnected},
        {{BATCH_MATMUL}, Order::File, batchMatMul},
    };
}

}  // namespace lowerdeck::importing::lite
