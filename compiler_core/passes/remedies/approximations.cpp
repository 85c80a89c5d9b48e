// Rewrites that change what the model computes.

#include "compiler_core/passes/remedies/site.h"

namespace lowerdeck::remedy {

std::optional<ValueId> cheaperActivation(Site& site) {
    using enum Unary::Kind;
    const auto* op = site.node.as<Unary>();
    if (op == nullptr) return {};
    const ValueId x = site.input();
    switch (op->kind) {
        case Gelu:
        case GeluTanh: {  // Hendrycks and Gimpel's own approximation, within 0.021 everywhere
            const ValueId slope =
                site.emit(Tensor::of<float>(Shape(site.node.type.rank(), 1), {1.702F}));
            const Binary times{Binary::Kind::Mul};
            return site.emit(times, {x, site.emit(Unary{Sigmoid}, {site.emit(times, {x, slope})})});
        }
        case Silu: return site.emit(Unary{Hardswish}, {x});
        case Sigmoid: return site.emit(Unary{Hardsigmoid}, {x});
        case Tanh: return site.emit(Clamp{{-1, 1}}, {x});
        case Elu:
            if (op->alpha <= 0) return {};
            return site.emit(Clamp{{.low = static_cast<float>(-op->alpha)}}, {x});
        default: return {};
    }
}

std::optional<ValueId> cheaperResize(Site& site) {
    const auto* op = site.node.as<Resize>();
    if (op == nullptr || op->kind == Resize::Kind::Nearest) return {};
    return site.emit(Resize{Resize::Kind::Nearest, op->size}, {site.input()});
}

}  // namespace lowerdeck::remedy
