// Softmax in gemmlowp's fixed point, as arm_softmax_s8 computes it. Qm.n has m integer bits.

#include <bit>
#include <optional>
#include <vector>

#include "device_connectors/runner/plugins/cortex_m/fixed_point.h"
#include "device_connectors/runner/plugins/cortex_m/kernels.h"

namespace lowerdeck::cortex_m {
namespace {

constexpr int sumIntegerBits = 12;

int32_t saturatingShiftLeft(int32_t value, int shift) {
    return static_cast<int32_t>(std::clamp<int64_t>(int64_t{value} << shift, INT32_MIN, INT32_MAX));
}

// e^x for x <= 0, from Q5.26 to Q0.31: a Taylor series around -1/8 for the last quarter, and a
// factor for each higher bit.
int32_t exponential(int32_t x) {
    if (x == 0) return INT32_MAX;
    constexpr int32_t quarter = 1 << 24;
    constexpr int32_t third = 715827883;
    constexpr int32_t expOfMinusEighth = 1895147668;
    // e^-1/4, e^-1/2, ..., e^-16
    constexpr std::array factors{1672461947, 1302514674, 790015084, 290630308,
                                 39332535,   720401,     242};

    const int32_t fraction = (x & (quarter - 1)) - quarter;
    const int32_t t = (fraction << 5) + (1 << 28);
    const int32_t t2 = doublingHighMultiply(t, t);
    const int32_t t3 = doublingHighMultiply(t2, t);
    const int32_t t4 = doublingHighMultiply(t2, t2);
    const int32_t higher = doublingHighMultiply(divideByPowerOfTwo(t4, 2) + t3, third);
    const int32_t series = t + divideByPowerOfTwo(higher + t2, 1);
    int32_t result = expOfMinusEighth + doublingHighMultiply(expOfMinusEighth, series);
    for (size_t bit = 0; bit < factors.size(); ++bit) {
        if (((fraction - x) & (quarter << bit)) != 0)
            result = doublingHighMultiply(result, factors[bit]);
    }
    return result;
}

// 1 / (1 + x) for x in [0, 1), in Q0.31: three Newton-Raphson steps in Q2.29.
int32_t reciprocalOfOnePlus(int32_t x) {
    const auto half = static_cast<int32_t>((int64_t{x} + INT32_MAX + 1) / 2);
    int32_t estimate = 1515870810 + doublingHighMultiply(half, -1010580540);  // 48/17 - 32/17 half
    for (int step = 0; step < 3; ++step) {
        const int32_t error = (1 << 29) - doublingHighMultiply(half, estimate);
        estimate += saturatingShiftLeft(doublingHighMultiply(estimate, error), 2);
    }
    return saturatingShiftLeft(estimate, 1);
}

// An element without an exponential is too far below the largest to count.
void normalize(std::span<const std::optional<int32_t>> exponentials, std::span<int8_t> out) {
    int32_t sum = 0;
    for (const auto& value : exponentials)
        sum += divideByPowerOfTwo(value.value_or(0), sumIntegerBits);
    const int headroom = std::countl_zero(static_cast<uint32_t>(sum));
    const int32_t reciprocal = reciprocalOfOnePlus((sum > 0 ? sum << headroom : 0) - INT32_MIN);
    const int exponent = sumIntegerBits - headroom + 31 - 8;
    const size_t vectorized = helium() ? out.size() / 4 * 4 : 0;
    for (size_t i = 0; i < out.size(); ++i) {
        int32_t steps = 0;
        if (exponentials[i]) {
            steps =
                divideByPowerOfTwo(doublingHighMultiply(reciprocal, *exponentials[i]), exponent);
            // From a sum of 512, the scalar code shifts by more than a register holds, and gets 1.
            if (exponent > maxShift && i >= vectorized) steps = 1;
        }
        out[i] = Clamp{}.apply(steps + INT8_MIN);
    }
}

}  // namespace

void softmax(Call& call) {
    const Tensor tensor = call.tensor();
    const int32_t dim = call.integer();
    call.integer();  // The input's zero point cancels out.
    require(call.integer() == INT8_MIN, "the output's zero point is not -128");
    const int32_t multiplier = call.integer();
    const int32_t shift = call.integer();
    const int32_t minDifference = call.integer();
    const Rescale rescale(shift < 0 ? 0 : multiplier, shift);  // The core makes 0 of 1 << -n.
    const auto input = elements<int8_t>(tensor);
    const auto out = elements<int8_t>(call.out(), input.size());
    require(tensor.dim() > 0 && !input.empty(), "the input has no rows");
    require(dim == -1 || dim == tensor.dim() - 1, "the dimension is not the last");

    const size_t length = tensor.sizes().back();
    std::vector<std::optional<int32_t>> exponentials(length);
    for (size_t start = 0; start < input.size(); start += length) {
        const auto row = input.subspan(start, length);
        const int8_t max = std::ranges::max(row);
        std::ranges::transform(row, exponentials.begin(), [&](int8_t q) -> std::optional<int32_t> {
            if (q - max < minDifference) return std::nullopt;
            return exponential(rescale(q - max));
        });
        normalize(exponentials, out.subspan(start, length));
    }
}

}  // namespace lowerdeck::cortex_m
