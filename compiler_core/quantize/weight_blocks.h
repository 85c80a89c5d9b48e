#pragma once

#include "compiler_core/base/tensor.h"

// Qualcomm's 4-bit weights in blocks. A block's scale is a whole multiple of its channel's, so the
// HTP expands the weights to int8, and for all else they are ordinary int8 weights.

namespace lowerdeck::blocks {

inline constexpr int largestLevel = 7;
inline constexpr int largestMultiple = 16;

/// For each run of `size` values, the multiple that rounds it best. The values are in units of
/// their channel's scale. Those that have been rounded already keep what they are.
std::vector<std::uint8_t> bestMultiples(std::span<const float> values, std::int64_t size);

/// The int8 weights: each a level times its block's multiple. `scales` has one for each channel.
Tensor rounded(const Tensor& weights, std::span<const float> scales, std::int64_t size);

struct Factors {
    Tensor levels;
    std::vector<std::uint8_t> multiples;
};

/// Takes apart what `rounded` gave.
Factors factorsOf(const Tensor& products, std::int64_t size);

}  // namespace lowerdeck::blocks
