// Pools, reductions, softmax and matrix products.
#include <algorithm>
#include <cmath>

#include "compiler_core/backends/cortex_m/writer.h"

namespace lowerdeck::cortex_m {
namespace {

constexpr std::string_view average = "quantized_avg_pool2d";
constexpr std::string_view maximum = "quantized_max_pool2d";

/// `from` and `to` are NHWC, and `padding` lies at both ends.
Operand pool(KernelWriter& cpu, std::string_view kernel, Operand image, const Shape& from,
             const Shape& to, const Window& window, Interval clamp) {
    const Multiplier scale = multiplierOf(cpu.scale());
    const Operand pooled = cpu.call(kernel,
                                    {{"input", cpu.image(image, from)},
                                     {"kernel", Shape{window.kernel[0], window.kernel[1]}},
                                     {"stride", Shape{window.stride[0], window.stride[1]}},
                                     {"padding", Shape{window.padding[0], window.padding[1]}},
                                     {"dilation", Shape{1, 1}},
                                     {"ceil_mode", false},
                                     {"input_zero", cpu.zero()},
                                     {"output_zero", cpu.zero()},
                                     {"multiplier", scale.multiplier},
                                     {"shift", scale.shift},
                                     {"min", cpu.stored(clamp.low)},
                                     {"max", cpu.stored(clamp.high)},
                                     {"scratch", cpu.scratch(cpu.helium ? 0 : 4 * from[3])}},
                                    cpu.likeImage(to));
    return kernel == maximum ? pooled : cpu.clamp(pooled, clamp);
}

/// Whether the first two paddings, at both ends, give the same windows.
bool isPaddedEvenly(const Window& window, const Shape& from, const Shape& to) {
    return std::ranges::all_of(std::array{0, 1}, [&](std::size_t side) {
        const std::int64_t travel = from[1 + side] + 2 * window.padding[side] - window.kernel[side];
        return 2 * window.padding[side] <= window.kernel[side] && travel >= 0 &&
               travel / window.stride[side] + 1 == to[1 + side];
    });
}

Result<void> requirePool(const KernelWriter& cpu, std::string_view kernel) {
    if (cpu.helium || cpu.release > Release::V1Dot1) return cpu.require(kernel);
    return fail("this firmware's CMSIS-NN pools only with Helium");
}

Shape inputImage(const KernelWriter& cpu) {
    return cpu.context.inMemoryOrder(cpu.context.input(0).shape);
}

Result<Operand> lowerAvgPool2d(const AvgPool2d& op, KernelWriter& cpu) {
    LD_TRY(requirePool(cpu, average));
    const Window window{op.kernel, op.stride, op.padding};
    const Shape to = cpu.context.result().physicalShape();
    if (!isPaddedEvenly(window, inputImage(cpu), to))
        return fail("its padding is uneven, and CMSIS-NN's average pool pads both ends alike");
    return pool(cpu, average, cpu.input(0), inputImage(cpu), to, window, op.clamp);
}

Result<Operand> lowerMaxPool2d(const MaxPool2d& op, KernelWriter& cpu) {
    LD_TRY(cpu.require(maximum));
    if (op.dilation != Pair{1, 1}) return fail("CMSIS-NN's max pool has no dilation");
    Window window{op.kernel, op.stride, op.padding};
    Shape from = inputImage(cpu);
    const Shape to = cpu.context.result().physicalShape();
    Operand image = cpu.input(0);
    if (!isPaddedEvenly(window, from, to)) {
        const auto [top, left, bottom, right] = std::exchange(window.padding, {});
        image = cpu.pad(image, from, {0, top, left, 0}, {0, bottom, right, 0},
                        integerRange(DType::Int8).lowest);
        from = zipped(from, {0, top + bottom, left + right, 0}, std::plus());
    }
    return pool(cpu, maximum, image, from, to, window, op.clamp);
}

/// A pool keeps its input's scale, which is too coarse for the mean of many numbers of both signs.
/// An image's global pool stays one all the same: it follows an activation, and needs no copy.
bool needsOwnScale(const Reduce& op, const Shape& input) {
    constexpr std::int64_t maxPooled = 16;
    std::int64_t terms = 1;
    for (const std::int64_t dim : op.dims) terms *= input.at(dim);
    return op.kind == Reduce::Kind::Mean && terms > maxPooled && op.dims != Shape{2, 3};
}

Traits reduceTraits(const Reduce& op, const Candidate& candidate) {
    if (needsOwnScale(op, candidate.graph[candidate.node.inputs[0]].type.shape))
        return int8(Layout::Uniform);
    const bool pools = op.kind == Reduce::Kind::Mean || op.kind == Reduce::Kind::Max;
    return pools ? int8(Layout::Uniform, RangeRule::KeepInput) : Traits{};
}

/// As a linear layer whose weights are ones.
Result<Operand> lowerLongMean(const Reduce& op, KernelWriter& cpu) {
    const Shape shape = inputImage(cpu);
    const Shape axes = reducedAxes(cpu.context, op.dims);
    Shape order = TensorType{.shape = shape}.dimOrder();
    std::ranges::stable_sort(order, {}, [&](std::int64_t dim) { return isAmong(dim, axes); });
    const std::int64_t rows = elementCount(cpu.context.result().shape);
    const std::int64_t terms = elementCount(shape) / rows;
    const Operand input = cpu.view(cpu.transpose(cpu.input(0), shape, order), {rows, terms});
    const auto count = static_cast<double>(terms);
    const Multiplier scale =
        LD_TRY(multiplierOf(cpu.scaleOf(input) / count / cpu.scale(), 255 * count));
    const auto sum = static_cast<std::int32_t>(cpu.helium ? -cpu.zeroOf(input) * terms : 0);
    const Argument start = cpu.constant(Tensor::of({1}, std::vector{sum}));
    return cpu.call(
        "quantized_linear",
        {{"input", input},
         {"weights", cpu.constant(Tensor::of({1, terms}, std::vector<std::int8_t>(terms, 1)))},
         {"bias", cpu.helium ? None{} : start},
         {"kernel_sums", cpu.helium ? start : None{}},
         {"input_offset", -cpu.zeroOf(input)},
         {"weight_offset", 0L},
         {"output_zero", cpu.zero()},
         {"multipliers", Shape{scale.multiplier}},
         {"shifts", Shape{scale.shift}},
         {"min", integerRange(DType::Int8).lowest},
         {"max", integerRange(DType::Int8).highest}},
        cpu.like({rows, 1}));
}

/// As a pool over the width of one image.
Result<Operand> lowerReduce(const Reduce& op, KernelWriter& cpu) {
    if (needsOwnScale(op, cpu.context.input(0).shape)) return lowerLongMean(op, cpu);
    const std::string_view kernel = op.kind == Reduce::Kind::Mean ? average : maximum;
    LD_TRY(requirePool(cpu, kernel));
    const Shape shape = inputImage(cpu);
    if (shape.empty()) return cpu.input(0);
    const auto [order, extents] = gatherAxes(shape, reducedAxes(cpu.context, op.dims));
    const auto [outer, terms, inner] = extents;
    return pool(cpu, kernel, cpu.transpose(cpu.input(0), shape, order), {1, outer, terms, inner},
                {1, outer, 1, inner}, {{1, terms}, {1, 1}, {}}, {});
}

Traits softmaxTraits(const Softmax& op, const Candidate& candidate) {
    // Its result has 256 steps and its sum 12 bits, which a long row would exhaust.
    constexpr std::int64_t maxRow = 256;
    if (candidate.node.type.rank() == 0 || candidate.node.type.shape[op.dim] > maxRow) return {};
    Traits traits = int8(layoutOfSoftmax(op, candidate.node));
    traits.fixedRange = Interval{0, 1};
    return traits;
}

Result<Operand> lowerSoftmax(const Softmax& op, KernelWriter& cpu) {
    // Differences from the row's peak have five bits before the point, and 26 after it.
    constexpr double one = 0x1p26;
    constexpr double largest = 31;
    const Operand input = cpu.input(0);
    const Multiplier scale = multiplierOf(std::min(cpu.scaleOf(input) * one, 0x1p30 - 1));
    if (scale.shift < 0) return fail("its input's steps are too fine for CMSIS-NN's softmax");
    const double radius = std::ldexp(largest * one, static_cast<int>(-scale.shift));

    const Shape swap{0, 2, 1};
    const Shape shape = around(inputImage(cpu), cpu.context.physicalDim(op.dim));
    const Shape rows = permute(shape, swap);
    const Operand shares = cpu.call("softmax",
                                    {{"input", cpu.view(cpu.transpose(input, shape, swap), rows)},
                                     {"dim", 2L},
                                     {"input_zero", cpu.zeroOf(input)},
                                     {"output_zero", cpu.zero()},
                                     {"multiplier", scale.multiplier},
                                     {"shift", scale.shift},
                                     {"diff_min", -static_cast<std::int64_t>(radius)}},
                                    cpu.like(rows));
    return cpu.transpose(shares, rows, swap);
}

Result<Operand> lowerMatMul(const MatMul& /*op*/, KernelWriter& cpu) {
    LD_TRY(cpu.require("quantized_batch_matmul"));
    const Shape& shape = cpu.context.result().shape;
    const std::int64_t rows = shape.end()[-2];
    const std::int64_t columns = shape.back();
    const std::int64_t batch = elementCount(shape) / rows / columns;
    const std::int64_t inner = cpu.context.input(operands::lhs).shape.back();
    const Operand left = cpu.input(operands::lhs);
    const Operand right =
        cpu.transpose(cpu.input(operands::rhs), {batch, inner, columns}, {0, 2, 1});
    const Multiplier scale =
        LD_TRY(multiplierOf(cpu.scaleOf(left) * cpu.scaleOf(right) / cpu.scale(),
                            255.0 * 255 * static_cast<double>(inner)));
    return cpu.call("quantized_batch_matmul",
                    {{"lhs", cpu.view(left, {batch, rows, inner})},
                     {"lhs_offset", -cpu.zeroOf(left)},
                     {"rhs", cpu.view(right, {batch, columns, inner})},
                     {"rhs_offset", -cpu.zeroOf(right)},
                     {"output_zero", cpu.zero()},
                     {"multiplier", scale.multiplier},
                     {"shift", scale.shift},
                     {"scratch", cpu.scratch(cpu.helium ? 4 * columns : 0)}},
                    cpu.like({batch, rows, columns}));
}

}  // namespace

Rows algebraRows() {
    return {
        {int8(Layout::ChannelsLast, RangeRule::KeepInput), lowerAvgPool2d},
        {int8(Layout::ChannelsLast, RangeRule::KeepInput), lowerMaxPool2d},
        {reduceTraits, lowerReduce},
        {softmaxTraits, lowerSoftmax},
        {int8(Layout::Contiguous), lowerMatMul},
    };
}

}  // namespace lowerdeck::cortex_m
