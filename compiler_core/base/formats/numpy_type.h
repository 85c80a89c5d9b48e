#pragma once

#include <string>
#include <string_view>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// An element type as NumPy stores it.
struct NumpyType {
    DType dtype = DType::Float32;  // once read: uint32 and uint64 become int64
    std::size_t width = 4;         // in the file
    bool bigEndian = false;
    bool widened = false;

    /// From a description such as "<f4". Fails for what is not a real number.
    static Result<NumpyType> parse(std::string_view description);

    /// `stored` holds exactly the elements of `shape`.
    [[nodiscard]] Result<Tensor> decode(const Bytes& stored, const Shape& shape,
                                        bool fortranOrder) const;
};

/// "<f4" and so on. NumPy has no bfloat16.
std::string numpyDescription(DType dtype);

}  // namespace lowerdeck
