#pragma once

#include <cstdint>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// How later nodes amplify a rounding error in a node's result.
enum class Amplification : std::uint8_t {
    None,
    Exponent,  // a softmax or an exponential, where the absolute error matters
    Steep,     // a divisor, root or logarithm whose operand needs 16 bits
    Pole,      // one where a small value must not become zero
};

/// For each node. The search goes back through arithmetic, and ends at layers and at squares.
/// `ofSingular` has what each singular node does over its calibrated range; if it is empty, all are
/// poles.
std::vector<Amplification> errorAmplifications(const Graph& graph,
                                               std::span<const Amplification> ofSingular = {});

}  // namespace lowerdeck
