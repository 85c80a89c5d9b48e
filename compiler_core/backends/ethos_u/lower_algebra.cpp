// Matrix products and reductions.

#include <algorithm>

#include "compiler_core/backends/ethos_u/arithmetic.h"
#include "compiler_core/backends/ethos_u/window.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

/// Whether `sumOverImage` takes it on every chip.
bool fitsOneKernel(const Value& value, const Shape& axes) {
    constexpr std::int64_t longestSide = 64;
    return !value.isFloat() && value.rank() == 4 && axes == Shape{1, 2} &&
           std::max(value.shape[1], value.shape[2]) <= longestSide && value.shape[3] <= 65536;
}

/// A depthwise convolution with ones.
Value sumWindows(TosaBuilder& tosa, const Value& image, Pair window) {
    const Shape& shape = image.shape;
    const Shape kernel{window[0], window[1], shape[3], 1};
    const Value ones = tosa.constant(tosa.context.constants.derive(hashOf("ones", kernel), [&] {
        return Tensor::of(kernel, std::vector<std::int8_t>(elementCount(kernel), 1));
    }));
    const Value bias = zeroBias(tosa, image, shape[3]);
    Attributes how = attributesOf({window, {1, 1}, {}});
    how.accumulator = bias.type;
    return tosa.apply(Op::DEPTHWISE_CONV2D,
                      {image, ones, bias, tosa.zeroPointOf(image), tosa.zeroPointOf(ones)},
                      {.type = bias.type,
                       .shape = {shape[0], shape[1] / window[0], shape[2] / window[1], shape[3]},
                       .scale = image.scale,
                       .reach = image.reach * static_cast<double>(window[0] * window[1])},
                      how);
}

/// Unlike an average pool this gives the whole sum, so the result can have a finer scale than the
/// input; unlike REDUCE_SUM it needs no transpose. The NPU's time goes by the kernel's area, so it
/// sums the columns first, into 16 bits. A column of 16-bit values is rounded to its mean.
Value sumOverImage(TosaBuilder& tosa, Value image) {
    const std::int64_t height = image.shape[1];
    const std::int64_t width = image.shape[2];
    if (height * width > 2 * (height + width)) {
        const double coarser = image.type == Type::INT8 ? 1 : static_cast<double>(height);
        image = rescale(tosa, sumWindows(tosa, image, {height, 1}),
                        {.type = Type::INT16, .scale = image.scale * coarser});
    }
    return sumWindows(tosa, image, {image.shape[1], width});
}

/// A small mean that keeps its input's scale, as TFLite's pools do, is fastest as a pool.
bool isPlainPool(const LoweringContext& context) {
    const TensorType& image = context.input(0);
    const TensorType& result = context.result();
    return image.order == DimOrder::ChannelsLast && image.shape[0] == 1 &&
           image.shape[2] * image.shape[3] <= 16 && image.dtype == result.dtype &&
           image.quantization == result.quantization;
}

Result<Value> lowerMatMul(const MatMul& /*op*/, TosaBuilder& tosa) {
    const auto batched = [&](const Value& value) {
        const std::int64_t rows = value.shape[value.rank() - 2];
        const std::int64_t columns = value.shape.back();
        tosa.limitOnU55("a matrix's width", columns, 65536);
        return tosa.reshape(value, {elementCount(value.shape) / rows / columns, rows, columns});
    };
    const Value left = batched(tosa.stored(0));
    const Value right = batched(tosa.stored(1));
    Value sums{.type = left.isFloat() ? Type::FP32 : Type::INT32,
               .shape = {left.shape[0], left.shape[1], right.shape[2]},
               .scale = left.scale * right.scale,
               .reach = left.reach * right.reach * static_cast<double>(left.shape[2])};
    if (left.type == Type::INT16) {
        sums.type = Type::INT48;
        if (tosa.chip == Chip::U55)
            tosa.refuse(fail("{} multiplies matrices only in int8", tosa.limiter()));
    } else if (left.type == Type::INT8) {
        tosa.limit("the inner dimension", left.shape[2], 32768);  // for its int32 sums
    }
    const Value product = tosa.apply(
        Op::MATMUL, {left, right, tosa.zeroPointOf(left), tosa.zeroPointOf(right)}, sums);
    return tosa.reshape(narrow(tosa, product), tosa.result.shape);
}

Result<Value> lowerReduce(const Reduce& op, TosaBuilder& tosa) {
    Value value = tosa.arranged(0);
    const Shape axes = reducedAxes(tosa.context, op.dims);
    if (op.kind == Reduce::Kind::Max || op.kind == Reduce::Kind::Min) {
        const Op extreme = op.kind == Reduce::Kind::Max ? Op::REDUCE_MAX : Op::REDUCE_MIN;
        for (const std::int64_t axis : axes) value = reduce(tosa, extreme, value, axis);
        return value;
    }
    const std::int64_t count = elementCount(value.shape) / elementCount(tosa.result.shape);
    if (op.kind == Reduce::Kind::Mean && fitsOneKernel(value, axes) && isPlainPool(tosa.context)) {
        Attributes how = attributesOf({{value.shape[1], value.shape[2]}, {1, 1}, {}});
        how.accumulator = Type::INT32;
        const Value zero = tosa.zeroPointOf(value);
        return tosa.apply(Op::AVG_POOL2D, {value, zero, zero}, tosa.wanted(), how);
    }
    if (fitsOneKernel(value, axes)) {
        value = sumOverImage(tosa, value);
    } else {
        value = widen(tosa, value);
        for (std::size_t i = axes.size(); i-- > 0;)
            value = reduce(tosa, Op::REDUCE_SUM, value, axes[i]);
    }
    if (op.kind == Reduce::Kind::Sum) return narrow(tosa, value);
    if (value.isFloat())
        return multiply(tosa, value,
                        tosa.scalar(Type::FP32, 1 / static_cast<double>(count), value.rank()));
    value.scale /= static_cast<double>(count);
    return narrow(tosa, value);
}

}  // namespace

Rows algebraRows() {
    return {
        {integers(Layout::Contiguous), lowerMatMul},
        {[](const Reduce& op) {
             const RangeRule range = rangeOfReduce(op);
             return range == RangeRule::Own ? ofAnyWidths(Layout::Uniform)
                                            : integers(Layout::Uniform, range);
         },
         lowerReduce},
    };
}

}  // namespace lowerdeck::ethos_u
