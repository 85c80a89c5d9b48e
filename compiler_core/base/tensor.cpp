#include "compiler_core/base/tensor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "compiler_core/base/result.h"

namespace lowerdeck {
namespace {

struct DTypeFacts {
    DType dtype;
    std::string_view name;
    std::size_t size;
    bool floating;
};

constexpr std::array dtypeTable{
    DTypeFacts{DType::Float32, "float32", 4, true},
    DTypeFacts{DType::Int8, "int8", 1, false},
    DTypeFacts{DType::Int32, "int32", 4, false},
    DTypeFacts{DType::Int64, "int64", 8, false},
    DTypeFacts{DType::UInt8, "uint8", 1, false},
    DTypeFacts{DType::Bool, "bool", 1, false},
    DTypeFacts{DType::Int16, "int16", 2, false},
    DTypeFacts{DType::UInt16, "uint16", 2, false},
    DTypeFacts{DType::Float16, "float16", 2, true},
    DTypeFacts{DType::Float64, "float64", 8, true},
    DTypeFacts{DType::BFloat16, "bfloat16", 2, true},
};

const DTypeFacts& factsOf(DType dtype) {
    return *std::ranges::find(dtypeTable, dtype, &DTypeFacts::dtype);
}

/// A 16-bit float with `MantissaBits` stored bits: IEEE half for 10, bfloat16 for 7.
template <int MantissaBits>
struct ShortFloat {
    static constexpr int bias = (1 << (14 - MantissaBits)) - 1;
    static constexpr int implicitOne = 1 << MantissaBits;
    static constexpr int infinity = 0x7fff & ~(implicitOne - 1);
    std::uint16_t bits;

    static ShortFloat nearest(double value) {
        const int sign = std::signbit(value) ? 0x8000 : 0;
        if (std::isnan(value)) return {0x7fff};
        if (std::isinf(value)) return {static_cast<std::uint16_t>(sign | infinity)};
        const int exponent = std::max(value == 0 ? -bias : std::ilogb(value), 1 - bias);
        const double mantissa =
            std::nearbyint(std::ldexp(std::abs(value), MantissaBits - exponent));
        const int magnitude = ((exponent + bias - 1) << MantissaBits) + static_cast<int>(mantissa);
        return {static_cast<std::uint16_t>(sign | std::min(magnitude, infinity))};
    }

    [[nodiscard]] double value() const {
        const int magnitude = bits & 0x7fff;
        const double sign = magnitude == bits ? 1 : -1;
        if (magnitude > infinity) return std::numeric_limits<double>::quiet_NaN();
        if (magnitude == infinity) return sign * std::numeric_limits<double>::infinity();
        const int exponent = std::max(magnitude >> MantissaBits, 1);
        const int mantissa = magnitude - ((exponent - 1) << MantissaBits);
        return sign * std::ldexp(mantissa, exponent - bias - MantissaBits);
    }
};

/// A bool as stored: any byte but 0 is true.
struct StoredBool {
    std::uint8_t bits;

    static StoredBool nearest(double value) { return {static_cast<std::uint8_t>(value != 0)}; }
    [[nodiscard]] double value() const { return bits != 0 ? 1 : 0; }
};

template <typename Visitor>
auto visitElementType(DType dtype, Visitor visit) {
    switch (dtype) {
        case DType::UInt8: return visit(std::uint8_t{});
        case DType::Int8: return visit(std::int8_t{});
        case DType::Int16: return visit(std::int16_t{});
        case DType::UInt16: return visit(std::uint16_t{});
        case DType::Int32: return visit(std::int32_t{});
        case DType::Int64: return visit(std::int64_t{});
        case DType::Float16: return visit(ShortFloat<10>{});
        case DType::BFloat16: return visit(ShortFloat<7>{});
        case DType::Float64: return visit(double{});
        case DType::Bool: return visit(StoredBool{});
        case DType::Float32: break;
    }
    return visit(float{});
}

template <typename To, typename From>
To convertElement(From from) {
    if constexpr (std::is_class_v<From>) {
        return convertElement<To>(from.value());
    } else if constexpr (std::is_class_v<To>) {
        return To::nearest(static_cast<double>(from));
    } else if constexpr (std::is_floating_point_v<To>) {
        return static_cast<To>(from);
    } else {
        using Limits = std::numeric_limits<To>;
        const auto wide = static_cast<double>(from);
        if (std::isnan(wide)) return 0;
        if (wide <= static_cast<double>(Limits::min())) return Limits::min();
        if (wide >= static_cast<double>(Limits::max())) return Limits::max();
        return static_cast<To>(from);
    }
}

template <typename Element>
Element* gather(Element* to, const Element* from, std::span<const std::int64_t> shape,
                const std::int64_t* strides) {
    if (shape.size() == 1) {
        for (std::int64_t i = 0; i < shape[0]; ++i) to[i] = from[i * strides[0]];
        return to + shape[0];
    }
    for (std::int64_t i = 0; i < shape[0]; ++i) {
        to = gather(to, from + i * strides[0], shape.subspan(1), strides + 1);
    }
    return to;
}

}  // namespace

std::string_view toString(DType dtype) {
    return factsOf(dtype).name;
}

std::optional<DType> dtypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(dtypeTable, name, &DTypeFacts::name);
    return found == dtypeTable.end() ? std::nullopt : std::optional(found->dtype);
}

