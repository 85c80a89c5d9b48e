#include "compiler_core/backends/xnnpack/operators.h"

namespace lowerdeck::xnnpack {
namespace {

struct Window {
    Pair kernel;
    Pair stride;
    Padding padding{};
    Pair dilation{1, 1};
};

struct Groups {
    std::int64_t count;
    std::int64_t inputs;
    std::int64_t outputs;
};

Writer convolution(const Window& window, Groups groups, Pair adjustment = {}) {
    return [=](Builder& builder, auto in, std::uint32_t out) {
        const Padding& pad = window.padding;
        return fb::Create_XNNNodeConv(builder, pad[0], pad[3], pad[2], pad[1], window.kernel[0],
                                      window.kernel[1], window.stride[0], window.stride[1],
                                      window.dilation[0], window.dilation[1], groups.inputs,
                                      groups.outputs, groups.count, adjustment[0], adjustment[1],
                                      in[0], in[1], in[2], out)
            .Union();
    };
}

Writer pooling(const Window& window) {
    return [=](Builder& builder, auto in, std::uint32_t out) {
        const Padding& pad = window.padding;
        return fb::Create_XNNPooling2D(builder, pad[0], pad[3], pad[2], pad[1], window.kernel[0],
                                       window.kernel[1], window.stride[0], window.stride[1],
                                       window.dilation[0], window.dilation[1], in[0], out)
            .Union();
    };
}

/// An unpadded average as a depthwise convolution, which takes int8 and any stride.
Result<Operand> averageByConvolution(FragmentBuilder& xnn, const Window& window, Interval clamp) {
    const Operand image = xnn.input(0);
    const std::int64_t channels = xnn.resultShape().back();
    const Shape shape{1, window.kernel[0], window.kernel[1], channels};
    const float share = 1 / static_cast<float>(window.kernel[0] * window.kernel[1]);
    Operands inputs{image};
    if (xnn.quantized()) {
        const float scale = xnn.typeOf(image).quantization.value().scale() * share;
        constexpr double limit = 256;
        LD_TRY(requireScaleRatio(scale / xnn.context().result().quantization.value().scale(), 0,
                                 limit));
        const std::vector<std::int8_t> ones(elementCount(shape), 1);
        inputs.push_back(xnn.constant(Tensor::of(shape, ones), Quantization{{share}}));
        inputs.push_back(
            xnn.constant(Tensor::zeros(DType::Int32, {channels}), Quantization{{scale}}));
    } else {
        inputs.push_back(xnn.filled(shape, share));
        inputs.push_back(xnn.filled({channels}, 0));
    }
    return xnn.add(Kind::XNNDepthwiseConv2d, inputs, xnn.resultShape(),
                   convolution(window, {channels, 1, 1}), clamp);
}

}  // namespace

Traits traits(const Conv2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::ChannelsLast);
}

Result<Operand> lower(const Conv2d& op, FragmentBuilder& xnn) {
    LD_TRY(requireLayer(xnn));
    const Shape& weights = xnn.context().input(1).shape;
    const bool depthwise = op.groups > 1 && weights[1] == 1;
    const Operands inputs{xnn.input(0),
                          xnn.constantInput(1, depthwise ? Shape{1, 2, 3, 0} : Shape{0, 2, 3, 1}),
                          xnn.input(2)};
    return xnn.add(depthwise ? Kind::XNNDepthwiseConv2d : Kind::XNNConv2d, inputs,
                   xnn.resultShape(),
                   convolution({{weights[2], weights[3]}, op.stride, op.padding, op.dilation},
                               {op.groups, weights[1], weights[0] / op.groups}),
                   op.clamp);
}

Traits traits(const ConvTranspose2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::ChannelsLast);
}

Result<Operand> lower(const ConvTranspose2d& op, FragmentBuilder& xnn) {
    LD_TRY(requireLayer(xnn));
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (op.outputPadding[axis] >= op.stride[axis]) {
            return fail("output padding is {}; XNNPACK needs less than the stride, {}",
                        op.outputPadding[axis], op.stride[axis]);
        }
    }
    const Shape& weights = xnn.context().input(1).shape;
    const Padding padding{op.padding[0], op.padding[1], op.padding[0], op.padding[1]};
    const Operands inputs{xnn.input(0), xnn.input(1), xnn.input(2)};
    return xnn.add(Kind::XNNConvTranspose2d, inputs, xnn.resultShape(),
                   convolution({{weights[2], weights[3]}, op.stride, padding, op.dilation},
                               {op.groups, weights[1], weights[0] / op.groups}, op.outputPadding),
                   op.clamp);
}

Traits traits(const MaxPool2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lower(const MaxPool2d& op, FragmentBuilder& xnn) {
    const Window window{op.kernel, op.stride, op.padding, op.dilation};
    if (op.kernel == Pair{1, 1} && op.padding == Padding{})
        return averageByConvolution(xnn, window, op.clamp);
    return xnn.add(Kind::XNNMaxPooling2d, {xnn.input(0)}, xnn.resultShape(), pooling(window),
                   op.clamp);
}

Operand maxOfMiddle(FragmentBuilder& xnn, Operand operand,
                    const std::array<std::int64_t, 3>& extents) {
    const auto [outer, count, inner] = extents;
    return xnn.add(Kind::XNNMaxPooling2d, {xnn.reshape(operand, {outer, count, 1, inner})},
                   {outer, 1, 1, inner}, pooling({{count, 1}, {1, 1}}));
}

Traits traits(const AvgPool2d& op, const Graph& /*graph*/, const Node& /*node*/) {
    return op.padding == Padding{} ? floatOrInt8(Layout::ChannelsLast)
                                   : Traits{.layout = Layout::ChannelsLast};
}

Result<Operand> lower(const AvgPool2d& op, FragmentBuilder& xnn) {
    const Window window{op.kernel, op.stride, op.padding};
    if (op.padding == Padding{} && (xnn.quantized() || op.kernel == Pair{1, 1})) {
        return averageByConvolution(xnn, window, op.clamp);
    }
    return xnn.add(Kind::XNNAvgPooling2d, {xnn.input(0)}, xnn.resultShape(), pooling(window),
                   op.clamp);
}

Traits traits(const Resize& op, const Graph& /*graph*/, const Node& /*node*/) {
    if (op.kind == Resize::Kind::Nearest) return {.layout = Layout::ChannelsLast};
    return floatOrInt8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lower(const Resize& op, FragmentBuilder& xnn) {
    const Operand image = xnn.input(0);
    if (op.kind == Resize::Kind::Bilinear) {
        constexpr std::uint32_t alignCornersFlag = 8;
        return xnn.add(Kind::XNNStaticResizeBilinear2D, {image}, xnn.resultShape(),
                       [op](Builder& builder, auto in, std::uint32_t out) {
                           return fb::CreateXNNStaticResizeBilinear2D(
                                      builder, op.size[0], op.size[1], in[0], out,
                                      op.alignCorners ? alignCornersFlag : 0)
                               .Union();
                       });
    }
    const Shape from = xnn.typeOf(image).shape;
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

}  // namespace lowerdeck::xnnpack
