// Kernels that pair elements in memory order, whatever the tensors' dim orders are.

#include <executorch/runtime/core/exec_aten/util/tensor_util.h>

#include <bit>
#include <cmath>

#include "device_connectors/runner/plugins/cortex_m/fixed_point.h"
#include "device_connectors/runner/plugins/cortex_m/kernels.h"

namespace lowerdeck::cortex_m {
namespace {

// Calls `visit` with a value of int8_t or int16_t.
void withIntegerType(ScalarType dtype, const auto& visit) {
    require(dtype == ScalarType::Char || dtype == ScalarType::Short,
            "the dtype is neither int8 nor int16");
    dtype == ScalarType::Char ? visit(int8_t{}) : visit(int16_t{});
}

// The arguments of quantize and dequantize. Reading them resizes `out`.
struct Conversion {
    Tensor input;
    float scale;
    int32_t zeroPoint;
    Clamp range;
    ScalarType dtype;

    static Conversion read(Call& call) {
        Conversion c{call.tensor(), call.real(), call.integer(), Clamp::read(call),
                     static_cast<ScalarType>(call.integer<int8_t>())};
        const int32_t max = c.dtype == ScalarType::Char ? INT8_MAX : INT16_MAX;
        require(c.range.low >= -max - 1 && c.range.high <= max, "the range exceeds the dtype");
        require(executorch::runtime::resize_tensor(call.out(), c.input.sizes()) ==
                    executorch::runtime::Error::Ok,
                "the output does not have the input's shape");
        return c;
    }
};

// Arm's conversion saturates, and makes 0 of NaN.
int32_t roundToInt32(float value) {
    if (std::isnan(value)) return 0;
    return static_cast<int32_t>(std::clamp<double>(std::nearbyint(value), INT32_MIN, INT32_MAX));
}

// Helium rounds once, by adding 1.5 * 2^23 in a fused multiply-add and reading the sum's bits.
int32_t roundProduct(float a, float b) {
    constexpr float bias = 0x1.8p23F;
    constexpr int32_t defaultNan = 0x7FC00000;
    const float sum = std::fma(a, b, bias);
    return (std::isnan(sum) ? defaultNan : std::bit_cast<int32_t>(sum)) -
           std::bit_cast<int32_t>(bias);
}

// The operands have one shape, or one has only a value for each channel, and is repeated.
void combine(const Tensor& a, const Tensor& b, const Tensor& out, auto operation) {
    const bool byChannel = a.dim() == 4 && b.dim() == 4 && a.size(1) == b.size(1) &&
                           std::min(a.numel(), b.numel()) == a.size(1);
    require(byChannel || (a.sizes() == b.sizes() && a.sizes() == out.sizes()),
            "the shapes differ, other than by a broadcast of channels");
    const auto left = elements<int8_t>(a);
    const auto right = elements<int8_t>(b);
    const auto result = elements<int8_t>(out, std::max(left.size(), right.size()));
    const size_t period = std::min(left.size(), right.size());
    for (size_t start = 0; start < result.size(); start += period) {
        const int8_t* x = &left[left.size() > period ? start : 0];
        const int8_t* y = &right[right.size() > period ? start : 0];
        for (size_t i = 0; i < period; ++i) result[start + i] = operation(x[i], y[i]);
    }
}

}  // namespace

void quantize(Call& call) {
    const auto c = Conversion::read(call);
    const auto input = elements<float>(c.input);
    const float inverse = 1 / c.scale;
    withIntegerType(c.dtype, [&]<typename T>(T) {
        const auto out = elements<T>(call.out(), input.size());
        constexpr size_t lanes = 16 / sizeof(T);
        const size_t vectorized = helium() ? input.size() / lanes * lanes : 0;
        for (size_t i = 0; i < vectorized; ++i) {
            const int32_t value = roundProduct(input[i], inverse) + c.zeroPoint;
            // On its way to int8, the value is cut to 16 bits before it is clamped.
            out[i] = c.range.apply<T>(sizeof(T) == 1 ? static_cast<int16_t>(value) : value);
        }
        for (size_t i = vectorized; i < input.size(); ++i)
            out[i] = c.range.apply<T>(roundToInt32(input[i] * inverse) + c.zeroPoint);
    });
}

void dequantize(Call& call) {
    const auto c = Conversion::read(call);
    require(c.zeroPoint >= c.range.low && c.zeroPoint <= c.range.high,
            "the zero point is outside the range");
    withIntegerType(c.dtype, [&]<typename T>(T) {
        const auto input = elements<T>(c.input);
        std::ranges::transform(input, elements<float>(call.out(), input.size()).begin(),
                               [&](T q) { return static_cast<float>(q - c.zeroPoint) * c.scale; });
    });
}

void add(Call& call) {
    constexpr int leftShift = 20;
    const Tensor a = call.tensor();
    const int32_t zeroA = call.integer();
    const auto rescaleA = Rescale::read(call);
    const Tensor b = call.tensor();
    const int32_t zeroB = call.integer();
    const auto rescaleB = Rescale::read(call);
    const int32_t zeroOut = call.integer();
    const auto rescaleOut = Rescale::read(call);
    const Clamp clamp = call.legacy() ? Clamp{} : Clamp::read(call);
    combine(a, b, call.out(), [=](int8_t x, int8_t y) {
        const int32_t sum = rescaleA((x - zeroA) << leftShift) + rescaleB((y - zeroB) << leftShift);
        return clamp.apply(rescaleOut(sum) + zeroOut);
    });
}

void multiply(Call& call) {
    const Tensor a = call.tensor();
    const int32_t zeroA = call.integer();
    const Tensor b = call.tensor();
    const int32_t zeroB = call.integer();
    const int32_t zeroOut = call.integer();
    const auto rescale = Rescale::read(call);
    combine(a, b, call.out(), [=](int8_t x, int8_t y) {
        return Clamp{}.apply(rescale((x - zeroA) * (y - zeroB)) + zeroOut);
    });
}

void divide(Call& call) {
    const Tensor a = call.tensor();
    const int32_t zeroA = call.integer();
    const Tensor b = call.tensor();
    const int32_t zeroB = call.integer();
    const auto zeroOut = static_cast<float>(call.integer());
    const float scale = call.real();
    const Tensor out = call.out();
    require(a.sizes() == b.sizes() && a.sizes() == out.sizes(), "the shapes differ");
    withIntegerType(out.scalar_type(), [&]<typename T>(T) {
        const auto operation = [&](T x, T y) {
            const float quotient =
                y == zeroB ? 0 : static_cast<float>(x - zeroA) / static_cast<float>(y - zeroB);
            const float value = std::round(quotient * scale) + zeroOut;
            return static_cast<T>(
                std::max<float>(std::numeric_limits<T>::min(),
                                std::min<float>(std::numeric_limits<T>::max(), value)));
        };
        std::ranges::transform(elements<T>(a), elements<T>(b), elements<T>(out).begin(), operation);
    });
}

void lookUp(Call& call) {
    const auto input = elements<int8_t>(call.tensor());
    const auto table = elements<int8_t>(call.tensor(), 256);
    std::ranges::transform(input, elements<int8_t>(call.out(), input.size()).begin(),
                           [&](int8_t q) { return table[q - INT8_MIN]; });
}

}  // namespace lowerdeck::cortex_m
