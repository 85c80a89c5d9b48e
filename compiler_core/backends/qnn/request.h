#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::qnn {

/// Joins a partition's fragments into the call whose `source` is the worker's request: the length
/// of a JSON text as 8 bytes, that text, and then the constants. resources/python/qnn_worker.py
/// gives the fields. The call's `operators` are the request's, in order.
Instruction writeRequest(const Graph& graph, const Partition& partition,
                         std::span<const Lowered> lowered);

}  // namespace lowerdeck::qnn
