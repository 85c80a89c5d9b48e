#include "compiler_core/passes/passes.h"

namespace lowerdeck {

std::optional<ValueId> dropExpands(const Node& node, Rewriter& rewriter) {
    if (!node.is<Binary>()) return {};
    for (std::size_t side = 0; side < 2; ++side) {
        const Node& expand = rewriter[node.inputs[side]];
        if (!expand.is<Expand>() || !rewriter.mayFuse(node, expand)) continue;
        ValueIds inputs = node.inputs;
        inputs[side] = expand.inputs[0];
        const Result<Shape> shape =
            broadcast(rewriter[inputs[0]].type.shape, rewriter[inputs[1]].type.shape);
        if (shape && *shape == node.type.shape) return rewriter.emit(node.op, inputs, node.origins);
    }
    return {};
}

}  // namespace lowerdeck
