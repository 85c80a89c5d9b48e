#include <algorithm>

#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {
namespace {

constexpr std::int64_t largestStep = 4096;
const Shape channelsLast{0, 2, 3, 1};

Result<void> requireSteps(std::string_view what, const Pair& steps,
                          std::int64_t max = largestStep) {
    return requireAtMost(what, std::ranges::max(steps), max);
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

/// The node's image, padded with `filler` unless a mode of the window does that.
Operand paddedImage(TfliteBuilder& npu, Options& window, const Padding& padding,
                    std::int64_t filler, bool mayPadItself = true) {
    const Operand image = npu.input(0);
    const auto mode = modeFor(npu.shapeOf(image), npu.result.shape, window, padding);
    if (mode && (mayPadItself || mode == tflite::Padding::VALID)) {
        window.padding = *mode;
        return image;
    }
    return npu.pad(image, {0, padding[0], padding[1], 0}, {0, padding[2], padding[3], 0}, filler);
}

/// A layer's weights or bias, or a run of their output channels, with scales to match. `axis` is
/// where those channels lie in `values`, and must be 0 for a run.
Operand channelsOf(TfliteBuilder& npu, std::size_t input, const Tensor& values, std::int64_t axis,
                   std::int64_t first, std::int64_t count) {
    const auto scales = npu.context.input(input).quantization->scales.begin() + first;
    Shape shape = values.shape();
    const std::size_t channelBytes = values.bytes().size() / shape[axis];
    shape[axis] = count;
    return npu.constant({values.dtype(), std::move(shape),
                         values.bytes().slice(first * channelBytes, count * channelBytes)},
                        Quantization{{scales, scales + count}, 0, axis});
}

/// A convolution for each group of channels, joined again.
Result<Operand> convolveGroups(const Conv2d& op, TfliteBuilder& npu, Operand image,
                               Options window) {
    const Tensor weights = npu.context.constantInput(1, channelsLast);
    const Tensor bias = npu.context.constantInput(2, {0});
    Shape from = npu.shapeOf(image);
    Shape to = npu.result.shape;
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
        op.groups == 1 ? parts[0] : npu.apply(Code::CONCATENATION, parts, {.axis = 3});
    return npu.finishClamp(joined, op.clamp, window.activation);
}

Result<Operand> lowerConv2d(const Conv2d& op, TfliteBuilder& npu) {
    const Shape& weights = npu.context.input(1).shape;
    const bool depthwise = op.groups > 1 && weights[1] == 1 && weights[0] == op.groups;
    Options window{
        .kernel = {weights[2], weights[3]}, .stride = op.stride, .dilation = op.dilation};
    LD_TRY(requireSteps("stride", op.stride));
    LD_TRY(requireSteps("dilation", op.dilation));
    LD_TRY(requireFilter(window.kernel, depthwise ? op.groups : weights[1]));
    LD_TRY(npu.requireLayer());
    const Operand image =
        paddedImage(npu, window, op.padding, npu.context.input(0).quantization->zeroPoint);
    if (!depthwise) return convolveGroups(op, npu, image, window);
    const Operands inputs{
        image, channelsOf(npu, 1, npu.context.constantInput(1, {1, 2, 3, 0}), 3, 0, op.groups),
        channelsOf(npu, 2, npu.context.constantInput(2, {0}), 0, 0, op.groups)};
    return npu.addClamped(Code::DEPTHWISE_CONV_2D, inputs, npu.result.shape, window, op.clamp);
}

Result<Operand> lowerConvTranspose2d(const ConvTranspose2d& op, TfliteBuilder& npu) {
    const Shape& weights = npu.context.input(1).shape;
    const Pair kernel{weights[2], weights[3]};
    LD_TRY(requireAtMost("number of groups", op.groups, 1));
    LD_TRY(requireSteps("dilation", op.dilation, 1));
    LD_TRY(requireSteps("stride", op.stride, 2));
    LD_TRY(requireFilter(kernel, weights[1]));
    LD_TRY(npu.requireLayer());

    const Operand image = npu.input(0);
    const Shape from = npu.shapeOf(image);
    const Shape to = npu.result.shape;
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
        channelsOf(npu, 1, npu.context.constantInput(1, channelsLast), 0, 0, to[3]), image,
        channelsOf(npu, 2, npu.context.constantInput(2, {0}), 0, 0, to[3])};
    const Operand spread = npu.add(
        Code::TRANSPOSE_CONV, inputs, shape,
        {.padding = same ? tflite::Padding::SAME : tflite::Padding::VALID, .stride = op.stride});
    return npu.finishClamp(npu.slice(spread, {0, op.padding[0], op.padding[1], 0}, to), op.clamp);
}

Result<Operand> lowerMaxPool2d(const MaxPool2d& op, TfliteBuilder& npu) {
    LD_TRY(requireSteps("dilation", op.dilation, 1));
    LD_TRY(requireSteps("stride", op.stride));
    Options window{.kernel = op.kernel, .stride = op.stride};
    constexpr std::int64_t maxStrideWithPadding = 32;
    const Operand image = paddedImage(npu, window, op.padding, quantMin,
                                      std::ranges::max(op.stride) <= maxStrideWithPadding);
    return npu.addClamped(Code::MAX_POOL_2D, {image}, npu.result.shape, window, op.clamp);
}

Result<Operand> lowerAvgPool2d(const AvgPool2d& op, TfliteBuilder& npu) {
    LD_TRY(requireSteps("kernel size", op.kernel));
    LD_TRY(requireSteps("stride", op.stride));
    Options window{.kernel = op.kernel, .stride = op.stride};
    const Operand image = npu.input(0);
    const auto mode = modeFor(npu.shapeOf(image), npu.result.shape, window, op.padding);
    if (!mode) {
        return fail(
            "it leaves a padding of {} out of the mean; Neutron does that only for TensorFlow's "
            "'same' padding",
            Shape(op.padding.begin(), op.padding.end()));
    }
    window.padding = *mode;
    return npu.addClamped(Code::AVERAGE_POOL_2D, {image}, npu.result.shape, window, op.clamp);
}

Result<Operand> lowerResize(const Resize& op, TfliteBuilder& npu) {
    const Operand image = npu.input(0);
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
            "it resizes {}x{} to {}x{} with align_corners, which Neutron takes only if the size "
            "less one grows by 1, 2, 4 or 8; use align_corners=False",
            from[1], from[2], op.size[0], op.size[1]);
    }
    const Operands inputs{image, npu.integers({op.size[0], op.size[1]})};
    return npu.apply(bilinear ? Code::RESIZE_BILINEAR : Code::RESIZE_NEAREST_NEIGHBOR, inputs,
                     {.alignCorners = op.alignCorners});
}

}  // namespace

Rows windowRows() {
    return {
        {int8(Layout::ChannelsLast), lowerConv2d},
        {int8(Layout::ChannelsLast), lowerConvTranspose2d},
        {int8(Layout::ChannelsLast, RangeRule::KeepInput), lowerMaxPool2d},
        {int8(Layout::ChannelsLast, RangeRule::KeepInput), lowerAvgPool2d},
        {int8(Layout::ChannelsLast, RangeRule::KeepInput), lowerResize},
    };
}

}  // namespace lowerdeck::neutron
