#pragma once

#include "compiler_core/ir/graph.h"

// A bounded mask is the second operand of an addition in front of a softmax.
namespace lowerdeck::masks {

/// A masked score comes out as exactly this, so a row that is masked throughout stays uniform.
inline constexpr float lowestScore = -512;
inline constexpr float never = 2 * lowestScore;

inline bool addsMask(const Node& node) {
    const auto* op = node.as<Binary>();
    return op != nullptr && op->kind == Binary::Kind::Add && op->clamp.low == lowestScore;
}

}  // namespace lowerdeck::masks
