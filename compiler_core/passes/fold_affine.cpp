#include <algorithm>
#include <cmath>

#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

using Kind = Binary::Kind;

float apply(Kind kind, float left, float right) {
    switch (kind) {
        case Kind::Add: return left + right;
        case Kind::Sub: return left - right;
        case Kind::Mul: return left * right;
        default: return left / right;
    }
}

/// Combines each slice along dimension 0 with its channel's operand, or with the only one.
Tensor combined(Kind kind, const Tensor& tensor, const Tensor& operands, ConstantCache& cache) {
    return cache.derive(hashOf("affine", kind, tensor, operands.bytes()), [&] {
        const std::span<const float> from = tensor.elements<float>();
        const std::span<const float> by = operands.elements<float>();
        std::vector<float> result(from.begin(), from.end());
        const std::size_t run = from.size() / by.size();
        for (std::size_t channel = 0; channel < by.size(); ++channel) {
            for (float& value : std::span(result).subspan(channel * run, run)) {
                value = apply(kind, value, by[channel]);
            }
        }
        return Tensor::of(tensor.shape(), std::move(result));
    });
}

bool isChannelwise(const Tensor& operand, Kind kind, const Node& layer) {
    const std::int64_t channels = operand.shape()[layer.channelAxis()];
    return channels > 0 && channels == elementCount(operand.shape()) &&
           std::ranges::all_of(operand.elements<float>(), [&](float value) {
               return std::isfinite(value) && (kind != Kind::Div || value != 0);
           });
}

}  // namespace

std::optional<ValueId> foldAffine(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Binary>();
    if (op == nullptr) return {};
    const bool scales = op->kind == Kind::Mul || op->kind == Kind::Div;
    if (!scales && op->kind != Kind::Add && op->kind != Kind::Sub) return {};
    const bool commutes = op->kind == Kind::Add || op->kind == Kind::Mul;
    const std::size_t side = commutes && rewriter[node.lhs()].is<Constant>() ? 1 : 0;
    if (!rewriter[node.inputs[side]].hasWeights() || !rewriter.soleUse(node.inputs[side]))
        return {};

    Node layer = rewriter[node.inputs[side]];
    const Tensor* operand = rewriter.floatConstant(node.inputs[1 - side]);
    const Tensor* weights = rewriter.floatConstant(layer.weights());
    const Tensor* bias = rewriter.floatConstant(layer.bias());
    if (operand == nullptr || bias == nullptr || (scales && weights == nullptr) ||
        clampOf(layer.op)->bounded() || layer.type.shape != node.type.shape ||
        !isChannelwise(*operand, op->kind, layer) || !rewriter.mayFuse(layer, node)) {
        return {};
    }
    Tensor newBias = combined(op->kind, *bias, *operand, rewriter.constants());
    if (scales) {
        layer.inputs[operands::weights] =
            rewriter.emit(combined(op->kind, *weights, *operand, rewriter.constants()));
    }
    layer.inputs[operands::bias] = rewriter.emit(std::move(newBias));
    *clampOf(layer.op) = op->clamp;
    return rewriter.emit(layer.op, layer.inputs, merged(layer.origins, node.origins));
}

}  // namespace lowerdeck
