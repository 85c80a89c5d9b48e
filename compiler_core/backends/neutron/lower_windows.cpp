#include <algorithm>

#include "compiler_core/backends/neutron/operators.h"
#include "compiler_core/backends/neutron/rescaling.h"

namespace lowerdeck::neutron {
namespace {

constexpr std::int64_t largestStep = 4096;
const Shape channelsLast{0, 2, 3, 1};

Result<void> requireSteps(std::string_view what, const Pair& steps,
                          std::int64_t most = largestStep) {
    return requireAtMost(what, std::ranges::max(steps), most);
}

Result<void> requireFilter(const Pair& kernel, std::int64_t channels) {
    constexpr std::size_t macs = 8;
    constexpr std::int64_t largestWindow = 65535;
    LD_TRY(requireSteps("kernel size", kernel));
    const auto window = kernel[0] * kernel[1] * static_cast<std::int64_t>(alignUp(channels, macs));
    if (window <= largestWindow) return {};
    return fail("a {}x{} kernel over {} channels takes {} weights; Neutron allows up to {}",
                kernel[0], kernel[1], channels, window, largestWindow);
}

/// The mode, if there is one, in which TFLite itself places every window where `padding` does.
std::optional<tflite::Padding> modeFor(const Shape& image, const Shape& result,
                                       const Options& window, const Padding& padding) {
    bool valid = true;
    bool same = true;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::int64_t from = image[axis + 1];
        const std::int64_t to = result[axis + 1];
        const std::int64_t stride = window.stride[axis];
        const std::int64_t reach = window.dilation[axis] * (window.kernel[axis] - 1) + 1;
        const std::int64_t missing = std::max<std::int64_t>((to - 1) * stride + reach - from, 0);
        valid &= padding[axis] == 0 && missing == 0;
        same &= to == (from + stride - 1) / stride && padding[axis] == missing / 2;
    }
    if (valid) return tflite::Padding::VALID;
    return same ? std::optional(tflite::Padding::SAME) : std::nullopt;
}

/// The node's image, padded with `level` unless a mode of the window does that.
Operand paddedImage(FragmentBuilder& npu, Options& window, const Padding& padding,
                    std::int64_t level) {
    const Operand image = npu.inputLikeResult(0);
    if (const auto mode = modeFor(npu.shapeOf(image), npu.resultShape(), window, padding)) {
        window.padding = *mode;
        return image;
    }
    return npu.pad(image, {0, padding[0], padding[1], 0}, {0, padding[2], padding[3], 0}, level);
}

/// A convolution for each group of channels, joined again.
Result<Operand> convolveGroups(const Conv2d& op, FragmentBuilder& npu, Operand image,
                               Options window) {
    const Tensor weights = npu.context().constantInput(1, channelsLast);
    const Tensor bias = npu.context().constantInput(2, {0});
    Shape from = npu.shapeOf(image);
    Shape to = npu.resultShape();
    from[3] /= op.groups;
    to[3] /= op.groups;
    window.activation = activationFor(op.clamp);
    Operands parts;
    for (std::int64_t group = 0; group < op.groups; ++group) {
        const Operands inputs{npu.slice(image, {0, 0, 0, group * from[3]}, from),
                              channelsOf(npu, 1, weights, 0, group * to[3], to[3]),
                              channelsOf(npu, 2, bias, 0, group * to[3], to[3])};
        parts.push_back(npu.add(Code::CONV_2D, inputs, to, window));
    }
    const Operand joined =
        op.groups == 1 ? parts[0]
                       : npu.add(Code::CONCATENATION, parts, npu.resultShape(), {.axis = 3});
    return finishClamp(npu, joined, op.clamp, window.activation);
}

}  // namespace

Traits traits(const Conv2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::ChannelsLast);
}

Result<Operand> lower(const Conv2d& op, FragmentBuilder& npu) {
    const Shape& weights = npu.context().input(1).shape;
    const bool depthwise = op.groups > 1 && weights[1] == 1 && weights[0] == op.groups;
    Options window{
        .kernel = {weights[2], weights[3]}, .stride = op.stride, .dilation = op.dilation};
    LD_TRY(requireSteps("stride", op.stride));
    LD_TRY(requireSteps("dilation", op.dilation));
    LD_TRY(requireFilter(window.kernel, depthwise ? op.groups : weights[1]));
    LD_TRY(requireLayer(npu));
    const Operand image =
        paddedImage(npu, window, op.padding, npu.context().input(0).quantization->zeroPoint);
    if (!depthwise) return convolveGroups(op, npu, image, window);
    const Operands inputs{
        image, channelsOf(npu, 1, npu.context().constantInput(1, {1, 2, 3, 0}), 3, 0, op.groups),
        channelsOf(npu, 2, npu.context().constantInput(2, {0}), 0, 0, op.groups)};
    return addClamped(npu, Code::DEPTHWISE_CONV_2D, inputs, npu.resultShape(), window, op.clamp);
}

