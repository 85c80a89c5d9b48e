#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

template <typename Pool>
std::optional<Pair> subsampling(const Pool* pool) {
    const bool only = pool != nullptr && pool->kernel == Pair{1, 1} && pool->padding == Padding{} &&
                      !pool->clamp.bounded();
    return only ? std::optional(pool->stride) : std::nullopt;
}

}  // namespace

std::optional<ValueId> foldSubsampling(const Node& node, Rewriter& rewriter) {
    const std::optional<Pair> step = node.is<MaxPool2d>() ? subsampling(node.as<MaxPool2d>())
                                                          : subsampling(node.as<AvgPool2d>());
    if (!step) return {};
    const Node& layer = rewriter[node.input()];
    if (!layer.is<Conv2d>() || !rewriter.soleUse(node.input()) || !rewriter.mayFuse(layer, node)) {
        return {};
    }
    Conv2d strided = *layer.as<Conv2d>();
    strided.stride = {strided.stride[0] * (*step)[0], strided.stride[1] * (*step)[1]};
    return rewriter.emit(strided, layer.inputs, merged(layer.origins, node.origins));
}

}  // namespace lowerdeck
