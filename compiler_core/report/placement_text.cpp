#include "compiler_core/report/placement_text.h"

#include <algorithm>
#include <unordered_set>

#include "compiler_core/report/recipe_text.h"

namespace lowerdeck::report {

ValueIds primaryNodes(const Plan& plan) {
    Origins origins;
    std::unordered_set<const Origin*> seen;
    for (const Node& node : plan.graph.nodes) {
        for (const OriginPtr& origin : node.origins) {
            if (seen.insert(origin.get()).second) origins.push_back(origin);
        }
    }
    const auto runs = [&](ValueId id) { return plan.placements[id].backend != nullptr; };
    ValueIds nodes;
    for (const Outcome& outcome : outcomes(plan, origins)) {
        const auto first = std::ranges::find_if(outcome.nodes, runs);
        if (first != outcome.nodes.end()) nodes.push_back(*first);
    }
    return nodes;
}

Text placementText(const Plan& plan, const ValueIds& nodes, const Target* target) {
    const auto countOn = [&](const Backend* backend) {
        return std::ranges::count_if(nodes, [&](ValueId id) {
            const Placement& placement = plan.placements[id];
            return backend != nullptr ? placement.backend == backend
                                      : placement.partition.has_value();
        });
    };
    const Backend* first = target != nullptr ? target->accelerator() : nullptr;
    const Text taken = tr("%1 of %2", countOn(first), operators(nodes.size()));
    std::vector<Text> parts{first != nullptr ? tr("%1 on %2", taken, first->title())
                                             : tr("%1 delegated", taken)};
    for (const Backend* other :
         first != nullptr ? target->backends : std::vector<const Backend*>()) {
        if (other != first && other != target->fallback() && countOn(other) > 0)
            parts.push_back(tr("%1 on %2", countOn(other), other->title()));
    }
    if (first == nullptr || first->kind() == BackendKind::Delegate || first == target->fallback())
        parts.push_back(plural(plan.partitions.size(), tr("1 partition"), tr("%n partitions")));
    return dotted(std::move(parts));
}

Text placementText(const Build& build) {
    return placementText(build.plan, primaryNodes(build.plan), targetOf(build.recipe));
}

std::string partitionName(const Plan& plan, std::size_t partition) {
    return fmt::format("{} #{}", plan.partitions[partition].backend->title(), partition + 1);
}

}  // namespace lowerdeck::report
