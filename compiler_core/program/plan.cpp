#include "compiler_core/program/plan.h"

#include <algorithm>
#include <unordered_map>

namespace lowerdeck {

std::vector<bool> nodesInHalf(const Plan& plan) {
    return transformed<bool>(plan.placements, &Placement::inHalf);
}

std::vector<Outcome> outcomes(const Plan& plan, const Origins& origins) {
    std::unordered_map<const Origin*, ValueIds> holders;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        for (const OriginPtr& origin : plan.graph[id].origins) holders[origin.get()].push_back(id);
    }
    // Among parts on one back end, the one that computes represents the exported node.
    const auto rank = [&](ValueId id) {
        return std::pair(plan.placements[id].refusals.size(),
                         !plan.graph[id].has(OpTrait::View) && !plan.graph[id].is<ExtraResult>());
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
