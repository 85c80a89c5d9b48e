#pragma once

#include <span>
#include <vector>

#include "compiler_core/backends/api/target.h"

namespace lowerdeck {

/// Cuts the graph into runs of nodes on one back end, the CPU's included, in an order in which they
/// can execute. A run takes only nodes whose inputs are ready, so no cycle can arise.
std::vector<Partition> partition(const Graph& graph, std::span<const Placement> placements,
                                 const Target& target);

}  // namespace lowerdeck
