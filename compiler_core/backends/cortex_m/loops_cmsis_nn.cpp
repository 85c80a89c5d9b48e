// The loops of CMSIS-NN's kernels. Images are NHWC.
#include <algorithm>

#include "compiler_core/backends/cortex_m/loops.h"

namespace lowerdeck::cortex_m {
namespace {

/// The steps in which a core takes `count` bytes.
std::int64_t byteSteps(const CallView& view, std::int64_t count) {
    return chunksOf(count, view.helium ? 16 : 4);
}

Pair planeOf(const Shape& nhwc) {
    return {nhwc[1], nhwc[2]};
}

/// `times` products of `rows` rows with `outputs` filters. Rows go in fours or pairs, and those
/// left over go alone.
Loops productLoops(const CallView& view, std::int64_t times, std::int64_t rows,
                   std::int64_t outputs, std::int64_t depth) {
    const std::int64_t together = view.helium ? 4 : 2;
    const std::int64_t grouped = times * (rows / together) * outputs;
    const std::int64_t alone = times * (rows % together) * outputs;
    const std::int64_t steps = byteSteps(view, depth);
    return {"conv 1x1", {grouped * steps, grouped, alone * steps, alone, times * rows}};
}

Loops gatheringLoops(const CallView& view, const Shape& filter, std::int64_t groups) {
    const Shape& to = view.result;
    const std::int64_t taps = filter[1] * filter[2];
    Loops loops =
        productLoops(view, to[0] * groups, to[1] * to[2], to[3] / groups, taps * filter[3]);
    const std::int64_t columns = countBefore(to, 3) * groups;
    loops.path = "conv";
    loops.trips[5] = columns * filter[1];
    loops.trips[6] = columns * taps;
    loops.trips[7] = columns * taps * byteSteps(view, filter[3]);
    return loops;
}

Loops convLoops(const CallView& view) {
    const Shape filter = view.shape(1);
    const Shape& to = view.result;
    const std::int64_t groups = view.shape(0)[3] / filter[3];
    if (planeOf(filter) != Pair{1, 1} || view.pair(4) != Pair{} || groups > 1)
        return gatheringLoops(view, filter, groups);
    const std::int64_t times = view.pair(3) == Pair{1, 1} ? 1 : to[0] * to[1];
    return productLoops(view, times, countBefore(to, 3) / times, to[3], filter[3]);
}

Loops depthwiseLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const Sliding window{planeOf(view.shape(1)), view.pair(3), view.pair(4), view.pair(5)};
    const std::int64_t pixels = countBefore(view.result, 3);
    const std::int64_t channels = view.result[3];
    const Coverage inside = window.over(planeOf(from), planeOf(view.result));
    if (channels != from[3] || window.dilation != Pair{1, 1}) {
        const bool inFours = channels / from[3] % 4 == 0 && window.dilation == Pair{1, 1};
        return {inFours ? "depthwise by 4" : "depthwise plain",
                {inside.taps * channels, inside.rows * channels, view.elements, pixels * from[3],
                 pixels}};
    }
    if (!view.helium) {
        const bool isUnrolled =
            window.kernel == Pair{3, 3} && std::ranges::max(window.padding) <= 1;
        return {isUnrolled ? "depthwise 3x3" : "depthwise",
                {inside.taps * (channels / 4), inside.taps * (channels % 4), view.elements,
                 inside.taps, pixels}};
    }
    const std::int64_t taps = window.kernel[0] * window.kernel[1];
    const std::int64_t columns = pixels * chunksOf(channels, depthwiseBlock);
    const std::int64_t grouped = pixels / 4 * chunksOf(channels, 4);
    const std::int64_t alone = pixels % 4 * chunksOf(channels, 4);
    return {"depthwise",
            {grouped * taps, grouped, alone * taps, alone, columns, columns * window.kernel[0],
             columns * taps, pixels * taps * byteSteps(view, channels)}};
}

Loops transposedConvLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const Shape filter = view.shape(1);
    if (mirrorsWeights(view.pair(3)[0], from[3])) return gatheringLoops(view, filter, 1);
    const std::int64_t taps = countBefore(from, 3) * countBefore(filter, 3);
    return {"transposed conv", {taps * byteSteps(view, from[3]), taps, view.elements}};
}

