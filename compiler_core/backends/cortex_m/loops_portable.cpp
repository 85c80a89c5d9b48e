// The loops of ExecuTorch's portable kernels. Images are NCHW.
#include <algorithm>

#include "compiler_core/backends/cortex_m/loops.h"

namespace lowerdeck::cortex_m {
namespace {

/// A 1-D image is one row.
Pair lastPlane(const Shape& shape, bool isRow = false) {
    return {isRow ? 1 : shape.end()[-2], shape.back()};
}

Loops floatConvLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const Shape filter = view.shape(1);
    const bool isRow = from.size() == 3;
    Sliding window{lastPlane(filter, isRow), view.pair(3, {1, 1}), view.pair(4),
                   view.pair(5, {1, 1})};
    if (isRow) window.padding[0] = 0;
    // A transposed convolution slides over its result, once for each pixel of its input.
    const bool isTransposed = view.get<bool>(6);
    const Shape& walked = isTransposed ? from : view.result;
    const Coverage inside =
        window.over(lastPlane(isTransposed ? view.result : from, isRow), lastPlane(walked, isRow));
    const std::int64_t planes = countBefore(walked, 2) * filter[1];
    const std::int64_t windows = elementCount(walked) * filter[1];
    return {isTransposed ? "float transposed conv" : "float conv",
            {planes * inside.taps, planes * inside.rows * window.kernel[1], planes * inside.rows,
             windows * window.kernel[0], windows, view.elements, countBefore(view.result, 2)}};
}

Loops matrixLoops(const CallView& view, std::string_view path, std::size_t lhs) {
    const std::int64_t depth = view.shape(lhs).back();
    return {path,
            {view.elements * (depth / 4), view.elements * (depth % 4), view.elements,
             countBefore(view.result, -1)}};
}

Loops floatPoolLoops(const CallView& view, Pair dilation) {
    const Sliding window{view.pair(1), view.pair(2, view.pair(1)), view.pair(3), dilation};
    const Coverage inside = window.over(lastPlane(view.shape(0)), lastPlane(view.result));
    const std::int64_t rows = view.elements * window.kernel[0];
    return {
        view.call.op,
        {countBefore(view.result, -2) * inside.taps, rows * window.kernel[1], rows, view.elements}};
}

/// An index that counts through `shape`, and carries into each outer dimension.
Loops odometerLoops(std::string_view path, const Shape& shape) {
    const std::int64_t count = elementCount(shape);
    return {path,
            {count, count * std::ssize(shape), countBefore(shape, -1), countBefore(shape, -2)}};
}

Loops binaryLoops(const CallView& view) {
    const auto isWhole = [&](std::size_t side) {
        return elementCount(view.shape(side)) == view.elements;
    };
    if (isWhole(0) && isWhole(1)) return {view.call.op, {view.elements}};
    return odometerLoops("broadcast", view.result);
}

Loops reductionLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const std::int64_t count = elementCount(from);
    const auto* dims = std::get_if<Shape>(&view.call.arguments.at(1));
    if (dims != nullptr && dims->size() == 1)
        return {"reduce one", {count, view.elements, view.elements * std::ssize(from)}};
    return {"reduce several",
            {count, countBefore(from, -1), view.elements, view.elements * std::ssize(from)}};
}

Loops floatSoftmaxLoops(const CallView& view) {
    const std::int64_t dim = view.get<std::int64_t>(1);
    const std::int64_t rank = std::ssize(view.result);
    const std::int64_t row = rank == 0 ? 1 : view.result[(dim + rank) % rank];
    return {view.call.op, {view.elements, view.elements / row}};
}

Loops layerNormLoops(const CallView& view) {
    return {view.call.op, {view.elements, view.elements / elementCount(view.get<Shape>(1))}};
}

/// `copies` calls of memcpy, which is slower where they are not whole words.
Loops copyLoops(const CallView& view, std::int64_t copies, std::int64_t bytes) {
    const bool inWords = bytes % (4 * std::max<std::int64_t>(copies, 1)) == 0;
    return {view.call.op, {copies, inWords ? bytes : 0, inWords ? 0 : bytes, inWords ? 0 : copies}};
}

Loops copyLoops(const CallView& view, std::int64_t copies) {
    return copyLoops(view, copies, view.elements * view.elementBytes);
}

