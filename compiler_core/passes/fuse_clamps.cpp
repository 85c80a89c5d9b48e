
#include "compiler_core/passes/passes.h"

namespace lowerdeck {

std::optional<ValueId> fuseClamps(const Node& node, Rewriter& rewriter) {
    const auto* outer = node.as<Clamp>();
    if (outer == nullptr || !rewriter.soleUse(node.input())) return {};
    Node inner = rewriter[node.input()];
    Interval* range = clampOf(inner.op);
    if (range == nullptr || !rewriter.mayFuse(inner, node)) return {};
    *range = range->clampedTo(outer->clamp);
    return rewriter.emit(inner.op, inner.inputs, merged(inner.origins, node.origins));
}

}  // namespace lowerdeck
