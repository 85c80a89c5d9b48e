// Operators with weights. Each becomes a convolution of NHWC images.

#include <algorithm>
#include <cmath>

#include "compiler_core/backends/ethos_u/arithmetic.h"
#include "compiler_core/backends/ethos_u/window.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

/// Some of a layer's output channels.
struct Channels {
    std::int64_t first;
    std::int64_t count;
};

/// For each output channel, the sum of its weights' magnitudes.
Tensor weightSums(TosaBuilder& tosa) {
    const Tensor weights = *tosa.content(tosa.stored(1));
    return tosa.context.constants.derive(hashOf("sums of magnitudes", weights), [&] {
        const std::int64_t channels = weights.shape()[0];
        const std::size_t run = weights.size() / channels;
        std::vector<std::int64_t> sums(channels);
        for (std::int64_t channel = 0; channel < channels; ++channel) {
            for (const std::int8_t weight :
                 weights.elements<std::int8_t>().subspan(channel * run, run))
                sums[channel] += std::abs(weight);
        }
        return Tensor::of({channels}, std::move(sums));
    });
}

/// One TOSA convolution with its bias, quantized as the node's result.
Value convolve(TosaBuilder& tosa, Op op, const Value& image, const Value& weights,
               Channels channels, Shape shape, Attributes how) {
    tosa.limitOnU55("the number of channels", std::max(image.shape[3], channels.count),
                    longestAxis);
    Value bias = tosa.slice(tosa.stored(2), {channels.first}, {channels.count});
    shape[3] = channels.count;
    const auto apply = [&](Type accumulator) {
        how.accumulator = accumulator;
        return tosa.apply(
            op, {image, weights, bias, tosa.zeroPointOf(image), tosa.zeroPointOf(weights)},
            {.type = accumulator, .shape = shape}, how);
    };
    if (image.isFloat()) return apply(Type::FP32);

    const Tensor biases = *tosa.content(bias);
    const Tensor sums = weightSums(tosa);
    const std::vector<float>& weightScales = tosa.context.input(1).quantization->scales;
    std::vector<double> scales(channels.count);
    std::vector<double> reaches(channels.count);
    for (std::int64_t i = 0; i < channels.count; ++i) {
        const std::int64_t sum = sums.elements<std::int64_t>()[channels.first + i];
        tosa.limitOnU55("the sum of one channel's integer weights", sum, 127 * longestAxis);
        scales[i] = image.scale * weightScales[channels.first + i];
        reaches[i] = static_cast<double>(sum) * image.reach +
                     std::abs(static_cast<double>(biases.elements<std::int32_t>()[i]));
    }
    if (image.type == Type::INT16) bias = tosa.constant48(biases.elements<std::int32_t>());
    return rescaleChannels(tosa, apply(bias.type), scales, reaches);
}

/// TOSA has no groups, so each is a convolution of its own.
Value convolveGroups(TosaBuilder& tosa, Op op, const Value& image, const Value& weights,
                     std::int64_t groups, const Attributes& how, Interval range) {
    const Shape shape = tosa.result.shape;
    Shape imagePart = image.shape;
    imagePart[3] /= groups;
    Shape weightsPart = weights.shape;
    weightsPart[0] /= groups;
    std::vector<Value> parts;
    for (std::int64_t group = 0; group < groups; ++group) {
        const Channels channels{group * weightsPart[0], weightsPart[0]};
        const Value part = tosa.slice(image, {0, 0, 0, group * imagePart[3]}, imagePart);
        const Value kernel = tosa.slice(weights, {channels.first, 0, 0, 0}, weightsPart);
        parts.push_back(clamp(tosa, convolve(tosa, op, part, kernel, channels, shape, how), range));
    }
    return tosa.concat(parts, 3);
}

void limitKernel(TosaBuilder& tosa, std::int64_t height, std::int64_t width) {
    tosa.limit("the kernel's side", std::max(height, width), largestWindow);
    tosa.limitOnU55("the kernel's height", height, 64);
    tosa.limitOnU55("the kernel's area", height * width, 4096);
}