Loops sliceLoops(const CallView& view) {
    const std::int64_t dim = view.get<std::int64_t>(1);
    return copyLoops(view, dim == -1 ? view.elements : countBefore(view.result, dim + 1));
}

Loops catLoops(const CallView& view) {
    const auto* parts = std::get_if<Operands>(view.call.arguments.data());
    return copyLoops(view, countBefore(view.result, view.get<std::int64_t>(1)) *
                               (parts != nullptr ? std::ssize(*parts) : 1));
}

Loops expandLoops(const CallView& view) {
    const Shape from = view.shape(0);
    const std::int64_t copies = view.elements / (from.empty() ? 1 : from.back());
    Loops loops = copyLoops(view, copies);
    loops.trips[4] = copies * std::ssize(from);
    loops.trips[5] = countBefore(from, -1);
    return loops;
}

Loops constantPadLoops(const CallView& view) {
    const Shape from = view.shape(0);
    std::int64_t innermost = std::ssize(from) - 1;
    while (innermost > 0 && from[innermost] == view.result[innermost]) --innermost;
    Loops loops =
        copyLoops(view, countBefore(from, innermost), elementCount(from) * view.elementBytes);
    loops.trips[4] = (view.elements - elementCount(from)) * view.elementBytes;
    loops.trips[5] = countBefore(view.result, innermost + 1) - countBefore(from, innermost + 1);
    return loops;
}

Loops perChannelLoops(const CallView& view) {
    const bool isLast = view.get<std::int64_t>(3) + 1 == std::ssize(view.result);
    return {view.call.op,
            {view.elements, isLast ? view.elements : 0, countBefore(view.result, -1),
             countBefore(view.result, -2), elementCount(view.shape(1))}};
}

/// It counts through the logical shape, which is that of its contiguous side.
Loops reorderLoops(const CallView& view) {
    const auto* order = std::get_if<Shape>(&view.call.arguments.back());
    const bool toContiguous = order == nullptr || std::ranges::is_sorted(*order);
    return odometerLoops(view.call.op, toContiguous ? view.result : view.shape(0));
}

}  // namespace

LoopTable portableLoops() {
    return {
        {"aten::convolution.out", floatConvLoops},
        {"aten::addmm.out", [](const CallView& view) { return matrixLoops(view, "addmm", 1); }},
        {"aten::mm.out", [](const CallView& view) { return matrixLoops(view, "bmm", 0); }},
        {"aten::bmm.out", [](const CallView& view) { return matrixLoops(view, "bmm", 0); }},
        {"aten::avg_pool2d.out",
         [](const CallView& view) {
             return floatPoolLoops(view, {1, 1});
         }},
        {"aten::max_pool2d_with_indices.out",
         [](const CallView& view) {
             return floatPoolLoops(view, view.pair(4, {1, 1}));
         }},
        {"aten::add.out", binaryLoops},
        {"aten::sub.out", binaryLoops},
        {"aten::mul.out", binaryLoops},
        {"aten::div.out", binaryLoops},
        {"aten::minimum.out", binaryLoops},
        {"aten::maximum.out", binaryLoops},
        {"aten::mean.out", reductionLoops},
        {"aten::sum.IntList_out", reductionLoops},
        {"aten::amax.out", reductionLoops},
        {"aten::amin.out", reductionLoops},
        {"aten::_softmax.out", floatSoftmaxLoops},
        {"aten::native_layer_norm.out", layerNormLoops},
        {"aten::slice_copy.Tensor_out", sliceLoops},
        {"aten::clone.out",
         [](const CallView& view) {
             Loops loops = copyLoops(view, 1);
             loops.path = "aten::slice_copy.Tensor_out";  // which is the same memcpy
             return loops;
         }},
        {"aten::cat.out", catLoops},
        {"aten::expand_copy.out", expandLoops},
        {"aten::constant_pad_nd.out", constantPadLoops},
        {"aten::permute_copy.out",
         [](const CallView& view) { return odometerLoops(view.call.op, view.result); }},
        {"dim_order_ops::_to_dim_order_copy.out", reorderLoops},
        {"quantized_decomposed::dequantize_per_channel.out", perChannelLoops},
    };
}

}  // namespace lowerdeck::cortex_m
