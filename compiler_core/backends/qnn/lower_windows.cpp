#include <algorithm>

#include "compiler_core/backends/qnn/fragment.h"
#include "compiler_core/backends/qnn/options.h"

namespace lowerdeck::qnn {
namespace {

const Shape heightWidthInOut{2, 3, 1, 0};

Parameter pair(std::string_view name, const Pair& values) {
    return list(name, {values[0], values[1]});
}

Parameter padAmount(const Padding& padding) {
    const auto [top, left, bottom, right] = padding;
    return table("pad_amount", {top, bottom, left, right}, 2);
}

template <typename Convolution>
Traits convolutionTraits(const Convolution& /*op*/, const Candidate& candidate) {
    Traits traits = anyPrecision(Layout::ChannelsLast);
    traits.perChannel = isOn(candidate.recipe, "per_channel_conv");
    return traits;
}

/// The HWIO weights of the same transposed convolution without groups or dilation, in a kernel
/// that may be larger.
Tensor spreadOut(const Tensor& weights, const ConvTranspose2d& op, const Shape& shape) {
    const Shape& own = weights.shape();
    const Shape steps = contiguousStrides(shape);
    const std::int64_t outputs = own[0] / op.groups;
    // Each group starts at its own input and output channel.
    return scattered(weights.reshaped({op.groups, outputs, own[1], own[2], own[3]}), shape,
                     {own[1] * steps[2] + outputs, 1, steps[2], op.dilation[0] * steps[0],
                      op.dilation[1] * steps[1]});
}

/// The HTP's transposed convolution has neither groups nor dilation, and fails on positions that no
/// tap reaches. Zeros fill out the weights to a kernel of the given size.
Result<Operand> transposedWeights(const ConvTranspose2d& op, const Pair& kernel, HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    const Shape& own = context.input(1).shape;
    if (op.groups == 1 && kernel == Pair{own[2], own[3]}) return htp.weights(heightWidthInOut);
    const Tensor* weights = context.constant(1);
    if (weights == nullptr)
        return fail(
            "its weights are computed; with groups, dilation or gaps QNN needs them constant");
    const Shape shape{kernel[0], kernel[1], own[1] * op.groups, own[0]};
    constexpr std::int64_t maxWeights = 1 << 22;
    if (elementCount(shape) > maxWeights) {
        return fail("the HTP needs its kernel filled out with zeros, which would take {} weights",
                    elementCount(shape));
    }
    const Tensor spread =
        context.constants.derive(hashOf("spread out", *weights, shape, op.dilation),
                                 [&] { return spreadOut(*weights, op, shape); });
    return htp.coefficients(1, spread, 3);
}

/// For each position of a pool's result, its window's size over the part that lies on the image.
Tensor edgeGains(const AvgPool2d& op, const Shape& image, const Shape& result) {
    const auto gain = [&](std::size_t axis, std::int64_t position) {
        const std::int64_t first = position * op.stride[axis] - op.padding[axis];
        const std::int64_t inside =
            std::min(first + op.kernel[axis], image[2 + axis]) - std::max<std::int64_t>(first, 0);
        return static_cast<float>(op.kernel[axis]) / static_cast<float>(inside);
    };
    std::vector<float> gains;
    for (std::int64_t row = 0; row < result[2]; ++row) {
        for (std::int64_t column = 0; column < result[3]; ++column)
            gains.push_back(gain(0, row) * gain(1, column));
    }
    return Tensor::of({1, result[2], result[3], 1}, std::move(gains));
}

Result<Operand> lowerConv2d(const Conv2d& op, HtpBuilder& htp) {
    // The depthwise operator is wrong for some lopsided windows, where the grouped one is right.
    const Shape& kernel = htp.context.input(1).shape;
    const bool even = kernel[2] == kernel[3] && kernel[2] > 1 && op.stride[0] == op.stride[1] &&
                      op.dilation[0] == op.dilation[1];
    const bool depthwise = op.groups > 1 && kernel[0] == op.groups && kernel[1] == 1 && even;
    Parameters parameters{pair("stride", op.stride), padAmount(op.padding),
                          pair("dilation", op.dilation)};
    if (!depthwise) parameters.push_back(count("group", op.groups));
    const Operands inputs{htp.input(0), htp.weights(heightWidthInOut), htp.bias()};
    return htp.clampIfNeeded(
        htp.apply(depthwise ? "DepthWiseConv2d" : "Conv2d", inputs, parameters), op.clamp);
}

Result<Operand> lowerConvTranspose2d(const ConvTranspose2d& op, HtpBuilder& htp) {
    Pair kernel{};
    Padding cropped{op.padding[0], op.padding[1]};
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const std::int64_t reach =
            (htp.context.input(1).shape[2 + axis] - 1) * op.dilation[axis] + 1;
        const std::int64_t beyond = op.outputPadding[axis] - op.padding[axis];
        kernel[axis] = std::max({reach, op.stride[axis], reach + beyond});
        cropped[2 + axis] = kernel[axis] - reach - beyond;
    }
    const Operand weights = LD_TRY(transposedWeights(op, kernel, htp));
    const Parameters parameters{pair("stride", op.stride), padAmount(cropped)};
    const Operands inputs{htp.input(0), weights, htp.bias()};
    return htp.clampIfNeeded(htp.apply("TransposeConv2d", inputs, parameters), op.clamp);
}

Result<Operand> lowerMaxPool2d(const MaxPool2d& op, HtpBuilder& htp) {
    if (op.dilation != Pair{1, 1}) {
        return fail("its dilation is {}x{}; QNN's max pool has none", op.dilation[0],
                    op.dilation[1]);
    }
    const Parameters parameters{pair("filter_size", op.kernel), pair("stride", op.stride),
                                padAmount(op.padding)};
    return htp.clampIfNeeded(htp.apply("PoolMax2d", {htp.input(0)}, parameters), op.clamp);
}

Result<Operand> lowerAvgPool2d(const AvgPool2d& op, HtpBuilder& htp) {
    // In fp16 the HTP miscounts uneven padding that it is to leave out, so that is done afterwards.
    const bool corrected = !htp.quantized() && op.padding != Padding{};
    Operand means = htp.apply("PoolAvg2d", {htp.input(0)},
                              {pair("filter_size", op.kernel), pair("stride", op.stride),
                               padAmount(op.padding), flag("count_pad_for_edges", corrected)});
    if (corrected) {
        const Tensor gains = edgeGains(op, htp.context.input(0).shape, htp.context.result().shape);
        means = htp.apply("ElementWiseMultiply", {means, htp.constant(gains)});
    }
    return htp.clampIfNeeded(means, op.clamp);
}

Result<Operand> lowerResize(const Resize& op, HtpBuilder& htp) {
    const bool bilinear = op.kind == Resize::Kind::Bilinear;
    return htp.apply(bilinear ? "ResizeBilinear" : "ResizeNearestNeighbor", {htp.input(0)},
                     {flag("align_corners", bilinear && op.alignCorners),
                      flag("half_pixel_centers", bilinear && !op.alignCorners)});
}

}  // namespace

Rows windowRows() {
    return {
        {convolutionTraits<Conv2d>, lowerConv2d},
        {convolutionTraits<ConvTranspose2d>, lowerConvTranspose2d},
        {anyPrecision(Layout::ChannelsLast, RangeRule::KeepInput), lowerMaxPool2d},
        {anyPrecision(Layout::ChannelsLast), lowerAvgPool2d},
        {anyPrecision(Layout::ChannelsLast, RangeRule::KeepInput), lowerResize},
    };
}

}  // namespace lowerdeck::qnn
