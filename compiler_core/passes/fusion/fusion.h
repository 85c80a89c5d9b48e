#pragma once

#include <functional>

#include "compiler_core/passes/rewriter.h"

// Rewrites that help only where integers do the work. Each keeps the key of the value it yields.
namespace lowerdeck::fusion {

/// Whether these exported nodes, as one, are to run in integers on the first back end.
bool runsInIntegers(const Recipe& recipe, const Origins& origins);
/// Whether the recipe clips a tensor that making one node of `origins` would take away. The first
/// of them names the result.
bool clipsWithin(const Recipe& recipe, const Origins& origins);

/// A tensor over the root of its own mean square, however that is spelled, becomes a Normalize.
std::optional<ValueId> fuseNorm(const Node& node, Rewriter& rewriter);

/// Where a mask says "never" to a softmax, it says so with a number that 16 bits hold.
std::optional<ValueId> boundMask(const Node& node, Rewriter& rewriter);

/// Dividing by a constant tensor is multiplying by its reciprocals.
std::optional<ValueId> invertDivisor(const Node& node, Rewriter& rewriter);

/// A short cumulative sum is a linear layer with a triangle of ones.
std::optional<ValueId> sumByLayer(const Node& node, Rewriter& rewriter);

/// Asked about each function that was found, with the nodes that spell it, the last one first.
using WantsFunction = std::function<bool(const Function&, const Graph&, const ValueIds& nodes)>;

/// Each largest group of elementwise operators that reads one tensor and yields one becomes a
/// Function.
Graph fuseFunctions(Graph graph, const Recipe& recipe, ConstantCache& constants,
                    const WantsFunction& wants);

}  // namespace lowerdeck::fusion