/// OHWI weights `dilation` apart in a kernel of this size, with zeros everywhere else.
Value spreadWeights(TosaBuilder& tosa, const Value& weights, Pair kernel, Pair dilation) {
    const Shape shape{weights.shape[0], kernel[0], kernel[1], weights.shape[3]};
    if (shape == weights.shape) return weights;
    const Tensor* dense = tosa.content(weights);
    if (dense == nullptr) {
        tosa.refuse(fail("its weights are not constant, and TOSA cannot dilate them here"));
        return weights;
    }
    const Shape strides =
        zipped(contiguousStrides(shape), {1, dilation[0], dilation[1], 1}, std::multiplies());
    return tosa.constant(
        tosa.context.constants.derive(hashOf("spread", *dense, shape, strides),
                                      [&] { return scattered(*dense, shape, strides); }));
}

Value slide(TosaBuilder& tosa, Value image, Value ohwi, Window window, std::int64_t groups,
            Interval range) {
    // The NPU pads only for windows that reach into the image.
    const auto [top, left, bottom, right] = window.padding;
    if (std::max(top, bottom) >= window.extent(0) || std::max(left, right) >= window.extent(1)) {
        image = tosa.pad(image, {0, top, left, 0}, {0, bottom, right, 0},
                         static_cast<double>(image.zeroPoint));
        window.padding = {};
    }
    // A shortcut's stride of 2 leaves the last column unread. Cutting it off would make Vela store
    // the image in its slower format, and no longer in place of an addition's operand.
    if (tosa.chip != Chip::AnyTosa && window.kernel[1] == 1 && window.stride[1] == 2 &&
        window.padding == Padding{} && image.shape[2] % 2 == 0) {
        ohwi = spreadWeights(tosa, ohwi, {window.kernel[0], 2}, {1, 1});
        window.kernel[1] = 2;
        window.dilation[1] = 1;
    }
    image = fitWindow(tosa, image, window);
    limitKernel(tosa, window.extent(0), window.extent(1));

    const Shape& kernel = ohwi.shape;
    const bool depthwise = groups > 1 && kernel[3] == 1;
    // Vela takes a longer stride one position at a time, which needs each window to be a plain box.
    if (depthwise || window.padding != Padding{} || window.dilation != Pair{1, 1})
        tosa.limitOnU55("the stride", std::ranges::max(window.stride), longestU55Stride);
    if (!depthwise)
        return convolveGroups(tosa, Op::CONV2D, image, ohwi, groups, attributesOf(window), range);
    const Value hwcm = tosa.reshape(tosa.transpose(ohwi, {1, 2, 0, 3}),
                                    {kernel[1], kernel[2], groups, kernel[0] / groups});
    return clamp(tosa,
                 convolve(tosa, Op::DEPTHWISE_CONV2D, image, hwcm, {0, kernel[0]},
                          tosa.result.shape, attributesOf(window)),
                 range);
}

/// Whether Vela makes one operation of it on a U55. It fails on 16 bits and on a single row.
bool transposesOnU55(const ConvTranspose2d& op, const Value& result) {
    return result.type == Type::INT8 && (op.stride == Pair{1, 1} || op.stride == Pair{2, 2}) &&
           result.shape[1] > 1 && result.shape[2] > 1 && op.outputPadding[0] <= op.padding[0] &&
           op.outputPadding[1] <= op.padding[1];
}

