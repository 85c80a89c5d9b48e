// Pools and resizing, on NHWC images.

#include <algorithm>
#include <numeric>

#include "compiler_core/backends/ethos_u/arithmetic.h"
#include "compiler_core/backends/ethos_u/window.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

Value fitPool(TosaBuilder& tosa, Window& window) {
    const Value whole = tosa.arranged(0);
    for (std::size_t side = 0; side < window.padding.size(); ++side)
        tosa.limit("the padding", window.padding[side], window.kernel[side % 2] - 1);
    Value image = fitWindow(tosa, whole, window);
    tosa.limitOnU55("the stride", std::ranges::max(window.stride), longestU55Stride);
    tosa.limitOnU55("the kernel's height", window.kernel[0], 256);
    tosa.limitOnU55("the kernel's area", window.kernel[0] * window.kernel[1], longestAxis);
    tosa.limitOnU55("the longest dimension",
                    std::max({image.shape[1], image.shape[2], image.shape[3]}), longestAxis);
    return image;
}

/// Output position o reads the input at (o * step + offset) / unit.
struct Sampling {
    std::int64_t unit = 1;
    std::int64_t step = 1;
    std::int64_t offset = 0;
};

Sampling samplingOf(const Resize& op, std::int64_t from, std::int64_t to) {
    if (from == to) return {};
    if (from == 1 && op.kind == Resize::Kind::Bilinear) return {to, 1, 0};
    if (op.kind == Resize::Kind::Bilinear && op.alignCorners && to > 1) {
        const std::int64_t common = std::gcd(from - 1, to - 1);
        return {(to - 1) / common, (from - 1) / common, 0};
    }
    if (op.alignCorners) return {};
    const std::int64_t common = std::gcd(from, to);
    // TOSA takes the nearest position where PyTorch rounds down. For whole factors, that is the
    // same as going by the centres, which is the form that Vela knows.
    const bool centres = op.kind == Resize::Kind::Bilinear || to % from == 0;
    return {2 * to / common, 2 * from / common, ((centres ? from : 0) - to) / common};
}

/// Vela's list of operators has some bilinear resizes too, but it compiles none of them from TOSA.
bool resizesOnU55(const Resize& op, const Value& image, Pair factors) {
    return op.kind == Resize::Kind::Nearest && image.shape[0] == 1 &&
           image.shape[1] * image.shape[2] > 1 && factors[0] == factors[1] &&
           (factors[0] == 2 || factors[0] == 4 || factors[0] == 8);
}

/// Each pixel as a block of pixels.
Value repeated(TosaBuilder& tosa, const Value& image, Pair factors) {
    const Shape& shape = image.shape;
    const std::int64_t rows = shape[0] * shape[1];
    Value result = tosa.reshape(image, {rows * shape[2], 1, shape[3]});
    result = tosa.tile(result, {1, factors[1], 1});
    result = tosa.reshape(result, {rows, 1, shape[2] * factors[1] * shape[3]});
    return tosa.reshape(tosa.tile(result, {1, factors[0], 1}), tosa.result.shape);
}

/// Resizes the innermost dimension, as a 1x1 convolution with two weights for each new position.
Value resizedRows(const Resize& op, TosaBuilder& tosa, const Value& rows, std::int64_t to) {
    constexpr std::int64_t maxWeight = 127;
    const std::int64_t from = rows.shape[3];
    if (from == to) return rows;
    tosa.limit("the longest dimension", std::max(rows.shape[1], rows.shape[2]), longestAxis);

    const auto [unit, step, offset] =
        op.alignCorners && to == 1 ? Sampling{} : samplingOf(op, from, to);
    const std::int64_t whole = std::min(unit, maxWeight);
    std::vector<std::int8_t> weights(to * from);
    for (std::int64_t place = 0; place < to; ++place) {
        const std::int64_t at =
            std::clamp<std::int64_t>(place * step + offset, 0, (from - 1) * unit);
        std::int64_t next = (at % unit * whole + unit / 2) / unit;
        if (op.kind == Resize::Kind::Nearest) next = 2 * (at % unit) >= unit ? whole : 0;
        weights[place * from + at / unit] = static_cast<std::int8_t>(whole - next);
        if (next > 0) weights[place * from + at / unit + 1] = static_cast<std::int8_t>(next);
    }
    const Value kernel = tosa.constant(Tensor::of({to, 1, 1, from}, std::move(weights)));
    return narrow(tosa, weightedSums(tosa, rows, kernel, {1, rows.shape[1], rows.shape[2], to},
                                     static_cast<double>(whole)));
}

