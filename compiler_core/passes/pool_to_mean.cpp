#include "compiler_core/passes/passes.h"

namespace lowerdeck {

std::optional<ValueId> poolToMean(const Node& node, Rewriter& rewriter) {
    const auto* pool = node.as<AvgPool2d>();
    if (pool == nullptr || pool->padding != Padding{}) return {};
    const Shape& image = rewriter[node.inputs[0]].type.shape;
    if (pool->kernel != Pair{image[2], image[3]}) return {};
    const ValueId mean =
        rewriter.emit(Reduce{Reduce::Kind::Mean, {2, 3}}, node.inputs, node.origins);
    return pool->clamp.bounded() ? rewriter.emit(Clamp{pool->clamp}, {mean}, node.origins) : mean;
}

}  // namespace lowerdeck
