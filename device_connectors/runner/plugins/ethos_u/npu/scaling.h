#pragma once

#include <cstdint>

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"

namespace lowerdeck::npu {

/// In the U85's order.
enum class Rounding : std::uint8_t { Double, HalfUp, DoubleUp, HalfAway, TowardZero, Down };

/// What is added to a product before its shift.
struct RoundingTerms {
    std::int64_t positive = 0;
    std::int64_t negative = 0;
};

/// Double rounding acts as if the value had been shifted left by `headroom` first.
inline RoundingTerms roundingTerms(Rounding rounding, int shift, int headroom = 0) {
    if (shift == 0) return {};
    const std::int64_t half = std::int64_t{1} << (shift - 1);
    const std::int64_t nudge =
        shift + headroom > 31 && headroom < 31 ? std::int64_t{1} << (30 - headroom) : 0;
    switch (rounding) {
        case Rounding::Double: return {half + nudge, half - nudge};
        case Rounding::HalfUp: return {half, half};
        case Rounding::DoubleUp: return {half + nudge, half + nudge};
        case Rounding::HalfAway: return {half, half - 1};
        case Rounding::TowardZero: return {0, half - 1 + half};
        case Rounding::Down: return {};
    }
    throw Fault("a rounding mode is unknown");
}

struct Scale {
    std::int64_t multiplier = 1;
    int shift = 0;
    RoundingTerms terms;

    Scale() = default;
    Scale(std::int64_t multiplier, int shift, Rounding rounding, int headroom = 0)
        : multiplier(multiplier), shift(shift), terms(roundingTerms(rounding, shift, headroom)) {}

    std::int64_t operator()(std::int64_t value) const {
        return (value * multiplier + (value < 0 ? terms.negative : terms.positive)) >> shift;
    }
};

/// From the two bits of a U55's precision registers.
inline Rounding roundingOfU55(int mode) {
    if (mode == 0) return Rounding::Double;
    return mode == 1 ? Rounding::TowardZero : Rounding::HalfUp;
}

}  // namespace lowerdeck::npu
