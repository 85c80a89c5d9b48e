#pragma once

#include "compiler_core/import/builder/graph_builder.h"

namespace lowerdeck::importing {

/// What a file's integers stand for. It has one scale, or one for each index along `axis`.
struct Grid {
    std::vector<double> scales;
    Shape zeroPoints;  // as many, or one for all
    std::int64_t axis = 0;

    /// Refuses scales that are not positive, or do not fit the shape.
    void check(const Shape& shape) const;
};

/// Floats that are rounded as they would be in this type. They need one scale.
FakeQuantize roundingTo(DType dtype, const Grid& grid);
// With one scale these two cancel, and leave a FakeQuantize.
Value toIntegers(GraphBuilder& graph, Value value, DType dtype, const Grid& grid);
/// An 8-bit constant keeps its integers, as int8.
Value fromIntegers(GraphBuilder& graph, Value value, Grid grid);

/// As int8, from two values to a byte with the low half first.
Tensor unpackedNibbles(const Shape& shape, std::span<const std::byte> bytes, bool isSigned);
/// A file's bytes as a tensor, with 16-bit floats widened. Refuses too few or too many.
Tensor storedTensor(DType dtype, const Shape& shape, const Bytes& bytes);

// For a uint8 input or output: the same in steps that each have exact int8 results, so that an NPU
// can take them.
Value fromBytes(GraphBuilder& graph, Value bytes, const Grid& grid);
Value toBytes(GraphBuilder& graph, Value value, const Grid& grid);

}  // namespace lowerdeck::importing
