#pragma once

#include "compiler_core/execute/interpreter.h"

namespace lowerdeck {

/// Which of a layer's tensors are rounded.
enum class Rounded : std::uint8_t { Everything, Weights, Activations };

/// One node of a float graph, with the types and constants that it has in a plan.
struct RoundedNode {
    ValueId id = 0;
    ValueIds inputs;  // of the float graph
    Interpreter interpreter;

    /// The rounding that happens inside the node, dynamic or in fp16, counts among its weights'.
    static Result<RoundedNode> create(const Graph& floats, ValueId id, const Graph& planned,
                                      ValueId plannedId, Rounded rounded, bool inHalf = false);

    /// Computes the node in a call that has not yet reached it, and rounds.
    Result<void> applyTo(Interpreter::Call& call) const;
};

}  // namespace lowerdeck