Traits traits(const ConvTranspose2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::ChannelsLast);
}

Result<Operand> lower(const ConvTranspose2d& op, FragmentBuilder& npu) {
    const Shape& weights = npu.context().input(1).shape;
    const Pair kernel{weights[2], weights[3]};
    LD_TRY(requireAtMost("number of groups", op.groups, 1));
    LD_TRY(requireSteps("dilation", op.dilation, 1));
    LD_TRY(requireSteps("stride", op.stride, 2));
    LD_TRY(requireFilter(kernel, weights[1]));
    LD_TRY(requireLayer(npu));

    const Operand image = npu.inputLikeResult(0);
    const Shape from = npu.shapeOf(image);
    const Shape to = npu.resultShape();
    Shape uncropped = to;
    bool same = true;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::int64_t stride = op.stride[axis];
        if (stride > kernel[axis] || op.padding[axis] >= kernel[axis]) {
            return fail(
                "its kernel size is {}; Neutron needs at least the stride, {}, and more than the "
                "padding, {}",
                kernel[axis], stride, op.padding[axis]);
        }
        same &= to[axis + 1] == from[axis + 1] * stride &&
                op.padding[axis] == (kernel[axis] - stride) / 2;
        uncropped[axis + 1] =
            std::max((from[axis + 1] - 1) * stride + kernel[axis], op.padding[axis] + to[axis + 1]);
    }
    const Shape& shape = same ? to : uncropped;
    const Operands inputs{
        npu.integers(shape),
        channelsOf(npu, 1, npu.context().constantInput(1, channelsLast), 0, 0, to[3]), image,
        channelsOf(npu, 2, npu.context().constantInput(2, {0}), 0, 0, to[3])};
    const Operand spread = npu.add(
        Code::TRANSPOSE_CONV, inputs, shape,
        {.padding = same ? tflite::Padding::SAME : tflite::Padding::VALID, .stride = op.stride});
    return finishClamp(npu, npu.slice(spread, {0, op.padding[0], op.padding[1], 0}, to), op.clamp,
                       Activation::NONE);
}

Traits traits(const MaxPool2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lower(const MaxPool2d& op, FragmentBuilder& npu) {
    LD_TRY(requireSteps("dilation", op.dilation, 1));
    LD_TRY(requireSteps("stride", op.stride));
    Options window{.kernel = op.kernel, .stride = op.stride};
    const Operand image = paddedImage(npu, window, op.padding, quantMin);
    return addClamped(npu, Code::MAX_POOL_2D, {image}, npu.resultShape(), window, op.clamp);
}

Traits traits(const AvgPool2d& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lower(const AvgPool2d& op, FragmentBuilder& npu) {
    LD_TRY(requireSteps("kernel size", op.kernel));
    LD_TRY(requireSteps("stride", op.stride));
    Options window{.kernel = op.kernel, .stride = op.stride};
    const Operand image = npu.inputLikeResult(0);
    const auto mode = modeFor(npu.shapeOf(image), npu.resultShape(), window, op.padding);
    if (!mode) {
        return fail(
            "it leaves a padding of {} out of the mean; Neutron does that only for TensorFlow's "
            "'same' padding",
            Shape(op.padding.begin(), op.padding.end()));
    }
    window.padding = *mode;
    return addClamped(npu, Code::AVERAGE_POOL_2D, {image}, npu.resultShape(), window, op.clamp);
}

Traits traits(const Resize& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return int8(Layout::ChannelsLast, RangeRule::KeepInput);
}

Result<Operand> lower(const Resize& op, FragmentBuilder& npu) {
    const Operand image = npu.inputLikeResult(0);
    const Shape from = npu.shapeOf(image);
    const bool bilinear = op.kind == Resize::Kind::Bilinear;
    const std::int64_t corner = bilinear && op.alignCorners ? 1 : 0;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::int64_t span = from[axis + 1] - corner;
        const auto yields = [&](int factor) { return span * factor == op.size[axis] - corner; };
        if (span > 0 && std::ranges::any_of(std::array{1, 2, 4, 8}, yields)) continue;
        if (corner == 0) {
            return fail("it resizes {}x{} to {}x{}; Neutron enlarges by 1, 2, 4 or 8", from[1],
                        from[2], op.size[0], op.size[1]);
        }
        return fail(
            "it resizes {}x{} to {}x{}; Neutron enlarges the span between corners by 1, 2, 4 or 8",
            from[1], from[2], op.size[0], op.size[1]);
    }
    const Operands inputs{image, npu.integers({op.size[0], op.size[1]})};
    return npu.add(bilinear ? Code::RESIZE_BILINEAR : Code::RESIZE_NEAREST_NEIGHBOR, inputs,
                   npu.resultShape(), {.alignCorners = op.alignCorners});
}

}  // namespace lowerdeck::neutron
