#include "compiler_core/base/formats/numpy_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace lowerdeck {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Code {
    std::string_view code;
    DType dtype;
    bool widened = false;
};

constexpr std::array codes{
    Code{"f4", DType::Float32}, Code{"f8", DType::Float64},     Code{"f2", DType::Float16},
    Code{"i1", DType::Int8},    Code{"i2", DType::Int16},       Code{"i4", DType::Int32},
    Code{"i8", DType::Int64},   Code{"u1", DType::UInt8},       Code{"u2", DType::UInt16},
    Code{"b1", DType::Bool},    Code{"u4", DType::Int64, true}, Code{"u8", DType::Int64, true},
};

Error notRealNumbers(std::string_view code) {
    if (code.starts_with('O')) {
        return fail("it holds pickled Python objects; save numbers in arrays of one shape");
    }
    if (code.starts_with('U') || code.starts_with('S')) return fail("it holds text, not numbers");
    if (code.starts_with('c')) return fail("it holds complex numbers, which no input takes");
    return fail("it holds NumPy's type '{}'; save it as float32 or as integers", code);
}

Bytes byteSwapped(const Bytes& stored, std::size_t width) {
    std::vector<std::byte> swapped(stored.span().begin(), stored.span().end());
    for (std::size_t i = 0; i < swapped.size(); i += width) {
        std::ranges::reverse(std::span(swapped).subspan(i, width));
    }
    return Bytes::own(std::move(swapped));
}

Result<Bytes> widenedToInt64(const Bytes& stored, std::size_t width) {
    std::vector<std::int64_t> wide(stored.size() / width);
    for (std::size_t i = 0; i < wide.size(); ++i) {
        std::memcpy(&wide[i], stored.data() + i * width, width);
        if (wide[i] < 0) {
            return fail("it holds {}, which is too large", static_cast<std::uint64_t>(wide[i]));
        }
    }
    return Bytes::own(std::move(wide));
}

}  // namespace

Result<NumpyType> NumpyType::parse(std::string_view description) {
    std::string_view code = description;
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    const auto* found = std::ranges::find(codes, code, &Code::code);
    if (found == codes.end()) return notRealNumbers(code);
    return NumpyType{.dtype = found->dtype,
                     .width = static_cast<std::size_t>(code[1] - '0'),
                     .bigEndian = description.starts_with('>'),
                     .widened = found->widened};
}

Result<Tensor> NumpyType::decode(const Bytes& stored, const Shape& shape, bool fortranOrder) const {
    Bytes bytes = bigEndian ? byteSwapped(stored, width) : stored;
    if (widened) bytes = LD_TRY(widenedToInt64(bytes, width));
    Tensor elements(dtype, shape, std::move(bytes));
    if (!fortranOrder) return elements;
    Shape strides = contiguousStrides({shape.rbegin(), shape.rend()});
    std::ranges::reverse(strides);
    return elements.gathered(shape, strides, 0);
}

std::string numpyDescription(DType dtype) {
    const auto* found = std::ranges::find(codes, dtype, &Code::dtype);
    if (found == codes.end()) throw std::logic_error(fail("NumPy has no {}", dtype).message());
    return fmt::format("{}{}", sizeOf(dtype) == 1 ? '|' : '<', found->code);
}

}  // namespace lowerdeck
