#include "compiler_core/passes/passes.h"

namespace lowerdeck {

std::optional<ValueId> dropExpands(const Node& node, Rewriter& rewriter) {
    if (!node.is<Binary>()) return {};
    for (const std::size_t side : {operands::lhs, operands::rhs}) {
        const Node& expand = rewriter[node.inputs[side]];
        if (!expand.is<Expand>() || !rewriter.mayFuse(node, expand)) continue;
        ValueIds inputs = node.inputs;
        inputs[side] = expand.input();
        const Result<Shape> shape = broadcast(rewriter.shapeOf(inputs[operands::lhs]),
                                              rewriter.shapeOf(inputs[operands::rhs]));
        if (shape && *shape == node.type.shape) return rewriter.emit(node.op, inputs);
    }
    return {};
}

}  // namespace lowerdeck
