#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

bool keepsAxes(const Node& node) {
    return node.has(OpTrait::Elementwise | OpTrait::Movement) &&
           !node.has(OpTrait::Rearrangement) && !node.is<Expand>();
}

/// Whether the value comes from an operator that delegates run channels-last.
bool isFeatureMap(ValueId id, const Rewriter& rewriter) {
    while (keepsAxes(rewriter[id])) {
        const ValueIds& inputs = rewriter[id].inputs;
        id = rewriter[inputs.front()].is<Constant>() ? inputs.back() : inputs.front();
    }
    return rewriter[id].has(OpTrait::Window);
}

}  // namespace

std::optional<ValueId> foldFlatten(const Node& node, Rewriter& rewriter) {
    if (!node.is<Linear>() || !rewriter[node.input()].is<Reshape>()) return {};
    const Node flatten = rewriter[node.input()];
    const Shape image = rewriter[flatten.input()].type.shape;
    const Tensor* weights = rewriter.floatConstant(node.weights());
    const Shape channelsLast{0, 2, 3, 1};
    if (weights == nullptr || image.size() != 4 || movesNothing(image, channelsLast) ||
        weights->shape()[1] != image[1] * image[2] * image[3] || !rewriter.soleUse(node.input()) ||
        !isFeatureMap(flatten.input(), rewriter)) {
        return {};
    }
    const Shape matrix = weights->shape();
    const Tensor filters = weights->reshaped({matrix[0], image[1], image[2], image[3]});
    const ValueId permuted =
        rewriter.emit(rewriter.constants().permuted(filters, channelsLast).reshaped(matrix));
    const ValueId pixels = rewriter.emit(Permute{channelsLast}, flatten.inputs, flatten.origins);
    const ValueId rows = rewriter.emit(flatten.op, {pixels}, flatten.origins);
    return rewriter.emit(node.op, {rows, permuted, node.bias()});
}

}  // namespace lowerdeck
