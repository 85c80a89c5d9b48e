#pragma once

#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {

/// Merges reshapes and transposes where they meet, and drops those that are then unused.
void mergeMovements(Subgraph<Dialect>& subgraph);

/// The .tflite file. Its first piece is a whole FlatBuffer but for the large constants, which
/// follow as pieces of their own. Names depend on the partition alone, and no two are equal.
std::vector<Bytes> writeTflite(const Graph& graph, const Subgraph<Dialect>& subgraph);

}  // namespace lowerdeck::neutron
