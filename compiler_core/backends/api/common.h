#pragma once

#include <string>

#include "compiler_core/backends/api/backend.h"

// What several back ends work out alike.

namespace lowerdeck {

/// The node itself, or for an extra result the call that yields it.
const Node& callOf(const Graph& graph, ValueId id);

/// The node's name in letters, digits and underscores. Vendors' reports do not quote names, and
/// their tools derive others by appending punctuation.
std::string plainName(const Graph& graph, ValueId id);

/// Every grid holds zero. Another value needs the padded tensor's own range on both sides.
RangeRule rangeOfPad(const Pad& pad);

/// Contiguous, unless both sides lie alike in either order.
Layout layoutOfReshape(const Graph& graph, const Node& reshape);

/// The transpose that does a logical permutation of the node's input, between whatever orders the
/// input and the result have in memory.
Shape storedPermutation(const LoweringContext& context, const Shape& order);

}  // namespace lowerdeck
