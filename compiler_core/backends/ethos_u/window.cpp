#include "compiler_core/backends/ethos_u/window.h"

#include <algorithm>

#include "compiler_core/backends/ethos_u/arithmetic.h"

namespace lowerdeck::ethos_u {

Attributes attributesOf(const Window& window) {
    const auto& [kernel, stride, padding, dilation] = window;
    return {.kernel = {kernel[0], kernel[1]},
            .stride = {stride[0], stride[1]},
            .pad = {padding[0], padding[2], padding[1], padding[3]},
            .dilation = {dilation[0], dilation[1]}};
}

Value fitWindow(TosaBuilder& tosa, const Value& image, Window& window) {
    Shape size = image.shape;
    for (std::size_t side = 0; side < 2; ++side) {
        std::int64_t& length = size[1 + side];
        std::int64_t& after = window.padding[2 + side];
        const std::int64_t travel = window.padding[side] + length + after - window.extent(side);
        const std::int64_t unused = travel % window.stride[side];
        length -= std::max<std::int64_t>(unused - after, 0);
        after = std::max<std::int64_t>(after - unused, 0);
        if (travel == unused) window.stride[side] = 1;
        if (window.kernel[side] == 1) window.dilation[side] = 1;
        tosa.limit("the kernel's size times its dilation",
                   window.kernel[side] * window.dilation[side], largestWindow);
        tosa.limit("the stride", window.stride[side], largestWindow);
    }
    return tosa.slice(image, Shape(size.size()), size);
}

Value weightedSums(TosaBuilder& tosa, const Value& image, const Value& weights, Shape shape,
                   double whole) {
    Attributes how = attributesOf({{weights.shape[1], weights.shape[2]}, {1, 1}, {}});
    const Value bias = zeroBias(tosa, image, weights.shape[0]);
    how.accumulator = bias.type;
    return tosa.apply(tosa::Op::CONV2D,
                      {image, weights, bias, tosa.zeroPointOf(image), tosa.zeroPointOf(weights)},
                      {.type = bias.type,
                       .shape = std::move(shape),
                       .scale = image.scale / whole,
                       .reach = image.reach * whole},
                      how);
}

}  // namespace lowerdeck::ethos_u
