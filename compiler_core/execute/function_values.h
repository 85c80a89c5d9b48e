#pragma once

#include <span>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// The operand of an elementwise node whose other operands are itself or single numbers.
std::optional<std::size_t> soleVariable(const Graph& graph, const Node& node);

/// What such a node makes of these values of that operand, as LibTorch computes it.
Result<std::vector<float>> valuesAt(const Graph& graph, const Node& node,
                                    std::vector<float> points);

}  // namespace lowerdeck
