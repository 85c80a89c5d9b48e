#pragma once

#include "compiler_core/compress/cuts.h"
#include "compiler_core/compress/objective.h"

namespace lowerdeck {

/// Of a float graph's nodes, by the plan that was made of it. That is best taken after its vendor's
/// compiler.
PartCosts partCostsOf(const Graph& graph, const Plan& plan, const Target& target,
                      Objective objective);

}  // namespace lowerdeck
