#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

std::optional<Op> composed(const Node& inner, const Node& outer) {
    if (inner.is<Reshape>() && outer.is<Reshape>()) return outer.op;
    if (inner.is<Permute>() && outer.is<Permute>()) {
        return Permute{permute(inner.as<Permute>()->order, outer.as<Permute>()->order)};
    }
    if (inner.is<Slice>() && outer.is<Slice>()) {
        Slice both = *outer.as<Slice>();
        for (std::size_t dim = 0; dim < both.begin.size(); ++dim) {
            both.begin[dim] += inner.as<Slice>()->begin[dim];
        }
        return both;
    }
    return {};
}

}  // namespace

std::optional<ValueId> mergeMovements(const Node& node, Rewriter& rewriter) {
    if (!node.has(OpTrait::View)) return {};
    const Node& inner = rewriter[node.input()];
    if (const auto* op = node.as<Permute>();
        op != nullptr && movesNothing(inner.type.shape, op->order)) {
        return rewriter.emit(Reshape{node.type.shape}, node.inputs);
    }
    std::optional<Op> both = composed(inner, node);
    if (!both || !rewriter.mayFuse(node, inner)) return {};
    // An inner node with other users stays, and keeps its origins.
    Origins origins =
        rewriter.soleUse(node.input()) ? merged(node.origins, inner.origins) : node.origins;
    return rewriter.emit(std::move(*both), inner.inputs, std::move(origins));
}

}  // namespace lowerdeck