std::optional<DType> dtypeNumbered(int atenScalarType) {
    for (const DTypeFacts& facts : dtypeTable) {
        if (static_cast<int>(facts.dtype) == atenScalarType) return facts.dtype;
    }
    return std::nullopt;
}

std::size_t sizeOf(DType dtype) {
    return factsOf(dtype).size;
}

bool isFloating(DType dtype) {
    return factsOf(dtype).floating;
}

std::int64_t elementCount(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies{});
}

std::optional<std::size_t> checkedByteSize(DType dtype, const Shape& shape) {
    // Empty dimensions count as 1 here, so that no partial product can overflow either.
    auto bound = static_cast<std::int64_t>(sizeOf(dtype));
    for (const std::int64_t extent : shape) {
        if (extent < 0) return std::nullopt;
        if (extent > 0 && __builtin_mul_overflow(bound, extent, &bound)) return std::nullopt;
    }
    return elementCount(shape) * sizeOf(dtype);
}

Shape contiguousStrides(const Shape& shape) {
    Shape strides(shape.size(), 1);
    for (std::size_t i = shape.size(); i-- > 1;) strides[i - 1] = strides[i] * shape[i];
    return strides;
}

std::optional<std::int64_t> checkedReach(const Shape& shape, const Shape& strides) {
    std::int64_t count = 1;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        std::int64_t step = 0;
        if (strides[i] < 0 || __builtin_mul_overflow(shape[i] - 1, strides[i], &step) ||
            __builtin_add_overflow(count, step, &count)) {
            return std::nullopt;
        }
    }
    return count;
}

Shape permute(const Shape& items, const Shape& order) {
    Shape result(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) result[i] = items[order[i]];
    return result;
}

Shape inversePermutation(const Shape& order) {
    Shape inverse(order.size());
    for (std::int64_t i = 0; i < std::ssize(order); ++i) inverse[order[i]] = i;
    return inverse;
}

Tensor::Tensor(DType dtype, Shape shape, Bytes bytes)
    : dtype_(dtype), shape_(std::move(shape)), bytes_(std::move(bytes)) {
    if (checkedByteSize(dtype_, shape_) != bytes_.size()) {
        throw std::logic_error(
            fail("{} bytes are not a {} tensor of shape {}", bytes_.size(), dtype_, shape_)
                .message());
    }
}

Tensor Tensor::zeros(DType dtype, Shape shape) {
    Bytes bytes = Bytes::zeros(elementCount(shape) * sizeOf(dtype));
    return {dtype, std::move(shape), std::move(bytes)};
}

void Tensor::requireType(DType expected) const {
    if (dtype_ == expected) return;
    throw std::logic_error(fail("a {} tensor was read as {}", dtype_, expected).message());
}

Tensor Tensor::permuted(const Shape& order) const {
    return gathered(permute(shape_, order), permute(contiguousStrides(shape_), order), 0);
}

Tensor Tensor::gathered(Shape shape, const Shape& strides, std::size_t offset) const {
    const std::int64_t count = elementCount(shape);
    if (count == 0) return zeros(dtype_, std::move(shape));

    Shape extents;
    Shape steps;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        if (shape[i] == 1) continue;
        extents.push_back(shape[i]);
        steps.push_back(strides[i]);
    }
    const std::size_t width = sizeOf(dtype_);
    if (steps == contiguousStrides(extents)) {
        return {dtype_, std::move(shape), bytes_.slice(offset * width, count * width)};
    }
    return visitElementType(dtype_, [&]<typename Element>(Element) {
        std::vector<Element> result(count);
        gather(result.data(), reinterpret_cast<const Element*>(bytes_.data()) + offset, extents,
               steps.data());
        return Tensor(dtype_, std::move(shape), Bytes::own(std::move(result)));
    });
}

Tensor Tensor::cast(DType dtype) const {
    if (dtype == dtype_) return *this;
    return visitElementType(dtype_, [&]<typename From>(From) {
        return visitElementType(dtype, [&]<typename To>(To) {
            const auto* from = reinterpret_cast<const From*>(bytes_.data());
            std::vector<To> result(size());
            for (std::size_t i = 0; i < result.size(); ++i) result[i] = convertElement<To>(from[i]);
            return Tensor(dtype, shape_, Bytes::own(std::move(result)));
        });
    });
}

}  // namespace lowerdeck
