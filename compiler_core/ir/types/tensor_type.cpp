#include "compiler_core/ir/types/tensor_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

namespace lowerdeck {
namespace {

/// Calls `convert(first, count, scale)` for each run of elements that share a scale.
template <typename Convert>
void forEachRun(const Shape& shape, const Quantization& quantization, Convert convert) {
    const std::int64_t total = elementCount(shape);
    std::int64_t run = quantization.axis ? contiguousStrides(shape)[*quantization.axis] : total;
    if (quantization.groupSize > 0) run = quantization.groupSize;
    std::size_t channel = 0;
    for (std::int64_t first = 0; first < total; first += run) {
        convert(first, run, quantization.scales[channel]);
        if (++channel == quantization.scales.size()) channel = 0;
    }
}

template <typename Stored>
Tensor quantizeTo(const Tensor& values, const Quantization& quantization) {
    // Adding and subtracting this rounds half to even without a call into the math library.
    constexpr double rounder = 0x1.8p52;
    const double zeroPoint = quantization.zeroPoint;
    const double low = std::numeric_limits<Stored>::min() - zeroPoint;
    const double high = std::numeric_limits<Stored>::max() - zeroPoint;
    const float* from = values.elements<float>().data();
    std::vector<Stored> stored(values.size());
    Stored* to = stored.data();
    forEachRun(
        values.shape(), quantization, [=](std::int64_t first, std::int64_t count, float scale) {
            const float inverse = 1 / scale;
            for (std::int64_t i = first; i < first + count; ++i) {
                const double steps = std::min(high, std::max<double>(low, from[i] * inverse));
                to[i] = static_cast<Stored>((steps + rounder) - rounder + zeroPoint);
            }
        });
    return Tensor::of(values.shape(), std::move(stored));
}

}  // namespace

std::string_view toString(DimOrder order) {
    return order == DimOrder::ChannelsLast ? "channels-last" : "contiguous";
}

IntegerRange integerRange(DType dtype) {
    const std::int64_t half = std::int64_t{1} << (sizeOf(dtype) * CHAR_BIT - 1);
    return {-half, half - 1};
}

Shape TensorType::dimOrder() const {
    if (order == DimOrder::ChannelsLast) return {0, 2, 3, 1};
    Shape identity(shape.size());
    std::iota(identity.begin(), identity.end(), 0);
    return identity;
}

std::string toString(const TensorType& type) {
    std::string text = fmt::format("{}[{}]", toString(type.dtype), fmt::join(type.shape, ","));
    if (type.order == DimOrder::ChannelsLast) text += " channels-last";
    if (const auto& quantization = type.quantization; quantization && quantization->axis) {
        text += fmt::format(" q([{}],{},{})", fmt::join(quantization->scales, ","),
                            quantization->zeroPoint, *quantization->axis);
    } else if (quantization) {
        text += fmt::format(" q({},{})", quantization->scale(), quantization->zeroPoint);
    }
    return text;
}

std::optional<Interval> representableRange(const TensorType& type) {
    if (!type.quantization || type.quantization->axis) return {};
    const auto real = [&](std::int64_t stored) {
        return static_cast<float>(stored - type.quantization->zeroPoint) *
               type.quantization->scale();
    };
    const IntegerRange integers = integerRange(type.dtype);
    return Interval{real(integers.lowest), real(integers.highest)};
}

bool movesNothing(const Shape& shape, const Shape& order) {
    Shape moving = order;
    std::erase_if(moving, [&](std::int64_t dim) { return shape[dim] == 1; });
    return std::ranges::is_sorted(moving);
}

Bytes toStorage(const Tensor& values, const TensorType& type) {
    const Tensor stored = type.quantization ? quantizeValues(values, type.dtype, *type.quantization)
                                            : values.cast(type.dtype);
    return stored.permuted(type.dimOrder()).bytes();
}

Tensor fromStorage(const Bytes& bytes, const TensorType& type) {
    const Tensor stored = Tensor(type.dtype, type.physicalShape(), bytes)
                              .permuted(inversePermutation(type.dimOrder()));
    return type.quantization ? dequantizeValues(stored, *type.quantization) : stored;
}

Tensor quantizeValues(const Tensor& values, DType dtype, const Quantization& quantization) {
    const Tensor real = values.cast(DType::Float32);
    if (dtype == DType::Int8) return quantizeTo<std::int8_t>(real, quantization);
    return quantizeTo<std::int32_t>(real, quantization).cast(dtype);
}

Tensor dequantizeValues(const Tensor& stored, const Quantization& quantization) {
    const Tensor steps = stored.cast(DType::Float32);
    const std::span<const float> from = steps.elements<float>();
    const auto zeroPoint = static_cast<float>(quantization.zeroPoint);
    std::vector<float> values(from.size());
    forEachRun(stored.shape(), quantization,
               [&](std::int64_t first, std::int64_t count, float scale) {
                   for (std::int64_t i = first; i < first + count; ++i)
                       values[i] = (from[i] - zeroPoint) * scale;
               });
    return Tensor::of(stored.shape(), std::move(values));
}

}  // namespace lowerdeck
