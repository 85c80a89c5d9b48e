#include "compiler_core/quantize/weight_blocks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lowerdeck::blocks {
namespace {

float levelOf(float value, int multiple) {
    return std::clamp<float>(std::nearbyint(value / static_cast<float>(multiple)), -largestLevel,
                             largestLevel);
}

}  // namespace

std::vector<std::uint8_t> bestMultiples(std::span<const float> values, std::int64_t size) {
    std::vector<std::uint8_t> multiples(values.size() / size, 1);
    for (std::size_t block = 0; block < multiples.size(); ++block) {
        float least = std::numeric_limits<float>::infinity();
        for (int multiple = 1; multiple <= largestMultiple; ++multiple) {
            float error = 0;
            for (const float value : values.subspan(block * size, size)) {
                const float off = value - levelOf(value, multiple) * static_cast<float>(multiple);
                error += off * off;
            }
            if (error >= least) continue;
            least = error;
            multiples[block] = multiple;
        }
    }
    return multiples;
}

Tensor rounded(const Tensor& weights, std::span<const float> scales, std::int64_t size) {
    std::vector values(weights.elements<float>().begin(), weights.elements<float>().end());
    const std::size_t row = values.size() / scales.size();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] /= scales[i / row];
    const std::vector<std::uint8_t> multiples = bestMultiples(values, size);
    std::vector<std::int8_t> products(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int multiple = multiples[i / size];
        products[i] =
            static_cast<std::int8_t>(static_cast<int>(levelOf(values[i], multiple)) * multiple);
    }
    return Tensor::of(weights.shape(), std::move(products));
}

Factors factorsOf(const Tensor& products, std::int64_t size) {
    const Tensor reals = products.cast(DType::Float32);
    const std::span<const float> values = reals.elements<float>();
    std::vector<std::uint8_t> multiples = bestMultiples(values, size);
    std::vector<std::int8_t> levels(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        levels[i] = static_cast<std::int8_t>(levelOf(values[i], multiples[i / size]));
    return {Tensor::of(products.shape(), std::move(levels)), std::move(multiples)};
}

}  // namespace lowerdeck::blocks
