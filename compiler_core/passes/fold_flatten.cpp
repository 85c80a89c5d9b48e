#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

/// Whether the value comes from an operator that delegates run channels-last.
bool isFeatureMap(ValueId id, const Rewriter& rewriter) {
    while (rewriter[id].is<Binary, Unary, Clamp, Slice, Pad, Concat>()) {
        const ValueIds& inputs = rewriter[id].inputs;
        id = rewriter[inputs.front()].is<Constant>() ? inputs.back() : inputs.front();
    }
    return rewriter[id].is<Conv2d, ConvTranspose2d, MaxPool2d, AvgPool2d, Resize>();
}

}  // namespace

std::optional<ValueId> foldFlatten(const Node& node, Rewriter& rewriter) {
    if (!node.is<Linear>() || !rewriter[node.inputs[0]].is<Reshape>()) return {};
    const Node flatten = rewriter[node.inputs[0]];
    const Shape image = rewriter[flatten.inputs[0]].type.shape;
    const Tensor* weights = rewriter.floatConstant(node.inputs[1]);
    const Shape channelsLast{0, 2, 3, 1};
    if (weights == nullptr || image.size() != 4 || movesNothing(image, channelsLast) ||
        weights->shape()[1] != image[1] * image[2] * image[3] ||
        !rewriter.soleUse(node.inputs[0]) || !isFeatureMap(flatten.inputs[0], rewriter)) {
        return {};
    }
    const Shape matrix = weights->shape();
    const Tensor filters = weights->reshaped({matrix[0], image[1], image[2], image[3]});
    const ValueId permuted =
        rewriter.emit(rewriter.constants().permuted(filters, channelsLast).reshaped(matrix));
    const ValueId pixels = rewriter.emit(Permute{channelsLast}, flatten.inputs, flatten.origins);
    const ValueId rows = rewriter.emit(flatten.op, {pixels}, flatten.origins);
    return rewriter.emit(node.op, {rows, permuted, node.inputs[2]}, node.origins);
}

}  // namespace lowerdeck
