#pragma once

#include "compiler_core/backends/api/target.h"
#include "compiler_core/quantize/statistics.h"

namespace lowerdeck {

/// The simplified graph with the target's Fusions.
Result<Graph> fuseFor(const Target& target, Graph graph, const Recipe& recipe,
                      ConstantCache& constants);

/// The statistics as if calibration had seen every mask closed somewhere, since later samples may
/// be shorter. None if the graph has no bounded mask.
std::optional<Statistics> withClosedMasks(const Graph& graph, const Statistics& statistics);

}  // namespace lowerdeck
