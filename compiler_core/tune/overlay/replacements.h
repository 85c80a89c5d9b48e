#pragma once

#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// The graph with these layers' weights, and with the channels that they leave in between. All that
/// follows such a layer gets a new key. None if they do not fit the graph.
std::optional<Graph> withReplacements(const Graph& graph, const Replacements& replacements);

}  // namespace lowerdeck
