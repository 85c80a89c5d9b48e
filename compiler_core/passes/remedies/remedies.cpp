#include "compiler_core/passes/remedies/remedies.h"

#include <algorithm>
#include <map>

#include "compiler_core/passes/passes.h"

namespace lowerdeck {
namespace {

ValueIds nodesMatching(std::string_view match, const Graph& graph) {
    ValueIds nodes;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (matchesAny(match, graph[id].origins)) nodes.push_back(id);
    }
    return nodes;
}

}  // namespace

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
    for (std::span<const RemedyRule> rules = recipe.rewrites; !rules.empty();) {
        // Consecutive rules of one kind share a sweep, unless two of them match the same node.
        std::map<ValueId, std::size_t> ruleOfNode;
        std::size_t count = 0;
        for (; count < rules.size() && rules[count].how == rules.front().how; ++count) {
            const ValueIds nodes = nodesMatching(rules[count].match, graph);
            if (std::ranges::any_of(nodes, [&](ValueId id) { return ruleOfNode.contains(id); }))
                break;
            for (const ValueId id : nodes) ruleOfNode[id] = count;
        }
        // Once only: most remedies would apply again to their own result.
        Sweep sweep =
            Rewriter::sweep(graph, std::array{rewriteFor(rules.front().how)}, recipe, constants,
                            [&](ValueId id) { return ruleOfNode.contains(id); });
        if (sweep.error) return *sweep.error;
        std::vector<bool> applied(count);
        for (const ValueId id : sweep.replaced) applied[ruleOfNode.at(id)] = true;
        if (const auto idle = std::ranges::find(applied, false); idle != applied.end()) {
            const RemedyRule& rule = rules[idle - applied.begin()];
            return fail("the rewrite {} suits nothing that '{}' matches", rule.how, rule.match);
        }
        graph = std::move(sweep.graph);
        rules = rules.subspan(count);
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
