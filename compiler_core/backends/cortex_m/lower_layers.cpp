// Operators with weights. The sizes of their scratch are those that CMSIS-NN asks for.
#include <algorithm>
#include <numeric>

#include "compiler_core/backends/cortex_m/loops.h"
#include "compiler_core/backends/cortex_m/writer.h"

namespace lowerdeck::cortex_m {
namespace {

const Shape outHeightWidthIn{0, 2, 3, 1};

Shape listOf(const Pair& pair) {
    return {pair[0], pair[1]};
}

std::int64_t roundedUp(std::int64_t count, std::int64_t step) {
    return (count + step - 1) / step * step;
}

/// Of the columns that a convolution gathers, for four pixels or in 16 bits for two.
std::int64_t columnBytes(const KernelWriter& cpu, std::int64_t products) {
    return 4 * roundedUp(products, cpu.helium ? 16 : 4);
}

std::int64_t depthwiseBytes(const KernelWriter& cpu, const Window& window, std::int64_t channels) {
    const std::int64_t taps = window.kernel[0] * window.kernel[1];
    if (window.dilation != Pair{1, 1}) return 0;
    if (cpu.helium) return 4 * depthwiseBlock * taps;
    const bool isPlain =
        window.kernel == Pair{3, 3} && window.padding[0] <= 1 && window.padding[1] <= 1;
    return isPlain ? 0 : 2 * channels * taps;
}

/// What every layer takes: its bias, its clamp and the way from its sums to its result.
Result<Arguments> layerArguments(KernelWriter& cpu, Interval clamp, bool perChannel = true) {
    const LoweringContext& context = cpu.context;
    const std::vector<float>& scales = context.input(operands::weights).quantization.value().scales;
    const std::span biases = context.constant(operands::bias)->elements<std::int32_t>();
    const double products = 255.0 * 127 *
                            static_cast<double>(context.constant(operands::weights)->size()) /
                            static_cast<double>(scales.size());
    std::vector<std::int32_t> multipliers;
    std::vector<std::int32_t> shifts;
    for (std::size_t channel = 0; channel < scales.size(); ++channel) {
        const Multiplier found =
            LD_TRY(multiplierOf(cpu.scaleOf({0}) * scales[channel] / cpu.scale(),
                                products + std::abs(biases[channel])));
        multipliers.push_back(static_cast<std::int32_t>(found.multiplier));
        shifts.push_back(static_cast<std::int32_t>(found.shift));
    }
    const auto argumentOf = [&](const std::vector<std::int32_t>& numbers) -> Argument {
        if (!perChannel) return Shape{numbers[0]};
        return cpu.constant(Tensor::of({std::ssize(numbers)}, numbers));
    };
    return Arguments{{"bias", Operand{operands::bias}}, {"input_offset", -cpu.zeroOf({0})},
                     {"output_zero", cpu.zero()},       {"multipliers", argumentOf(multipliers)},
                     {"shifts", argumentOf(shifts)},    {"min", cpu.stored(clamp.low)},
                     {"max", cpu.stored(clamp.high)}};
}

/// The kernels pad both ends alike, or as TensorFlow's "same" does. None where neither will do.
std::optional<Shape> ownPadding(const KernelWriter& cpu, const Window& window, const Shape& from,
                                const Shape& to) {
    bool isEven = true;
    bool isSame = true;
    Shape padding{window.padding[0], window.padding[1]};
    for (std::size_t side = 0; side < 2; ++side) {
        const std::int64_t size = from[1 + side];
        const std::int64_t step = window.stride[side];
        const std::int64_t travel = size + 2 * padding[side] - window.extent(side);
        const std::int64_t total =
            std::max<std::int64_t>((to[1 + side] - 1) * step + window.extent(side) - size, 0);
        if (std::max(padding[side], total - padding[side]) >= window.extent(side)) return {};
        isEven &= travel >= 0 && travel / step + 1 == to[1 + side];
        isSame &= to[1 + side] == (size + step - 1) / step && padding[side] == total / 2;
        padding.push_back(total - padding[side]);
    }
    // Before 1.6 the result's shape implies the last two.
    if (isEven || cpu.release < Release::V1Dot6) padding.resize(2);
    return isEven || isSame ? std::optional(padding) : std::nullopt;
}

/// `weights` lie as [out, height, width, in], and the shapes as NHWC.
Result<Operand> convolve(KernelWriter& cpu, Tensor weights, Window window, Shape from, Shape to,
                         Interval clamp) {
    // CMSIS-NN's own path for a single row mishandles PyTorch's padding. A column lies alike.
    if (from[1] == 1 && to[1] == 1 && window.kernel[0] == 1 && window.padding[0] == 0 &&
        window.kernel[1] > 1) {
        for (Pair* pair : {&window.kernel, &window.stride, &window.dilation})
            std::ranges::reverse(*pair);
        window.padding = {window.padding[1], 0, window.padding[3], 0};
        for (Shape* shape : {&from, &to}) std::swap((*shape)[1], (*shape)[2]);
        weights = weights.reshaped(permute(weights.shape(), {0, 2, 1, 3}));
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (window.kernel[side] == 1) window.dilation[side] = 1;
    }
    Operand image = cpu.input(0);
    std::optional<Shape> padding = ownPadding(cpu, window, from, to);
    if (!padding) {
        const auto [top, left, bottom, right] = std::exchange(window.padding, {});
        image = cpu.pad(image, from, {0, top, left, 0}, {0, bottom, right, 0}, cpu.zeroOf(image));
        from = zipped(from, {0, top + bottom, left + right, 0}, std::plus());
        padding = {0, 0};
    }
    Arguments arguments = LD_TRY(layerArguments(cpu, clamp));
    arguments.insert({{"input", cpu.image(image, from)},
                      {"stride", listOf(window.stride)},
                      {"padding", *padding},
                      {"dilation", listOf(window.dilation)}});

    const std::int64_t inputs = from[3];
    if (weights.shape()[3] == 1 && inputs > 1 && from[0] == 1) {
        const std::int64_t bytes = to[3] == inputs ? depthwiseBytes(cpu, window, inputs) : 0;
        arguments.insert(
            {{"weights", cpu.constant(cpu.context.constants.permuted(weights, {3, 1, 2, 0}))},
             {"depth_multiplier", to[3] / inputs},
             {"scratch", cpu.scratch(bytes)}});
        return cpu.call("quantized_depthwise_conv2d", arguments, cpu.likeImage(to));
    }
    const bool isProduct = window.kernel == Pair{1, 1} && weights.shape()[3] == inputs;
    if (!isProduct && window.kernel == Pair{1, 1} && cpu.release == Release::V1Dot1)
        return fail("this firmware's CMSIS-NN is wrong for 1x1 convolutions in groups");
    const std::int64_t products = window.kernel[0] * window.kernel[1] * inputs;
    arguments.insert({{"weights", cpu.constant(weights)},
                      {"scratch", cpu.scratch(isProduct ? 0 : columnBytes(cpu, products))}});
    return cpu.call("quantized_conv2d", arguments, cpu.likeImage(to));
}

Result<Operand> lowerConv2d(const Conv2d& op, KernelWriter& cpu) {
    const LoweringContext& context = cpu.context;
    const Shape& kernel = context.input(operands::weights).shape;
    return convolve(cpu, context.constantInput(operands::weights, outHeightWidthIn),
                    {{kernel[2], kernel[3]}, op.stride, op.padding, op.dilation},
                    permute(context.input(0).shape, outHeightWidthIn),
                    context.result().physicalShape(), op.clamp);
}

Result<Operand> lowerConvTranspose2d(const ConvTranspose2d& op, KernelWriter& cpu) {
    LD_TRY(cpu.require("quantized_transpose_conv2d"));
    const Tensor weights = cpu.context.constantInput(operands::weights, outHeightWidthIn);
    const Shape& kernel = weights.shape();
    const Shape from = permute(cpu.context.input(0).shape, outHeightWidthIn);
    if (op.groups > 1 || op.outputPadding != Pair{} || op.dilation != Pair{1, 1} || from[0] > 1 ||
        op.stride[0] != op.stride[1] || kernel[1] < op.stride[0] || kernel[2] < op.stride[1] ||
        op.padding[0] >= kernel[1] || op.padding[1] >= kernel[2]) {
        return fail(
            "CMSIS-NN's transposed convolution takes one image, equal strides within the kernel, "
            "and no groups, dilation or output padding");
    }
    const bool mirrors = mirrorsWeights(op.stride[0], from[3]);
    if (!mirrors && (op.padding[0] % op.stride[0] != 0 || op.padding[0] > kernel[1] - op.stride[0]))
        return fail("CMSIS-NN's transposed convolution is wrong for this padding and stride");
    const std::int64_t sums = ((from[2] - 1) * op.stride[1] + kernel[2]) * kernel[1] * kernel[0];
    Arguments arguments = LD_TRY(layerArguments(cpu, op.clamp));
    arguments.insert(
        {{"input", cpu.image(cpu.input(0), from)},
         {"weights", cpu.constant(weights)},
         {"stride", listOf(op.stride)},
         {"padding", listOf(op.padding)},
         {"output_padding", Shape{0, 0}},
         {"dilation", Shape{1, 1}},
         {"scratch",
          cpu.scratch(mirrors ? columnBytes(cpu, elementCount(kernel) / kernel[0]) : 4 * sums)},
         {"output_scratch", cpu.scratch(mirrors ? elementCount(kernel) : 0)}});
    return cpu.call("quantized_transpose_conv2d", arguments, cpu.context.result());
}

/// Helium's kernel takes the bias with each row's share of the input's zero point added to it.
Tensor kernelSums(const KernelWriter& cpu) {
    const Tensor& weights = *cpu.context.constant(operands::weights);
    const Tensor& bias = *cpu.context.constant(operands::bias);
    const auto offset = static_cast<std::int32_t>(-cpu.zeroOf({0}));
    return cpu.context.constants.derive(hashOf("kernel sums", weights, bias, offset), [&] {
        std::vector sums(bias.elements<std::int32_t>().begin(),
                         bias.elements<std::int32_t>().end());
        const std::size_t length = weights.shape()[1];
        for (std::size_t row = 0; row < sums.size(); ++row) {
            const auto values = weights.elements<std::int8_t>().subspan(row * length, length);
            sums[row] += offset * std::accumulate(values.begin(), values.end(), 0);
        }
        return Tensor::of(bias.shape(), std::move(sums));
    });
}

/// The linear kernel is the faster for a few rows, but has one scale for all its weights. It is
/// used where that leaves the weakest output channel six bits.
Traits linearTraits(const Linear& /*op*/, const Candidate& candidate) {
    constexpr float maxRatio = 4;
    constexpr std::int64_t maxRows = 3;
    Traits traits = int8(Layout::Contiguous);
    const Tensor* weights = candidate.graph.constant(candidate.node.weights());
    const Shape& shape = candidate.node.type.shape;
    if (weights == nullptr || weights->dtype() != DType::Float32 || weights->size() == 0 ||
        elementCount(shape) > maxRows * shape.back())
        return traits;
    const std::size_t length = weights->shape()[1];
    Interval peaks{Interval{}.high, 0};
    for (std::size_t first = 0; first < weights->size(); first += length) {
        float peak = 0;
        for (const float weight : weights->elements<float>().subspan(first, length))
            peak = std::max(peak, std::abs(weight));
        peaks = {std::min(peaks.low, peak), std::max(peaks.high, peak)};
    }
    traits.perChannel = peaks.high > maxRatio * peaks.low;
    return traits;
}

Result<Operand> lowerLinear(const Linear& op, KernelWriter& cpu) {
    const LoweringContext& context = cpu.context;
    const Tensor& weights = *context.constant(operands::weights);
    const std::int64_t outputs = weights.shape()[0];
    const std::int64_t inputs = weights.shape()[1];
    const std::vector<float>& scales = context.input(operands::weights).quantization.value().scales;
    if (std::ranges::count(scales, scales[0]) < outputs) {
        const std::int64_t rows = elementCount(context.result().shape) / outputs;
        return convolve(cpu, weights.reshaped({outputs, 1, 1, inputs}), {{1, 1}, {1, 1}, {}},
                        {1, rows, 1, inputs}, {1, rows, 1, outputs}, op.clamp);
    }
    Arguments arguments = LD_TRY(layerArguments(cpu, op.clamp, /*perChannel=*/false));
    arguments.insert({{"input", Operand{operands::input}},
                      {"weights", Operand{operands::weights}},
                      {"kernel_sums", None{}},
                      {"weight_offset", 0L}});
    if (cpu.helium) {
        arguments["kernel_sums"] = cpu.constant(kernelSums(cpu));
        arguments["bias"] = None{};
    }
    return cpu.call("quantized_linear", arguments, context.result());
}

}  // namespace

Rows layerRows() {
    return {
        {int8(Layout::ChannelsLast), lowerConv2d},
        {int8(Layout::ChannelsLast), lowerConvTranspose2d},
        {linearTraits, lowerLinear},
    };
}

}  // namespace lowerdeck::cortex_m
