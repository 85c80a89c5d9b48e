// Convolutions. The output's size comes from `out`, and implies the bottom and right padding.

#include "device_connectors/runner/plugins/cortex_m/kernels.h"
#include "device_connectors/runner/plugins/cortex_m/matrix.h"

namespace lowerdeck::cortex_m {
namespace {

enum class Kind : uint8_t { Regular, Depthwise, Transposed };

struct Convolution {
    Image input, out;
    Image weights;  // OHWI, or 1HWO if depthwise.
    Pair stride, padding, dilation;
    int32_t depthMultiplier, inputOffset;
    Requantization requantization;

    // The input's pixel that a tap of the kernel reads for an output's pixel.
    [[nodiscard]] Pair source(Pair pixel, Pair tap) const {
        return {pixel.y * stride.y - padding.y + tap.y * dilation.y,
                pixel.x * stride.x - padding.x + tap.x * dilation.x};
    }
};

Convolution readConvolution(Call& call, Layout layout, Kind kind) {
    Convolution c{Image::of(call.tensor(), layout), Image::of(call.out(), layout)};
    // As on the core, the weights' dim order is not looked at.
    const Tensor weights = call.tensor();
    require(weights.dim() == 4 && weights.numel() > 0, "the weights are empty or not 4-D");
    c.weights = {elements<int8_t>(weights).data(), weights.size(0), weights.size(1),
                 weights.size(2), weights.size(3)};
    c.requantization.bias = call.optionalInt32s(c.out.channels);
    c.stride = Pair::of(call.integers(), 1);
    const auto padding = call.integers();
    c.padding =
        Pair::of(padding.size() == 4 && kind != Kind::Transposed ? padding.first(2) : padding, 0);
    if (kind == Kind::Transposed)
        Pair::of(call.integers(), 0);  // `out` implies the output padding.
    c.dilation = Pair::of(call.integers(), 1);
    if (kind == Kind::Depthwise) c.depthMultiplier = call.integer();
    c.inputOffset = call.offset();
    c.requantization.zeroPoint = call.integer();
    const auto multipliers = elements<int32_t>(call.tensor(), c.out.channels);
    const auto shifts = elements<int32_t>(call.tensor(), c.out.channels);
    for (size_t i = 0; i < shifts.size(); ++i)
        c.requantization.rescales.emplace_back(multipliers[i], shifts[i]);
    c.requantization.clamp = Clamp::read(call);
    require(c.input.batches == c.out.batches, "the input and the output differ in batches");
    require((kind == Kind::Depthwise ? c.weights.channels : c.weights.batches) == c.out.channels,
            "the weights do not have the output's channels");
    return c;
}

// Gathers each window into a vector (im2col), and multiplies that by its group's weights.
void convolve(const Convolution& c, const auto& source) {
    const int64_t depth = c.weights.channels;
    const int64_t groups = c.input.channels / depth;
    require(c.input.channels % depth == 0 && c.out.channels % groups == 0,
            "the channels do not divide into groups");
    const int64_t rows = c.out.channels / groups;
    std::vector<Matrix> matrices;
    matrices.reserve(groups);
    for (int64_t group = 0; group < groups; ++group)
        matrices.emplace_back(c.weights.pixel(group * rows, 0, 0), rows,
                              c.weights.height * c.weights.width * depth, 0);
    std::vector<int16_t> input(c.input.batches * c.input.height * c.input.width * c.input.channels);
    widen(c.input.data, std::ssize(input), c.inputOffset, input.data());

    std::vector<int16_t> window(matrices[0].pitch());
    std::vector<int32_t> sums(c.out.channels);
    c.out.forEachPixel([&](int64_t batch, int64_t outY, int64_t outX) {
        for (int64_t group = 0; group < groups; ++group) {
            int16_t* next = window.data();
            for (int64_t tapY = 0; tapY < c.weights.height; ++tapY) {
                for (int64_t tapX = 0; tapX < c.weights.width; ++tapX) {
                    const auto [y, x] = source(Pair{outY, outX}, Pair{tapY, tapX});
                    next =
                        c.input.contains(y, x)
                            ? std::copy_n(
                                  &input[c.input.pixel(batch, y, x) - c.input.data + group * depth],
                                  depth, next)
                            : std::fill_n(next, depth, 0);
                }
            }
            matrices[group].multiply(window.data(), &sums[group * rows]);
        }
        c.requantization.store(sums.data(), c.out.pixel(batch, outY, outX));
    });
}

// Helium has a kernel of its own for one row, which fails unless the padding is even on both sides
// or one more on the right.
void checkSingleRow(const Convolution& c) {
    const bool pointwise = c.weights.width == 1 && c.padding == Pair{0, 0} && c.dilation.y == 1;
    if (!helium() || pointwise || c.input.height != 1 || c.weights.height != 1 ||
        c.dilation.x != 1 || c.input.channels != c.weights.channels ||
        c.stride.x * c.input.channels % 4 != 0)
        return;
    const int64_t total = (c.out.width - 1) * c.stride.x + c.weights.width - c.input.width;
    require(total / 2 == c.padding.x,
            "Helium's 1xN convolution needs half the padding on the left");
}

void accumulateDepthwise(const Convolution& c, const int8_t* pixel, const int8_t* weights,
                         std::span<int32_t> sums) {
    const auto offset = static_cast<int16_t>(c.inputOffset);
    const auto product = [&](size_t in, size_t out) {
        return static_cast<int16_t>(pixel[in] + offset) * weights[out];
    };
    if (c.depthMultiplier == 1) {  // On its own, this case vectorizes.
        for (size_t i = 0; i < sums.size(); ++i) sums[i] += product(i, i);
    } else {
        for (size_t i = 0; i < sums.size(); ++i) sums[i] += product(i / c.depthMultiplier, i);
    }
}

}  // namespace

void conv2d(Call& call, Layout layout) {
    const auto c = readConvolution(call, layout, Kind::Regular);
    checkSingleRow(c);
    convolve(c, [&](Pair pixel, Pair tap) { return c.source(pixel, tap); });
}

void transposeConv2d(Call& call, Layout layout) {
    const auto c = readConvolution(call, layout, Kind::Transposed);
    require(c.dilation == Pair{1, 1} && c.weights.channels == c.input.channels,
            "CMSIS-NN has no transposed convolution with dilation or groups");
    convolve(c, [&](Pair pixel, Pair tap) {
        const Pair spread{pixel.y + c.padding.y - tap.y, pixel.x + c.padding.x - tap.x};
        if (spread.y % c.stride.y != 0 || spread.x % c.stride.x != 0) return Pair{-1, -1};
        return Pair{spread.y / c.stride.y, spread.x / c.stride.x};
    });
}

void depthwiseConv2d(Call& call, Layout layout) {
    const auto c = readConvolution(call, layout, Kind::Depthwise);
    require(c.input.batches == 1, "the batch size is not 1");
    require(c.weights.batches == 1, "the weights' first size is not 1");
    require(c.input.channels * c.depthMultiplier == c.out.channels,
            "the depth multiplier does not fit the channels");
    std::vector<int32_t> sums(c.out.channels);
    c.out.forEachPixel([&](int64_t batch, int64_t outY, int64_t outX) {
        std::ranges::fill(sums, 0);
        c.weights.forEachPixel([&](int64_t /*batch*/, int64_t tapY, int64_t tapX) {
            const auto [y, x] = c.source({outY, outX}, {tapY, tapX});
            if (c.input.contains(y, x))
                accumulateDepthwise(c, c.input.pixel(batch, y, x), c.weights.pixel(0, tapY, tapX),
                                    sums);
        });
        c.requantization.store(sums.data(), c.out.pixel(batch, outY, outX));
    });
}

}  // namespace lowerdeck::cortex_m
