#pragma once

#include <cstdint>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// What a node's result goes into, where that magnifies a rounding error.
enum class Sensitivity : std::uint8_t {
    None,
    Exponent,  // a softmax or an exponential, where the size of a step matters, not its share
    Pole,      // a divisor, root or logarithm, where a small value must not become zero
};

/// For each node. The search goes back through arithmetic, and ends at layers and at squares.
std::vector<Sensitivity> sensitivities(const Graph& graph);

}  // namespace lowerdeck