/// A transposed convolution as a plain one, with a mirrored kernel, of the image spread out.
Value slideMirrored(const ConvTranspose2d& op, TosaBuilder& tosa) {
    Value image = tosa.arranged(0);
    const Tensor weights = *tosa.content(tosa.arranged(1));
    const Shape& kernel = weights.shape();
    Window window{{kernel[1], kernel[2]}, {1, 1}, {}, op.dilation};
    for (const std::size_t side : {1, 0}) {
        Shape spread = image.shape;
        spread[1 + side] *= op.stride[side];
        const std::int64_t run = contiguousStrides(image.shape)[1 + side];
        if (op.stride[side] > 1) {
            image = tosa.reshape(image, {elementCount(image.shape) / run, 1, run});
            image = tosa.pad(image, {0, 0, 0}, {0, op.stride[side] - 1, 0},
                             static_cast<double>(image.zeroPoint));
            image = tosa.reshape(image, spread);
        }
        const std::int64_t before = window.extent(side) - 1 - op.padding[side];
        const std::int64_t after = before + op.outputPadding[side] - (op.stride[side] - 1);
        window.padding[side] = before;
        window.padding[2 + side] = std::max<std::int64_t>(after, 0);
        spread[1 + side] += std::min<std::int64_t>(after, 0);
        image = tosa.slice(image, {0, 0, 0, 0}, spread);
    }
    const Tensor mirrored = tosa.context.constants.derive(hashOf("mirrored", weights), [&] {
        const Shape steps = contiguousStrides(kernel);
        return weights.gathered(kernel, {steps[0], -steps[1], -steps[2], 1}, steps[0] - kernel[3]);
    });
    return slide(tosa, image, tosa.constant(mirrored), window, op.groups, op.clamp);
}

Result<Value> lowerConv2d(const Conv2d& op, TosaBuilder& tosa) {
    const Value weights = tosa.arranged(1);
    const Window window{{weights.shape[1], weights.shape[2]}, op.stride, op.padding, op.dilation};
    return slide(tosa, tosa.arranged(0), weights, window, op.groups, op.clamp);
}

Result<Value> lowerConvTranspose2d(const ConvTranspose2d& op, TosaBuilder& tosa) {
    const Shape& kernel = tosa.context.input(1).shape;
    const Window window{{kernel[2], kernel[3]}, op.stride, {}, op.dilation};
    Attributes how;
    for (std::size_t side = 0; side < 2; ++side) {
        tosa.limit("the padding", op.padding[side], window.extent(side) - 1);
        tosa.limit("the stride", op.stride[side], largestWindow);
        tosa.limitOnU55("the image's side", tosa.result.shape[1 + side], longestAxis);
        how.pad.insert(how.pad.end(),
                       {-op.padding[side], op.outputPadding[side] - op.padding[side]});
        how.stride.push_back(op.stride[side]);
    }
    if (tosa.chip == Chip::U55 && !transposesOnU55(op, tosa.wanted()))
        return slideMirrored(op, tosa);
    const Value weights =
        spreadWeights(tosa, tosa.arranged(1), {window.extent(0), window.extent(1)}, op.dilation);
    limitKernel(tosa, weights.shape[1], weights.shape[2]);
    return convolveGroups(tosa, Op::TRANSPOSE_CONV2D, tosa.arranged(0), weights, op.groups, how,
                          op.clamp);
}

Result<Value> lowerLinear(const Linear& op, TosaBuilder& tosa) {
    const Value weights = tosa.stored(1);
    const std::int64_t outputs = weights.shape[0];
    const std::int64_t inputs = weights.shape[1];
    const std::int64_t rows = elementCount(tosa.stored(0).shape) / inputs;
    const Value kernel = tosa.reshape(weights, {outputs, 1, 1, inputs});
    const Value result =
        convolve(tosa, Op::CONV2D, tosa.reshape(tosa.stored(0), {rows, 1, 1, inputs}), kernel,
                 {0, outputs}, {rows, 1, 1, outputs}, attributesOf({{1, 1}, {1, 1}, {}}));
    return tosa.reshape(clamp(tosa, result, op.clamp), tosa.result.shape);
}

}  // namespace

Rows layerRows() {
    return {
        {ofAnyWidths(Layout::ChannelsLast), lowerConv2d},
        {integers(Layout::ChannelsLast), lowerConvTranspose2d},
        {ofAnyWidths(Layout::Contiguous), lowerLinear},
    };
}

}  // namespace lowerdeck::ethos_u
