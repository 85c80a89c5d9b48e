#pragma once

#include <set>

#include "compiler_core/repair/noise_sources.h"
#include "compiler_core/repair/plan_work.h"

namespace lowerdeck {

struct RaiseRequest {
    const Graph& floats;
    const Plan& plan;
    const Recipe& recipe;                            // the user's, whose own precision rules stay
    std::span<const std::optional<Interval>> clips;  // the user's, which stay too; by float value
    std::span<const NoiseSource> sources;
    /// Precisions that took a node off its back end when they were tried.
    const std::set<std::pair<std::string, QuantScheme>>& refused;
    double wantedNoise = 0;
    PlanCost plain;  // that costs are shares of
    PlanCost budget;
};

/// The exported nodes to take one step up, until the sources that remain add up to the wanted
/// noise or the budget is spent. Those that remove most noise for their cost come first.
std::vector<RaisedNode> chooseRaises(const RaiseRequest& request);

}  // namespace lowerdeck
