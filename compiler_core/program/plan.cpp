#include "compiler_core/program/plan.h"

#include <algorithm>
#include <unordered_map>

namespace lowerdeck {

std::vector<bool> nodesInHalf(const Plan& plan) {
    return transformed<bool>(plan.placements, &Placement::inHalf);
}

double workOf(const Graph& graph, const Node& node) {
    if (node.isSource()) return 0;
    return static_cast<double>(multiplyAccumulates(graph, node) + elementCount(node.type.shape));
}

std::vector<Outcome> outcomes(const Plan& plan, const Origins& origins) {
    std::unordered_map<const Origin*, ValueIds> holders;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        for (const OriginPtr& origin : plan.graph[id].origins) holders[origin.get()].push_back(id);
    }
    // Among parts with the same work, a refused one has most to tell.
    const auto rank = [&](ValueId id) {
        const Node& node = plan.graph[id];
        const bool computes = !node.has(OpTrait::View) && !node.is<ExtraResult>();
        return std::tuple(computes, workOf(plan.graph, node), plan.placements[id].refusals.size());
    };
    std::vector<Outcome> all;
    for (const OriginPtr& origin : origins) {
        ValueIds& nodes = holders[origin.get()];
        std::ranges::stable_sort(nodes, std::greater{}, rank);
        all.push_back({origin, std::move(nodes)});
    }
    return all;
}

}  // namespace lowerdeck
