// Rewrites that change what the model computes.

#include "compiler_core/passes/remedies/remedies.h"

namespace lowerdeck::remedy {

std::optional<ValueId> cheaperActivation(const Node& node, Rewriter& rewriter) {
    using enum Unary::Kind;
    const auto* op = node.as<Unary>();
    if (op == nullptr) return {};
    const ValueId x = node.input();
    switch (op->kind) {
        case Gelu:
        case GeluTanh: {  // Hendrycks and Gimpel's own approximation, within 0.021 everywhere
            const ValueId slope =
                rewriter.emit(Tensor::of<float>(Shape(node.type.rank(), 1), {1.702F}));
            const Binary times{Binary::Kind::Mul};
            return rewriter.emit(
                times, {x, rewriter.emit(Unary{Sigmoid}, {rewriter.emit(times, {x, slope})})});
        }
        case Silu: return rewriter.emit(Unary{Hardswish}, {x});
        case Sigmoid: return rewriter.emit(Unary{Hardsigmoid}, {x});
        case Tanh: return rewriter.emit(Clamp{{-1, 1}}, {x});
        case Elu:
            if (op->alpha <= 0) return {};
            return rewriter.emit(Clamp{{.low = static_cast<float>(-op->alpha)}}, {x});
        default: return {};
    }
}

std::optional<ValueId> cheaperResize(const Node& node, Rewriter& rewriter) {
    const auto* op = node.as<Resize>();
    if (op == nullptr || op->kind == Resize::Kind::Nearest) return {};
    return rewriter.emit(Resize{Resize::Kind::Nearest, op->size}, {node.input()});
}

}  // namespace lowerdeck::remedy
