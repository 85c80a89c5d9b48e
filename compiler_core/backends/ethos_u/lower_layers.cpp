// Operators with weights. Each becomes a convolution of NHWC images.

#include <algorithm>
#include <cmath>

#include "compiler_core/backends/ethos_u/operators.h"
#include "compiler_core/backends/ethos_u/window.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

constexpr std::int64_t longestAxis = 65536;

/// Some of a layer's output channels.
struct Channels {
    std::int64_t first;
    std::int64_t count;
};

/// For each output channel, the sum of its weights' magnitudes.
Tensor weightSums(FragmentBuilder& tosa) {
    const Tensor weights = *tosa.content(tosa.stored(1));
    return tosa.context.constants.derive(hashOf("sums of magnitudes", weights), [&] {
        const std::int64_t channels = weights.shape()[0];
        const std::size_t run = weights.size() / channels;
        std::vector<std::int64_t> sums(channels);
        for (std::int64_t channel = 0; channel < channels; ++channel) {
            for (const int weight : weights.elements<std::int8_t>().subspan(channel * run, run))
                sums[channel] += std::abs(weight);
        }
        return Tensor::of({channels}, std::move(sums));
    });
}

/// One TOSA convolution with its bias, on the grid of the node's result.
Value convolve(FragmentBuilder& tosa, Op op, const Value& image, const Value& weights,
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
        reaches[i] =
            double(sum) * image.reach + std::abs(double(biases.elements<std::int32_t>()[i]));
    }
    if (image.type == Type::INT16) bias = tosa.constant48(biases.elements<std::int32_t>());
    return rescaleChannels(tosa, apply(bias.type), scales, reaches);
}

/// TOSA has no groups, so each is a convolution of its own.
Value convolveGroups(FragmentBuilder& tosa, Op op, const Value& image, const Value& weights,
                     std::int64_t groups, const Attributes& how, Interval range) {
    const Shape shape = tosa.wanted().shape;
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

void limitKernel(FragmentBuilder& tosa, std::int64_t height, std::int64_t width) {
    tosa.limit("the kernel's side", std::max(height, width), largestWindow);
    tosa.limitOnU55("the kernel's height", height, 64);
    tosa.limitOnU55("the kernel's area", height * width, 4096);
}

/// OHWI weights with zeros between them.
Value dilated(FragmentBuilder& tosa, const Value& weights, Pair dilation) {
    Value result = weights;
    for (std::size_t side = 0; side < 2; ++side) {
        if (dilation[side] == 1 || result.shape[1 + side] == 1) continue;
        if (tosa.content(result) == nullptr) {
            tosa.refuse(fail("its weights are not constant, and TOSA cannot dilate them here"));
            return weights;
        }
        const Tensor dense = *tosa.content(result);
        Shape shape = dense.shape();
        const std::int64_t taps = shape[1 + side];
        shape[1 + side] = (taps - 1) * dilation[side] + 1;
        result = tosa.constant(tosa.context.constants.derive(hashOf("dilated", dense, shape), [&] {
            const std::size_t run = contiguousStrides(shape)[1 + side] * sizeOf(dense.dtype());
            std::vector<std::byte> sparse(elementCount(shape) * sizeOf(dense.dtype()));
            for (std::size_t row = 0; row < dense.bytes().size() / run; ++row) {
                const std::size_t to = row / taps * shape[1 + side] + row % taps * dilation[side];
                std::copy_n(dense.bytes().data() + row * run, run, &sparse[to * run]);
            }
            return Tensor(dense.dtype(), shape, Bytes::own(std::move(sparse)));
        }));
    }
    return result;
}

}  // namespace

Value lower(const Conv2d& op, FragmentBuilder& tosa) {
    const Shape& kernel = tosa.context.input(1).shape;
    Window window{{kernel[2], kernel[3]}, op.stride, op.padding, op.dilation};
    Value image = tosa.input(0);
    // The NPU pads only for windows that reach into the image.
    const auto [top, left, bottom, right] = window.padding;
    if (std::max(top, bottom) >= window.extent(0) || std::max(left, right) >= window.extent(1)) {
        image = tosa.pad(image, {0, top, left, 0}, {0, bottom, right, 0}, double(image.zeroPoint));
        window.padding = {};
    }
    image = fitWindow(tosa, image, window);
    limitKernel(tosa, window.extent(0), window.extent(1));

    const bool depthwise = op.groups > 1 && kernel[1] == 1;
    // Vela takes a longer stride one position at a time, which needs each window to be a plain box.
    if (depthwise || window.padding != Padding{} || window.dilation != Pair{1, 1})
        tosa.limitOnU55("the stride", std::ranges::max(window.stride), longestU55Stride);

    const Value ohwi = tosa.input(1);
    if (!depthwise)
        return convolveGroups(tosa, Op::CONV2D, image, ohwi, op.groups, window.attributes(),
                              op.clamp);
    const Value hwcm = tosa.reshape(tosa.transpose(ohwi, {1, 2, 0, 3}),
                                    {kernel[2], kernel[3], op.groups, kernel[0] / op.groups});
    return clamp(tosa,
                 convolve(tosa, Op::DEPTHWISE_CONV2D, image, hwcm, {0, kernel[0]},
                          tosa.wanted().shape, window.attributes()),
                 op.clamp);
}

Value lower(const ConvTranspose2d& op, FragmentBuilder& tosa) {
    const Value image = tosa.input(0);
    const Value weights = dilated(tosa, tosa.input(1), op.dilation);
    limitKernel(tosa, weights.shape[1], weights.shape[2]);
    Attributes how;
    std::array<bool, 2> flat{};
    for (std::size_t side = 0; side < 2; ++side) {
        tosa.limit("the padding", op.padding[side], weights.shape[1 + side] - 1);
        tosa.limit("the stride", op.stride[side], largestWindow);
        tosa.limitOnU55("the image's side", tosa.wanted().shape[1 + side], longestAxis);
        how.pad.insert(how.pad.end(),
                       {-op.padding[side], op.outputPadding[side] - op.padding[side]});
        how.stride.push_back(op.stride[side]);
        flat[side] = image.shape[1 + side] == 1 && weights.shape[1 + side] == 1;
    }
    const Pair stride = op.stride;
    if (tosa.chip == Chip::U55 && stride != Pair{1, 1} && stride != Pair{2, 2} &&
        (stride != Pair{1, 2} || !flat[0]) && (stride != Pair{2, 1} || !flat[1])) {
        tosa.refuse(
            fail("the stride is {}; {} allows a transposed convolution 1 or 2, the same "
                 "along every side that it spans",
                 how.stride, tosa.limiter()));
    }
    return convolveGroups(tosa, Op::TRANSPOSE_CONV2D, image, weights, op.groups, how, op.clamp);
}

Value lower(const Linear& op, FragmentBuilder& tosa) {
    const Value weights = tosa.stored(1);
    const std::int64_t outputs = weights.shape[0];
    const std::int64_t inputs = weights.shape[1];
    const std::int64_t rows = elementCount(tosa.stored(0).shape) / inputs;
    const Value result =
        convolve(tosa, Op::CONV2D, tosa.reshape(tosa.stored(0), {rows, 1, 1, inputs}),
                 tosa.reshape(weights, {outputs, 1, 1, inputs}), {0, outputs},
                 {rows, 1, 1, outputs}, Window{{1, 1}, {1, 1}, {}}.attributes());
    return tosa.reshape(clamp(tosa, result, op.clamp), tosa.wanted().shape);
}

}  // namespace lowerdeck::ethos_u
