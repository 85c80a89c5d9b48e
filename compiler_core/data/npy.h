#pragma once

#include "compiler_core/base/formats/byte_source.h"
#include "compiler_core/base/formats/numpy_type.h"

namespace lowerdeck {

/// An array in NumPy's .npy format, read a row (an index of axis 0) at a time.
class NpyArray {
public:
    /// The rows of a Fortran-order array are spread over the whole file, so one pass collects as
    /// many as fit into `windowBytes`.
    static Result<NpyArray> open(ByteSourcePtr source, std::size_t windowBytes = 32 << 20);

    [[nodiscard]] std::size_t rows() const { return rows_; }
    Result<Tensor> row(std::size_t index);

private:
    NpyArray() = default;
    Result<Bytes> fortranRow(std::size_t index);

    ByteSourcePtr source_;
    std::uint64_t start_ = 0;
    NumpyType type_;
    bool fortranOrder_ = false;
    std::size_t rows_ = 0;
    Shape rowShape_;

    std::size_t windowBytes_ = 0;
    std::size_t windowStart_ = 0;
    std::size_t windowRows_ = 0;
    std::vector<std::byte> window_;
};

/// What comes before the elements of a row-major array. Its length does not depend on `rows`.
std::string npyHeader(DType dtype, std::size_t rows, const Shape& rowShape);

}  // namespace lowerdeck
