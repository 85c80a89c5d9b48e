#include "compiler_core/passes/remedies/rewrites.h"

#include <algorithm>

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/passes/passes.h"
#include "compiler_core/passes/remedies/site.h"

namespace lowerdeck {
namespace {

using namespace remedy;

/// In the order of RemedyKind.
constexpr std::array rewritings{splitStride, splitPadding,   splitKernel,       splitGroups,
                                lowerRank,   sliceTranspose, cheaperActivation, cheaperResize};
static_assert(rewritings.size() == remedyNames.size());

Result<Graph> rewritten(const Graph& graph, const RemedyRule& rule, ConstantCache& constants) {
    const auto isMatched = [&](const OriginPtr& origin) { return matches(rule.match, *origin); };
    Graph result;
    GraphMapper mapped(graph, result);
    bool applied = false;
    LD_TRY(mapped.run([&](ValueId id) -> Result<ValueId> {
        Node node = graph[id];
        for (ValueId& input : node.inputs) {
            // What follows an approximation holds other values, and so needs other ranges.
            const Hash key = result[mapped[input]].key;
            if (isApproximate(rule.how) && key != graph[input].key)
                node.key = hashOf(node.key, key);
            input = mapped[input];
        }
        Site site(result, node, constants);
        const ValueId firstNew = result.size();
        std::optional<ValueId> replacement;
        if (!node.isSource() && std::ranges::any_of(node.origins, isMatched))
            replacement = rewritings.at(static_cast<std::size_t>(rule.how))(site);
        if (site.fault()) return fail("a rewrite went wrong").because(*site.fault());
        if (replacement && result[*replacement].type != node.type)
            return fail("a rewrite went wrong");
        if (replacement && *replacement >= firstNew && !isApproximate(rule.how))
            result.nodes[*replacement].key = node.key;
        applied = applied || replacement.has_value();
        return replacement ? *replacement : result.append(std::move(node));
    }));
    if (!applied)
        return fail("the rewrite {} suits nothing that '{}' matches", rule.how, rule.match);
    return withoutDeadNodes(std::move(result));
}

}  // namespace

ValueIds suitedBy(RemedyKind how, Graph graph, ValueIds nodes, ConstantCache& constants) {
    std::erase_if(nodes, [&](ValueId id) {
        const Node node = graph[id];
        Site site(graph, node, constants);
        return !rewritings.at(static_cast<std::size_t>(how))(site) || site.fault();
    });
    return nodes;
}

Result<Graph> withRewrites(Graph graph, const Recipe& recipe, ConstantCache& constants) {
    if (recipe.rewrites.empty()) return graph;
    for (const RemedyRule& rule : recipe.rewrites)
        graph = LD_TRY(rewritten(graph, rule, constants));
    // The other canonical rewrites would undo the work.
    constexpr std::array<Rewrite, 2> tidying{removeIdentities, mergeMovements};
    return Rewriter::run(graph, tidying, recipe, constants);
}

}  // namespace lowerdeck
