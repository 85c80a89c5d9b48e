#pragma once

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Checks the order of nodes, every type against its operator, and the signature.
Result<void> verify(const Graph& graph);

}  // namespace lowerdeck
