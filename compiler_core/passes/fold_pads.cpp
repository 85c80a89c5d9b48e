#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

Padding widened(const Padding& padding, const Pad& pad) {
    return {padding[0] + pad.before[2], padding[1] + pad.before[3], padding[2] + pad.after[2],
            padding[3] + pad.after[3]};
}

/// A window's own padding covers only height and width.
bool padsBatchOrChannels(const Pad& pad) {
    return pad.before[0] + pad.before[1] + pad.after[0] + pad.after[1] != 0;
}

/// A pool's own padding is right only while every window holds a real element.
bool alwaysReachesImage(const MaxPool2d& pool) {
    for (std::size_t side = 0; side < pool.padding.size(); ++side) {
        if (pool.padding[side] >= pool.kernel[side % 2]) return false;
    }
    return pool.dilation == Pair{1, 1};
}

}  // namespace

std::optional<ValueId> foldPads(const Node& node, Rewriter& rewriter) {
    if (!node.has(OpTrait::Window)) return {};
    const Node& padded = rewriter[node.input()];
    const auto* pad = padded.as<Pad>();
    if (pad == nullptr || padsBatchOrChannels(*pad) || !rewriter.mayFuse(node, padded)) {
        return {};
    }
    Op op = node.op;
    if (auto* convolution = std::get_if<Conv2d>(&op)) {
        if (pad->value != 0) return {};
        convolution->padding = widened(convolution->padding, *pad);
    } else if (auto* pool = std::get_if<MaxPool2d>(&op)) {
        // Only minus infinity is ignored by a maximum, as the pool's own padding is.
        pool->padding = widened(pool->padding, *pad);
        if (pad->value != -std::numeric_limits<double>::infinity() || !alwaysReachesImage(*pool))
            return {};
    } else {
        return {};
    }
    ValueIds inputs = node.inputs;
    inputs[operands::input] = padded.input();
    return rewriter.emit(op, inputs, merged(node.origins, padded.origins));
}

}  // namespace lowerdeck
