#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/bytes.h"

namespace lowerdeck {

/// Element types, numbered as ATen and ExecuTorch number them.
enum class DType : std::uint8_t {
    UInt8 = 0,
    Int8 = 1,
    Int16 = 2,
    Int32 = 3,
    Int64 = 4,
    Float16 = 5,
    Float32 = 6,
    Float64 = 7,
    Bool = 11,
    BFloat16 = 15,
    UInt16 = 27,
};

/// "float32", "int8" and so on.
std::string_view toString(DType dtype);
std::optional<DType> dtypeNamed(std::string_view name);
std::optional<DType> dtypeNumbered(int atenScalarType);
std::size_t sizeOf(DType dtype);
bool isFloating(DType dtype);

template <typename T>
constexpr DType dtypeOf() {
    if constexpr (std::is_same_v<T, float>)
        return DType::Float32;
    else if constexpr (std::is_same_v<T, double>)
        return DType::Float64;
    else if constexpr (std::is_same_v<T, std::uint8_t>)
        return DType::UInt8;
    else if constexpr (std::is_same_v<T, std::int8_t>)
        return DType::Int8;
    else if constexpr (std::is_same_v<T, std::int16_t>)
        return DType::Int16;
    else if constexpr (std::is_same_v<T, std::uint16_t>)
        return DType::UInt16;
    else if constexpr (std::is_same_v<T, std::int32_t>)
        return DType::Int32;
    else {
        static_assert(std::is_same_v<T, std::int64_t>, "no DType has this C++ type");
        return DType::Int64;
    }
}

using Shape = std::vector<std::int64_t>;

std::int64_t elementCount(const Shape& shape);
/// The size in bytes, or nothing for a negative extent or an overflow. For shapes read from files.
std::optional<std::size_t> checkedByteSize(DType dtype, const Shape& shape);
/// In elements, for row-major storage.
Shape contiguousStrides(const Shape& shape);
/// How many elements lie from the first of a strided view to its last. Nothing for a negative
/// stride or an overflow. The view is not empty.
std::optional<std::int64_t> checkedReach(const Shape& shape, const Shape& strides);
/// Item i of the result is `items[order[i]]`.
Shape permute(const Shape& items, const Shape& order);
Shape inversePermutation(const Shape& order);

/// An input or output as the user sees it: in logical order and not quantized.
struct TensorSpec {
    std::string name;
    DType dtype = DType::Float32;
    Shape shape;
    /// If the program takes it as int8: the step, and the integer that stands for 0.
    std::optional<std::pair<float, std::int32_t>> int8Steps;

    bool operator==(const TensorSpec&) const = default;
};

/// An immutable row-major array. Copies share the elements.
class Tensor {
public:
    Tensor() = default;
    /// `bytes` must hold exactly the elements of `shape`, aligned for `dtype`.
    Tensor(DType dtype, Shape shape, Bytes bytes);

    template <typename T>
    static Tensor of(Shape shape, std::vector<T> elements) {
        return {dtypeOf<T>(), std::move(shape), Bytes::own(std::move(elements))};
    }
    static Tensor zeros(DType dtype, Shape shape);

    [[nodiscard]] DType dtype() const { return dtype_; }
    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const Bytes& bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size() / sizeOf(dtype_); }
    [[nodiscard]] Hash hash() const { return hashOf(dtype_, shape_, bytes_); }

    /// Throws unless T is the element type.
    template <typename T>
    [[nodiscard]] std::span<const T> elements() const {
        requireType(dtypeOf<T>());
        return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
    }

    [[nodiscard]] Tensor reshaped(Shape shape) const { return {dtype_, std::move(shape), bytes_}; }
    /// Dimension i of the result is dimension `order[i]` of this tensor.
    [[nodiscard]] Tensor permuted(const Shape& order) const;
    /// The elements that `strides` reach from element `offset`. All must lie inside this tensor.
    [[nodiscard]] Tensor gathered(Shape shape, const Shape& strides, std::size_t offset) const;
    /// Converts each element. Integers saturate, and floats are cut toward zero.
    [[nodiscard]] Tensor cast(DType dtype) const;

    bool operator==(const Tensor&) const = default;

private:
    void requireType(DType expected) const;

    DType dtype_ = DType::Float32;
    Shape shape_{0};
    Bytes bytes_;
};

}  // namespace lowerdeck
