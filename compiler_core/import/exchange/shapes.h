#pragma once

#include "compiler_core/import/builder/graph_builder.h"

// Operators on shapes and indices that TFLite and ONNX define alike.

namespace lowerdeck::importing {

/// These two refuse a value that depends on the data.
Shape constantIntegers(const GraphBuilder& graph, Value value);
std::vector<double> constantReals(const GraphBuilder& graph, Value value);
Value integerList(GraphBuilder& graph, const Shape& numbers);

/// One size may be -1.
Value reshapedTo(GraphBuilder& graph, Value value, const Shape& shape);
/// Drops these dimensions of size 1, or with none, all.
Value squeezed(GraphBuilder& graph, Value value, const Shape& dims);
/// As Python's `begin:end:step`.
Value stepped(GraphBuilder& graph, Value value, std::int64_t dim, std::int64_t begin,
              std::int64_t end, std::int64_t step);
Value selected(GraphBuilder& graph, Value value, std::int64_t dim, const Shape& places);
/// As int64 that are not negative, since the CPU's kernels take no others.
Value fromTheFront(GraphBuilder& graph, Value indices, std::int64_t size);
/// The indices' dimensions take the place of `dim`. Negative ones count from the end.
Value gathered(GraphBuilder& graph, Value value, std::int64_t dim, Value indices);
/// The last dimension of `indices` holds places in the first dimensions.
Value gatheredByTuples(GraphBuilder& graph, Value value, Value indices);
OptionalOperands tupleIndices(GraphBuilder& graph, Value indices);
Values splitInto(GraphBuilder& graph, Value value, std::int64_t dim, const Shape& sizes);

enum class Edge : std::uint8_t { Reflect, Mirror, Repeat, Wrap };  // Mirror repeats the edge once
Value paddedFrom(GraphBuilder& graph, Value value, const Shape& before, const Shape& after,
                 Edge edge);

/// On NCHW, with the place in the block as the outer part of the channel, unlike PyTorch's.
Value depthToSpace(GraphBuilder& graph, Value value, std::int64_t block);
Value spaceToDepth(GraphBuilder& graph, Value value, std::int64_t block);

/// By "aten::sum.dim_IntList" or the like, or by "aten::prod.dim_int". The dimensions stay.
Value reducedBy(GraphBuilder& graph, const std::string& op, Value value, const Shape& dims);
Value runningSum(GraphBuilder& graph, Value value, std::int64_t dim, bool exclusive, bool reverse);

}  // namespace lowerdeck::importing
