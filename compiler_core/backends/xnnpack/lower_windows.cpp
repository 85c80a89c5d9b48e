#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {
namespace {

struct Groups {
    std::int64_t count;
    std::int64_t inputs;
    std::int64_t outputs;
};

Writer convolution(const Window& window, Groups groups, Pair adjustment = {}) {
    const auto& [kernel, stride, pad, dilation] = window;
    return table<fb::Create_XNNNodeConv, 3>(
        pad[0], pad[3], pad[2], pad[1], kernel[0], kernel[1], stride[0], stride[1], dilation[0],
        dilation[1], groups.inputs, groups.outputs, groups.count, adjustment[0], adjustment[1]);
}

Writer pooling(const Window& window) {
    const auto& [kernel, stride, pad, dilation] = window;
    return table<fb::Create_XNNPooling2D>(pad[0], pad[3], pad[2], pad[1], kernel[0], kernel[1],
                                          stride[0], stride[1], dilation[0], dilation[1]);
}

/// An unpadded average as a depthwise convolution, which takes int8 and any stride.
Result<Operand> averageByConvolution(XnnBuilder& xnn, const Window& window, Interval clamp) {
    const Operand image = xnn.input(0);
    const std::int64_t channels = xnn.result.shape.back();
    const Shape shape{1, window.kernel[0], window.kernel[1], channels};
    const float share = 1 / static_cast<float>(window.kernel[0] * window.kernel[1]);
    Operands inputs{image};
    if (xnn.quantized()) {
        const float scale = xnn[image].quantization.value().scale() * share;
        LD_TRY(xnn.requireScaleRatio(scale, 0, maxRequantization));
        const std::vector<std::int8_t> ones(elementCount(shape), 1);
        inputs.push_back(xnn.constant(Tensor::of(shape, ones), Quantization{{share}}));
        inputs.push_back(
            xnn.constant(Tensor::zeros(DType::Int32, {channels}), Quantization{{scale}}));
    } else {
        inputs.push_back(xnn.filled(shape, share));
        inputs.push_back(xnn.filled({channels}, 0));
    }
    return xnn.apply(Kind::XNNDepthwiseConv2d, inputs,
                     {convolution(window, {channels, 1, 1}), clamp});
}

/// XNNPACK multiplies floats by int8 weights only in a fully connected layer.
Traits conv2dTraits(const Conv2d& op, const Candidate& candidate) {
    Traits traits = floatOrInt8(Layout::ChannelsLast);
    const Shape& weights = candidate.graph[candidate.node.weights()].type.shape;
    if (weights[2] * weights[3] == 1 && op.groups == 1 && op.stride == Pair{1, 1} &&
        op.padding == Padding{})
        traits.precisions.push_back(schemes::int8Weights);
    return traits;
}

Result<Operand> lowerConv2d(const Conv2d& op, XnnBuilder& xnn) {
    LD_TRY(xnn.requireLayer());
    const Shape& weights = xnn.context.input(1).shape;
    if (xnn.context.precision == schemes::int8Weights) {
        const Operand rows =
            xnn.constant(xnn.context.constant(1)->reshaped({weights[0], weights[1]}),
                         xnn.context.input(1).quantization);
        return fullyConnected(xnn, {xnn.input(0), rows, xnn.input(2)}, xnn.result.shape, op.clamp);
    }
    const bool depthwise = op.groups > 1 && weights[1] == 1;
    const Operands inputs{xnn.input(0),
                          xnn.constantInput(1, depthwise ? Shape{1, 2, 3, 0} : Shape{0, 2, 3, 1}),
                          xnn.input(2)};
    const Window window{{weights[2], weights[3]}, op.stride, op.padding, op.dilation};
    const Groups groups{op.groups, weights[1], weights[0] / op.groups};
    return xnn.apply(depthwise ? Kind::XNNDepthwiseConv2d : Kind::XNNConv2d, inputs,
                     {convolution(window, groups), op.clamp});
}

Result<Operand> lowerConvTranspose2d(const ConvTranspose2d& op, XnnBuilder& xnn) {
    LD_TRY(xnn.requireLayer());
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (op.outputPadding[axis] >= op.stride[axis]) {
            return fail("output padding is {}; XNNPACK needs less than the stride, {}",
                        op.outputPadding[axis], op.stride[axis]);
        }
    }
    const Shape& weights = xnn.context.input(1).shape;
    const Padding padding{op.padding[0], op.padding[1], op.padding[0], op.padding[1]};
    const Window window{{weights[2], weights[3]}, op.stride, padding, op.dilation};
    const Groups groups{op.groups, weights[1], weights[0] / op.groups};
    return xnn.apply(Kind::XNNConvTranspose2d, xnn.inputs(),
                     {convolution(window, groups, op.outputPadding), op.clamp});
}

