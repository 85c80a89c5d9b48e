#include "tests/drivers/single_layers.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "compiler_core/ir/graph.h"

namespace lowerdeck::test {
namespace {

std::string listed(const Shape& numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ","));
}

std::string input(const Shape& shape, std::string_view name = "x") {
    return fmt::format("%{} = input : float32{}\n", name, listed(shape));
}

std::string parameters(const Shape& weights) {
    return fmt::format(
        "%w = constant {{value=[1]}} : float32{}\n%b = constant {{value=[1]}} : float32[{}]\n",
        listed(weights), weights[0]);
}

/// Writes graphs. A float layer costs a hundred times what an int8 one does, so it is kept smaller.
class LayerWriter {
public:
    LayerWriter(unsigned seed, bool quantized) : engine_(seed), quantized_(quantized) {}

    std::vector<std::string> all() {
        std::vector<std::string> texts{conv(),
                                       conv(),
                                       pointwise(),
                                       depthwise(1),
                                       depthwise(1),
                                       depthwise(between(1, 3)),
                                       depthwise(4),
                                       transposedConv(),
                                       linear(1),
                                       linear(size(12)),
                                       matmul(),
                                       pool("avg_pool2d"),
                                       pool("max_pool2d"),
                                       reduce(true),
                                       reduce(false),
                                       softmax(),
                                       layerNorm(),
                                       permute(),
                                       permute(),
                                       slice(),
                                       concat(),
                                       pad(),
                                       expand(),
                                       resize("resize_nearest"),
                                       resize("resize_bilinear"),
                                       input(anyShape()) + "%y = clamp %x {range=[-1,1]}",
                                       binary("add", true),
                                       binary("mul", true)};
        for (const char* kind : {"add", "sub", "mul", "div", "minimum", "maximum"})
            texts.push_back(binary(kind, false));
        for (const char* kind : {"sigmoid", "tanh", "exp", "gelu", "hardswish", "leaky_relu", "elu",
                                 "abs", "neg", "sin", "cos"})
            texts.push_back(input(anyShape()) + fmt::format("%y = {} %x", kind));
        for (const char* kind : {"log", "sqrt", "rsqrt"})
            texts.push_back(input(anyShape()) + fmt::format("%a = abs %x\n%y = {} %a", kind));
        return texts;
    }

private:
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(engine_() % (high - low + 1));
    }

    /// Small sizes are as likely as large ones, so that every loop's own cost shows.
    std::int64_t size(std::int64_t max) {
        return std::lround(std::pow(max, static_cast<double>(between(100, 1000)) / 1000));
    }

    /// Half are multiples of 8, as most models' are.
    std::int64_t channels() {
        const std::int64_t count = size(quantized_ ? 160 : 24);
        return between(0, 1) == 0 ? count : (count + 7) / 8 * 8;
    }

    Shape image(std::int64_t depth, std::int64_t smallest = 1) {
        return {1, depth, smallest - 1 + size(14), smallest - 1 + size(14)};
    }

    Shape anyShape() {
        const std::int64_t rank = between(2, 4);
        Shape shape(rank);
        for (std::int64_t& extent : shape) extent = 1 + size(rank == 2 ? 64 : 48 / rank);
        return shape;
    }

    std::string windowed(std::int64_t from, std::int64_t to, std::int64_t groups,
                         std::int64_t dilation) {
        const std::int64_t height = between(0, 1) == 0 ? 3 : between(2, 6);
        const std::int64_t width = height == 3 ? 3 : between(1, 5);
        const std::int64_t padded = std::min<std::int64_t>(between(0, 2), 1);
        const Shape shape = image(from, std::max(height, width) * dilation);
        return input(shape) + parameters({to, from / groups, height, width}) +
               fmt::format(
                   "%y = conv2d %x %w %b {{stride=[{0},{0}], padding=[{1},{2},{1},{2}], "
                   "dilation=[{3},{3}], groups={4}}}",
                   between(1, 2), padded * (height / 2), padded * (width / 2), dilation, groups);
    }

    std::string conv() {
        const std::int64_t from = between(0, 3) == 0 ? between(1, 3) : channels();
        return windowed(from, channels(), 1, 1);
    }

    std::string depthwise(std::int64_t multiplier) {
        const std::int64_t from = std::max<std::int64_t>(channels() / multiplier, 2);
        return windowed(from, from * multiplier, from,
                        multiplier < 4 && between(0, 4) == 0 ? 2 : 1);
    }

    std::string pointwise() {
        const Shape shape = image(channels());
        const Shape weights{channels(), shape[1], 1, 1};
        return input(shape) + parameters(weights) +
               fmt::format("%y = conv2d %x %w %b {{stride=[{0},{0}]}}", between(0, 3) == 0 ? 2 : 1);
    }

    std::string transposedConv() {
        const Shape shape = image(size(32));
        const std::int64_t side = between(2, 4);
        const Shape weights{size(16), shape[1], side, side};
        return input(shape) + parameters(weights) +
               fmt::format("%y = conv_transpose2d %x %w %b {{stride=[{0},{0}]}}", between(1, 2));
    }

    std::string linear(std::int64_t rows) {
        const Shape weights{size(128), 3 + size(512)};
        return input({rows, weights[1]}) + parameters(weights) + "%y = linear %x %w %b";
    }

    std::string matmul() {
        const Shape sizes{size(4), size(32), size(64), size(32)};
        return input({sizes[0], sizes[1], sizes[2]}) + input({sizes[0], sizes[2], sizes[3]}, "z") +
               "%y = matmul %x %z";
    }

    std::string pool(std::string_view kind) {
        const Shape window{between(2, 5), between(2, 5), between(1, 3), between(0, 1)};
        return input(image(channels(), 5)) +
               fmt::format(
                   "%y = {0} %x {{kernel=[{1},{2}], stride=[{3},{3}], padding=[{4},{4},{4},{4}]}}",
                   kind, window[0], window[1], window[2], window[3]);
    }

    std::string reduce(bool overPlane) {
        const Shape shape = overPlane ? image(channels(), 2) : anyShape();
        const Shape dims = overPlane ? Shape{2, 3} : Shape{anyDim(shape)};
        return input(shape) + fmt::format("%y = mean %x {{dims={}}}", listed(dims));
    }

    std::string softmax() { return input({size(32), 1 + size(200)}) + "%y = softmax %x {dim=1}"; }

    std::string layerNorm() {
        const Shape shape{size(32), 1 + size(200)};
        return input(shape) + parameters({shape[1]}) + "%y = layer_norm %x %w %b {epsilon=0.00001}";
    }

    std::string binary(std::string_view kind, bool broadcasts) {
        const Shape shape = anyShape();
        Shape other = shape;
        if (broadcasts) std::fill_n(other.begin(), anyDim(shape), 1);
        if (broadcasts && between(0, 2) == 0) other.back() = 1;
        return input(shape) + input(other, "z") + fmt::format("%y = {} %x %z", kind);
    }

    std::int64_t anyDim(const Shape& shape) { return between(0, std::ssize(shape) - 1); }

    /// A movement runs on integers only after something that computes in them.
    [[nodiscard]] std::string moved(const Shape& shape) const {
        return quantized_ ? input(shape, "i") + "%x = clamp %i {range=[-2,2]}\n" : input(shape);
    }

    std::string permute() {
        const Shape shape = anyShape();
        Shape order(shape.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, engine_);
        return moved(shape) + fmt::format("%y = permute %x {{order={}}}", listed(order));
    }

    std::string slice() {
        const Shape shape = anyShape();
        Shape part = shape;
        const std::int64_t dim = anyDim(shape);
        part[dim] = between(1, shape[dim] - 1);
        return moved(shape) + fmt::format("%y = slice %x {{begin={}, size={}}}",
                                          listed(Shape(shape.size())), listed(part));
    }

    std::string concat() {
        const Shape shape = anyShape();
        return input(shape) + input(shape, "z") +
               fmt::format("%y = concat %x %z {{dim={}}}", anyDim(shape));
    }

    std::string pad() {
        const Shape shape = anyShape();
        Shape amounts(shape.size());
        for (int i = 0; i < 2; ++i) ++amounts[anyDim(shape)];
        return moved(shape) + fmt::format("%y = pad %x {{before={0}, after={0}}}", listed(amounts));
    }

    std::string expand() {
        const Shape shape = anyShape();
        Shape part = shape;
        part[anyDim(shape)] = 1;
        return moved(part) + fmt::format("%y = expand %x {{shape={}}}", listed(shape));
    }

    std::string resize(std::string_view kind) {
        const Shape shape = image(size(16));
        return input(shape) +
               fmt::format("%y = {} %x {{size=[{},{}]}}", kind, 2 * shape[2], 2 * shape[3]);
    }

    std::mt19937 engine_;
    bool quantized_;
};

}  // namespace

std::vector<SingleLayer> singleLayers(unsigned seed) {
    std::vector<SingleLayer> layers;
    for (std::string& text : LayerWriter(2 * seed, true).all())
        layers.push_back({std::move(text), true, false, seed % 4 != 0});
    // Some are quantized on the portable kernels, for the conversions that this brings.
    for (std::string& text : LayerWriter(2 * seed + 1, false).all())
        layers.push_back({std::move(text), seed % 3 == 0, true, seed % 4 == 0});
    return layers;
}

}  // namespace lowerdeck::test
