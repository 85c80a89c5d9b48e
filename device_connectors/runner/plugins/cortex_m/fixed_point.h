// CMSIS-NN's fixed-point arithmetic, in its default build, which rounds twice.

#pragma once

#include <algorithm>
#include <cstdint>

#include "device_connectors/runner/plugins/cortex_m/call.h"

namespace lowerdeck::cortex_m {

constexpr int maxShift = 31;

// The product of two Q31 numbers. Ties round up.
inline int32_t doublingHighMultiply(int32_t a, int32_t b) {
    return static_cast<int32_t>((int64_t{a} * b + (1 << 30)) >> 31);
}

// Ties round away from zero.
inline int32_t divideByPowerOfTwo(int32_t value, int exponent) {
    const int64_t half = (int64_t{1} << exponent) >> 1;
    return static_cast<int32_t>((value + half - (value < 0 && exponent > 0 ? 1 : 0)) >> exponent);
}

// Multiplies by multiplier * 2^(shift - 31).
class Rescale {
public:
    Rescale(int64_t multiplier, int64_t shift) : multiplier_(Call::narrow<int32_t>(multiplier)) {
        require(shift >= -maxShift && shift <= maxShift, "a shift is outside [-31, 31]");
        (shift > 0 ? left_ : right_) = static_cast<int>(std::abs(shift));
    }

    static Rescale read(Call& call) {
        const int32_t multiplier = call.integer();
        return {multiplier, call.integer()};
    }

    int32_t operator()(int32_t value) const {
        return divideByPowerOfTwo(doublingHighMultiply(value << left_, multiplier_), right_);
    }

private:
    int32_t multiplier_;
    int left_ = 0;
    int right_ = 0;
};

// The bounds of a fused activation. If they cross, the upper one wins.
struct Clamp {
    int32_t low = INT8_MIN;
    int32_t high = INT8_MAX;

    static Clamp read(Call& call) { return {call.integer(), call.integer()}; }

    template <typename T = int8_t>
    [[nodiscard]] T apply(int32_t value) const {
        return static_cast<T>(std::min(std::max(value, low), high));
    }
};

}  // namespace lowerdeck::cortex_m