Loops rowProductLoops(const CallView& view, std::string_view path) {
    const std::int64_t steps = byteSteps(view, view.shape(0).back());
    const std::int64_t rows = countBefore(view.result, -1);
    return {path, {view.elements * steps, view.elements, rows * steps, rows}};
}

Loops poolLoops(const CallView& view, std::string_view path) {
    const Sliding window{view.pair(1), view.pair(2), view.pair(3)};
    const Coverage inside = window.over(planeOf(view.shape(0)), planeOf(view.result));
    const std::int64_t pixels = countBefore(view.result, 3);
    const std::int64_t steps = byteSteps(view, view.result[3]);
    const std::int64_t taps = view.result[0] * inside.taps;
    return {path,
            {taps * steps, taps, view.result[0] * inside.rows * steps, pixels * steps,
             view.elements, pixels}};
}

/// One operand may be a row, for each repeat of which the kernel is called again.
Loops arithmeticLoops(const CallView& view, std::string_view path, std::size_t rhs) {
    const std::int64_t row = std::min(elementCount(view.shape(0)), elementCount(view.shape(rhs)));
    const std::int64_t rows = view.elements / row;
    return {path, {rows * chunksOf(row, 4), rows}};
}

Loops extremeLoops(const CallView& view) {
    const bool isBound = elementCount(view.shape(1)) == 1;
    return {isBound ? "bound" : "extreme", {byteSteps(view, view.elements)}};
}

Loops sharesLoops(const CallView& view) {
    const std::int64_t rows = countBefore(view.result, -1);
    const std::int64_t row = view.result.back();
    return {"softmax", {rows * (row / 4), rows * (row % 4), rows}};
}

Loops transposeLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const auto& order = view.get<Shape>(1);
    const bool swapsLast = order == Shape{1, 0} || (view.helium && order == Shape{0, 1, 3, 2});
    if (!swapsLast)
        return {"transpose", {view.elements, countBefore(from, -1), countBefore(from, -2)}};
    const std::int64_t rows = countBefore(view.result, -1);
    if (!view.helium) return {"transpose 2-D", {view.elements, from[0]}};
    return {"transpose 2-D", {rows * chunksOf(view.result.back(), 8), rows, countBefore(from, -2)}};
}

Loops paddingLoops(const CallView& view) {
    const Shape from = view.shape(0);
    return {"pad",
            {byteSteps(view, view.elements), countBefore(from, from[3] == view.result[3] ? 2 : 3)}};
}

/// Helium converts whole vectors, and the rest one by one.
Loops conversionLoops(const CallView& view) {
    return {view.call.op, {view.elements / 16, view.elements % 16}};
}

}  // namespace

LoopTable cmsisNnLoops() {
    return {
        {"cortex_m::quantized_conv2d.out", convLoops},
        {"cortex_m::quantized_depthwise_conv2d.out", depthwiseLoops},
        {"cortex_m::quantized_transpose_conv2d.out", transposedConvLoops},
        {"cortex_m::quantized_linear.out",
         [](const CallView& view) { return rowProductLoops(view, "linear"); }},
        {"cortex_m::quantized_batch_matmul.out",
         [](const CallView& view) { return rowProductLoops(view, "batch matmul"); }},
        {"cortex_m::quantized_avg_pool2d.out",
         [](const CallView& view) { return poolLoops(view, "average pool"); }},
        {"cortex_m::quantized_max_pool2d.out",
         [](const CallView& view) { return poolLoops(view, "max pool"); }},
        {"cortex_m::quantized_add.out",
         [](const CallView& view) { return arithmeticLoops(view, "add", 4); }},
        {"cortex_m::quantized_mul.out",
         [](const CallView& view) { return arithmeticLoops(view, "mul", 2); }},
        {"cortex_m::minimum.out", extremeLoops},
        {"cortex_m::maximum.out", extremeLoops},
        {"cortex_m::softmax.out", sharesLoops},
        {"cortex_m::transpose.out", transposeLoops},
        {"cortex_m::pad.out", paddingLoops},
        {"cortex_m::quantize_per_tensor.out", conversionLoops},
        {"cortex_m::dequantize_per_tensor.out", conversionLoops},
    };
}

}  // namespace lowerdeck::cortex_m
