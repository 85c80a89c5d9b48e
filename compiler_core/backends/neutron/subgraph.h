#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler_core/backends/neutron/fragment.h"

namespace lowerdeck::neutron {

/// A partition as TFLite operators. Some of its values may be unused.
struct Subgraph {
    std::vector<Value> values;
    std::vector<Operator> operators;  // in the order that they run
    Operands inputs;                  // in the partition's order
    Operands outputs;
};

/// Joins the nodes' fragments, and merges reshapes and transposes where they meet.
Subgraph joinFragments(const Graph& graph, const Partition& partition,
                       std::span<const Lowered> lowered);

/// The .tflite file. Its first piece is a whole FlatBuffer but for the large constants, which
/// follow as pieces of their own. Names depend on the partition alone, and no two are equal.
std::vector<Bytes> writeTflite(const Graph& graph, const Subgraph& subgraph);

}  // namespace lowerdeck::neutron
