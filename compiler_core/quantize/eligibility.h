#pragma once

#include <optional>
#include <vector>

#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/scheme.h"
#include "compiler_core/quantize/error_amplification.h"
#include "compiler_core/quantize/statistics.h"

namespace lowerdeck {

/// The range that calibration saw for a value, or a constant's own. It is unbounded if some value
/// was not finite. Fails with ErrorKind::MissingStatistics.
Result<Interval> observedRange(const Graph& graph, ValueId id, const Statistics& statistics);

/// Whether 8-bit integers over this range can still tell ordinary values apart.
bool isQuantizable(Interval range);

/// Why the node cannot run on such integers on any back end, if it cannot.
Result<std::optional<Error>> obstacleToQuantizing(const Graph& graph, ValueId id,
                                                  Amplification amplification,
                                                  const Statistics& statistics, DType activations);

/// What is left of a scheme for a node that cannot run on stored integers under it: dynamic int8 or
/// int8 weights for a layer or an embedding, and otherwise float. None if it can.
std::optional<QuantScheme> schemeWithoutRanges(const Graph& graph, const Node& node,
                                               QuantScheme wanted);

/// The int8 parameters of a FakeQuantize whose range has exactly 256 values.
std::optional<Quantization> int8Quantization(const Node& node);

/// The nodes that the model itself quantized: it fixes the parameters of their inputs and result.
std::vector<bool> quantizedByModel(const Graph& graph);

}  // namespace lowerdeck
