#include "compiler_core/inspect/coverage.h"

#include <set>

namespace lowerdeck {

Coverage coverageOf(const Plan& plan, const Target& target) {
    Coverage coverage{.partitions = plan.partitions.size()};
    std::set<OriginPtr> left;
    double taken = 0;
    double all = 0;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& node = plan.graph[id];
        if (node.has(OpTrait::Conversion)) coverage.convertedBytes += node.type.byteSize();
        if (node.isSource() || node.origins.empty()) continue;
        const double work = workOf(plan.graph, node);
        all += work;
        if (plan.placements[id].backend == target.accelerator()) {
            taken += work;
        } else {
            left.insert(node.origins.begin(), node.origins.end());
        }
    }
    coverage.operatorsLeft = left.size();
    coverage.workPercent = all > 0 ? 100 * taken / all : 100;
    return coverage;
}

}  // namespace lowerdeck
