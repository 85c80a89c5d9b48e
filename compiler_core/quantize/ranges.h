#pragma once

#include <string>
#include <vector>

#include "compiler_core/quantize/parameters.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// The part of a distribution that quantization should cover, by the recipe's method. The
/// value's only user clamps it to `clampRange`.
Interval selectRange(const Histogram& histogram, const Recipe& recipe, IntegerFormat format,
                     Interval clampRange = {});

/// For each value of a simplified graph, its name in Recipe::clips; none for a constant. It is the
/// name of the input or exported node. Where that became several nodes, all but the last are
/// "name:1", "name:2" and so on; or "name#1" where a fusion has changed that count.
std::vector<std::string> tensorNames(const Graph& graph);

/// Recipe::clips by value. The name of any exported node that was fused into a value will do too.
/// Fails on a name that matches nothing.
Result<std::vector<std::optional<Interval>>> clipsOf(const Graph& graph, const Recipe& recipe);

}  // namespace lowerdeck
