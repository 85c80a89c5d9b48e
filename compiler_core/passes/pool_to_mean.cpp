#include "compiler_core/passes/passes.h"

namespace lowerdeck {

std::optional<ValueId> poolToMean(const Node& node, Rewriter& rewriter) {
    const auto* pool = node.as<AvgPool2d>();
    if (pool == nullptr || pool->padding != Padding{}) return {};
    const Shape& image = rewriter[node.input()].type.shape;
    if (pool->kernel != Pair{image[2], image[3]}) return {};
    const ValueId mean = rewriter.emit(Reduce{Reduce::Kind::Mean, {2, 3}}, node.inputs);
    return pool->clamp.bounded() ? rewriter.emit(Clamp{pool->clamp}, {mean}) : mean;
}

}  // namespace lowerdeck
