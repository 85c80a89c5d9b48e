#include "compiler_core/passes/remedies/remedies.h"

#include <algorithm>

#include "compiler_core/passes/passes.h"

namespace lowerdeck {

Rewrite rewriteFor(RemedyKind kind) {
    using namespace remedy;
    // In the order of RemedyKind.
    constexpr std::array functions{splitStride, splitPadding,   splitKernel,       splitGroups,
                                   lowerRank,   sliceTranspose, cheaperActivation, cheaperResize};
    static_assert(functions.size() == remedyNames.size());
    return {toString(kind), functions.at(static_cast<std::size_t>(kind)), !isApproximate(kind)};
}

Result<Graph> applyRemedies(Graph graph, const Recipe& recipe, ConstantCache& constants) {
    if (recipe.rewrites.empty()) return graph;
    for (const RemedyRule& rule : recipe.rewrites) {
        const auto isMatched = [&](ValueId id) {
            return std::ranges::any_of(graph[id].origins, [&](const OriginPtr& origin) {
                return matches(rule.match, *origin);
            });
        };
        // Once only: most remedies would apply again to their own result.
        Sweep sweep =
            Rewriter::sweep(graph, std::array{rewriteFor(rule.how)}, recipe, constants, isMatched);
        if (sweep.error) return *sweep.error;
        if (sweep.replaced.empty())
            return fail("the rewrite {} suits nothing that '{}' matches", rule.how, rule.match);
        graph = std::move(sweep.graph);
    }
    // The other canonical rewrites would undo the remedies.
    return Rewriter::run(graph, cleanupRewrites, recipe, constants);
}

ValueIds suitedBy(RemedyKind kind, const Graph& graph, ValueIds nodes, ConstantCache& constants) {
    std::vector<bool> asked(graph.size());
    for (const ValueId id : nodes) asked[id] = true;
    const Sweep sweep = Rewriter::sweep(graph, std::array{rewriteFor(kind)}, {}, constants,
                                        [&](ValueId id) -> bool { return asked[id]; });
    std::erase_if(nodes,
                  [&](ValueId id) { return !std::ranges::binary_search(sweep.replaced, id); });
    return nodes;
}

}  // namespace lowerdeck
