#pragma once

#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// A tensor for each input or output of a graph.
using Tensors = std::vector<Tensor>;

/// The values that are computed before `cut` and read from there on. Inputs count as computed
/// before everything.
ValueIds liveAt(const Graph& graph, ValueId cut);

/// The nodes from `begin` up to `end`, as a graph from `liveAt(begin)` to `liveAt(end)`.
Graph between(const Graph& graph, ValueId begin, ValueId end);

/// Fails for a graph whose answers depend on earlier calls.
Result<void> requireStateless(const Graph& graph);

/// A layer that runs on integers, and whose weights the model has in float.
struct LayerPair {
    ValueId reference;  // in the simplified graph
    ValueId planned;    // in the plan's
};

/// In the order that they run. Of layers that compute the same value, only the first.
std::vector<LayerPair> quantizedLayers(const Graph& reference, const Graph& planned);

}  // namespace lowerdeck