Value resizedByProducts(const Resize& op, TosaBuilder& tosa, const Value& image) {
    constexpr std::int64_t maxSide = 2048;  // each new pixel costs a product with every old one
    const std::int64_t side = std::max({image.shape[1], image.shape[2], op.size[0], op.size[1]});
    tosa.limit("the image's side", side, maxSide);
    if (side > maxSide) return image;
    const std::int64_t batch = image.shape[0];
    const std::int64_t width = image.shape[2];
    const std::int64_t channels = image.shape[3];
    Value rows = tosa.reshape(tosa.transpose(image, {0, 2, 3, 1}),
                              {1, batch * width, channels, image.shape[1]});
    rows =
        tosa.reshape(resizedRows(op, tosa, rows, op.size[0]), {batch, width, channels, op.size[0]});
    rows =
        tosa.reshape(tosa.transpose(rows, {0, 2, 3, 1}), {1, batch * channels, op.size[0], width});
    rows = tosa.reshape(resizedRows(op, tosa, rows, op.size[1]), tosa.context.result().shape);
    return tosa.transpose(rows, {0, 2, 3, 1});
}

Result<Value> lowerMaxPool2d(const MaxPool2d& op, TosaBuilder& tosa) {
    Window window{op.kernel, op.stride, op.padding, op.dilation};
    const Value image = fitPool(tosa, window);
    tosa.limit("a pool's dilation", std::ranges::max(window.dilation), 1);
    return clamp(tosa, tosa.apply(Op::MAX_POOL2D, {image}, tosa.wanted(), attributesOf(window)),
                 op.clamp);
}

Result<Value> lowerAvgPool2d(const AvgPool2d& op, TosaBuilder& tosa) {
    Window window{op.kernel, op.stride, op.padding};
    const Value image = fitPool(tosa, window);
    tosa.limitOnU55("an average pool's batch", image.shape[0], 1);
    if (window.padding != Padding{})
        tosa.limitOnU55("a padded average pool's kernel", std::ranges::max(window.kernel), 8);
    if (!image.isFloat())
        tosa.limit("the kernel's area", op.kernel[0] * op.kernel[1], 65535);  // for its int32 sums
    Attributes how = attributesOf(window);
    how.accumulator = image.isFloat() ? Type::FP32 : Type::INT32;
    const Value pooled =
        tosa.apply(Op::AVG_POOL2D, {image, tosa.zeroPointOf(image), tosa.zeroPointOf(image)},
                   tosa.wanted(), how);
    return clamp(tosa, pooled, op.clamp);
}

Result<Value> lowerResize(const Resize& op, TosaBuilder& tosa) {
    const Value image = tosa.arranged(0);
    const Pair from{image.shape[1], image.shape[2]};
    const Pair factors{op.size[0] / from[0], op.size[1] / from[1]};
    // Interpolating along a side of one pixel repeats it.
    const auto repeats = [&](std::size_t side) {
        return from[side] * factors[side] == op.size[side] &&
               (op.kind == Resize::Kind::Nearest || from[side] == 1 || factors[side] == 1);
    };
    const bool onlyRepeats = repeats(0) && repeats(1);
    if (tosa.chip == Chip::U55 && !onlyRepeats) return resizedByProducts(op, tosa, image);
    if (tosa.chip == Chip::U55 && !resizesOnU55(op, image, factors))
        return repeated(tosa, image, factors);

    Shape scale;
    Shape offset;
    Shape border;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto [unit, step, first] = samplingOf(op, from[side], op.size[side]);
        scale.insert(scale.end(), {unit, step});
        offset.push_back(first);
        border.push_back(step * (op.size[side] - 1) - unit * (from[side] - 1) + first);
        tosa.limit("the image's side", std::max(from[side], op.size[side]), 16383);
        tosa.limit("the numerator of the resize's factor", unit, 2048);
        tosa.limit("the factor by which it grows", (unit + step - 1) / step, 256);
        tosa.limit("the factor by which it shrinks", std::max(step, -border.back()) / unit, 15);
    }
    const bool nearest = op.kind == Resize::Kind::Nearest || onlyRepeats;
    Value sums = tosa.wanted();
    const bool weighted = !nearest && !image.isFloat();
    if (weighted) {
        // The stored values are interpolated as they are, so the zero point needs no care.
        const auto total = static_cast<double>(scale[0] * scale[2]);
        sums = {.type = image.type == Type::INT8 ? Type::INT32 : Type::INT48,
                .shape = sums.shape,
                .scale = 1 / total,
                .reach = (image.type == Type::INT8 ? 128 : 32768) * total};
    }
    const Value resized = tosa.apply(
        Op::RESIZE,
        {image, tosa.shapeValue(scale), tosa.shapeValue(offset), tosa.shapeValue(border)}, sums,
        {.mode = nearest ? tosa::ResizeMode::NEAREST : tosa::ResizeMode::BILINEAR});
    return weighted ? rescale(tosa, resized, {.type = image.type}) : resized;
}

}  // namespace

Rows imageRows() {
    const Traits traits = integers(Layout::ChannelsLast, RangeRule::KeepInput);
    return {{traits, lowerMaxPool2d}, {traits, lowerAvgPool2d}, {traits, lowerResize}};
}

}  // namespace lowerdeck::ethos_u
