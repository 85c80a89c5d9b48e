#pragma once

#include "views/common/plan_index.h"

namespace lowerdeck {
struct LayerErrors;
}  // namespace lowerdeck

namespace lowerdeck::views {

/// Where and how one exported node runs in two builds of a model.
struct NodeDifference {
    QString origin;
    QString before;  // "XNNPACK int8", or "folded"
    QString after;
    std::optional<double> millisecondsBefore;
    std::optional<double> millisecondsAfter;

    [[nodiscard]] bool changed() const { return before != after; }
};

/// One for each exported node. A fused node's time counts for its first part.
std::vector<NodeDifference> differencesOf(const Origins& origins, const PlanIndex& before,
                                          const PlanIndex& after,
                                          const NodeFigures& timesBefore = {},
                                          const NodeFigures& timesAfter = {});

/// The times of a run's profile by node. The run must be of this plan.
NodeFigures timesOf(const RunResult& result, const PlanIndex& planIndex);
/// On the device if the errors were taken on one, and otherwise in the simulation.
NodeFigures errorsOf(const LayerErrors& errors, const Plan& plan);
/// The times that a vendor's compiler has estimated, if it has.
NodeFigures estimatedTimesOf(const PlanIndex& planIndex);

}  // namespace lowerdeck::views
