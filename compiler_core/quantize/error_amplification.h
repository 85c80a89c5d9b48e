#pragma once

#include <cstdint>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// How later nodes amplify a rounding error in a node's result.
enum class Amplification : std::uint8_t {
    None,
    Exponent,  // a softmax or an exponential, where the absolute error matters
    Pole,      // a divisor, root or logarithm, where a small value must not become zero
};

/// For each node. The search goes back through arithmetic, and ends at layers and at squares.
std::vector<Amplification> errorAmplifications(const Graph& graph);

}  // namespace lowerdeck
