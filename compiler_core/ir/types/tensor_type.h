#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// How a tensor lies in memory. Only 4-D tensors can be channels-last.
enum class DimOrder : std::uint8_t { Contiguous, ChannelsLast };

/// "contiguous" or "channels-last".
std::string_view toString(DimOrder order);

/// A stored integer q stands for (q - zeroPoint) * scale.
struct Quantization {
    std::vector<float> scales;  // one, or one for each index along `axis`
    std::int32_t zeroPoint = 0;
    std::optional<std::int64_t> axis;
    /// For a matrix of 4-bit weights, along axis 0: each run of so many has a scale of its own.
    std::int64_t groupSize = 0;

    [[nodiscard]] float scale() const { return scales.front(); }
    [[nodiscard]] Hash hash() const { return hashOf(scales, zeroPoint, axis.value_or(-1)); }
    bool operator==(const Quantization&) const = default;
};

/// The smallest and the largest value of a signed integer type of up to 32 bits.
struct IntegerRange {
    std::int64_t lowest;
    std::int64_t highest;
};

IntegerRange integerRange(DType dtype);

struct TensorType {
    DType dtype = DType::Float32;
    Shape shape;  // always logical, as PyTorch reports it
    DimOrder order = DimOrder::Contiguous;
    std::optional<Quantization> quantization;

    [[nodiscard]] std::int64_t rank() const { return std::ssize(shape); }
    [[nodiscard]] std::size_t byteSize() const { return elementCount(shape) * sizeOf(dtype); }
    /// What the elements mean: float32 for a quantized tensor.
    [[nodiscard]] DType logicalDType() const { return quantization ? DType::Float32 : dtype; }
    /// The same values, contiguous and not quantized.
    [[nodiscard]] TensorType logical() const { return {logicalDType(), shape}; }
    /// The logical dimensions from outermost to innermost in memory.
    [[nodiscard]] Shape dimOrder() const;
    [[nodiscard]] Shape physicalShape() const { return permute(shape, dimOrder()); }

    bool operator==(const TensorType&) const = default;
};

/// "int8[1,3,32,32] channels-last q(0.5,-128)", as the IR's text form has it.
std::string toString(const TensorType& type);

/// A closed range of real values. The default holds them all.
struct Interval {
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();

    [[nodiscard]] bool bounded() const { return *this != Interval{}; }
    [[nodiscard]] Interval clampedTo(Interval bounds) const {
        return {std::clamp(low, bounds.low, bounds.high),
                std::clamp(high, bounds.low, bounds.high)};
    }
    [[nodiscard]] Hash hash() const { return hashOf(low, high); }
    bool operator==(const Interval&) const = default;
};

/// The real values that a type with one scale can hold.
std::optional<Interval> representableRange(const TensorType& type);

/// Whether reordering dimensions by `order` leaves the elements where they are in memory.
bool movesNothing(const Shape& shape, const Shape& order);

/// The bytes that a program holds for these logical float or plain values.
Bytes toStorage(const Tensor& values, const TensorType& type);
/// The values, dequantized and in logical order, that a program's bytes stand for.
Tensor fromStorage(const Bytes& bytes, const TensorType& type);

/// Rounds half to even and saturates, as ExecuTorch and XNNPACK do.
Tensor quantizeValues(const Tensor& values, DType dtype, const Quantization& quantization);
Tensor dequantizeValues(const Tensor& stored, const Quantization& quantization);

}  // namespace lowerdeck
