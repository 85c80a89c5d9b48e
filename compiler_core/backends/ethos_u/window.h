#pragma once

#include "compiler_core/backends/ethos_u/fragment.h"

namespace lowerdeck::ethos_u {

/// The largest kernel, stride or padding of TOSA's level 8k.
inline constexpr std::int64_t largestWindow = 8192;
inline constexpr std::int64_t longestU55Stride = 3;

Attributes attributesOf(const Window& window);

/// TOSA wants the last window to end exactly at the edge. This cuts what no window reaches, from
/// the padding first and then from the NHWC image, which it returns.
Value fitWindow(TosaBuilder& tosa, const Value& image, Window& window);

/// An unpadded convolution with OHWI weights that add up to `whole` in each channel, over `whole`.
Value weightedSums(TosaBuilder& tosa, const Value& image, const Value& weights, Shape shape,
                   double whole = 1);

}  // namespace lowerdeck::ethos_u