Result<Operand> lowerMaxPool2d(const MaxPool2d& op, XnnBuilder& xnn) {
    const Window window{op.kernel, op.stride, op.padding, op.dilation};
    if (op.kernel == Pair{1, 1} && op.padding == Padding{})
        return averageByConvolution(xnn, window, op.clamp);
    return xnn.apply(Kind::XNNMaxPooling2d, {xnn.input(0)}, {pooling(window), op.clamp});
}

Traits avgPoolTraits(const AvgPool2d& op) {
    return op.padding == Padding{} ? floatOrInt8(Layout::ChannelsLast)
                                   : Traits{.layout = Layout::ChannelsLast};
}

Result<Operand> lowerAvgPool2d(const AvgPool2d& op, XnnBuilder& xnn) {
    const Window window{op.kernel, op.stride, op.padding};
    if (op.padding == Padding{} && (xnn.quantized() || op.kernel == Pair{1, 1})) {
        return averageByConvolution(xnn, window, op.clamp);
    }
    return xnn.apply(Kind::XNNAvgPooling2d, {xnn.input(0)}, {pooling(window), op.clamp});
}

Traits resizeTraits(const Resize& op) {
    if (op.kind == Resize::Kind::Nearest) return {.layout = Layout::ChannelsLast};
    return floatOrInt8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lowerResize(const Resize& op, XnnBuilder& xnn) {
    const Operand image = xnn.input(0);
    if (op.kind == Resize::Kind::Bilinear) {
        constexpr std::uint32_t alignCornersFlag = 8;
        constexpr auto create = fb::CreateXNNStaticResizeBilinear2D;
        const auto [height, width] = op.size;
        return xnn.apply(Kind::XNNStaticResizeBilinear2D, {image},
                         {op.alignCorners ? table<create, 1, alignCornersFlag>(height, width)
                                          : table<create>(height, width)});
    }
    const Shape from = xnn.shapeOf(image);
    if (op.size[0] % from[1] != 0 || op.size[1] % from[2] != 0) {
        return fail(
            "{}x{} is not a whole multiple of {}x{}, which nearest resizing on XNNPACK needs",
            op.size[0], op.size[1], from[1], from[2]);
    }
    // Each pixel is repeated by broadcasting it against ones.
    const Operand spread = xnn.reshape(image, {from[0] * from[1], 1, from[2], 1, from[3]});
    return xnn.binary(Kind::XNNMultiply, spread,
                      xnn.filled({1, op.size[0] / from[1], 1, op.size[1] / from[2], 1}, 1));
}

}  // namespace

Operand maxOfMiddle(XnnBuilder& xnn, Operand operand, const std::array<std::int64_t, 3>& extents) {
    const auto [outer, count, inner] = extents;
    return xnn.add(Kind::XNNMaxPooling2d, {xnn.reshape(operand, {outer, count, 1, inner})},
                   {outer, 1, 1, inner}, {pooling({{count, 1}, {1, 1}, {}})});
}

Rows windowRows() {
    return {
        {conv2dTraits, lowerConv2d},
        {floatOrInt8(Layout::ChannelsLast), lowerConvTranspose2d},
        {floatOrInt8(Layout::ChannelsLast, RangeRule::KeepInput), lowerMaxPool2d},
        {avgPoolTraits, lowerAvgPool2d},
        {resizeTraits, lowerResize},
    };
}

}  // namespace lowerdeck::xnnpack
