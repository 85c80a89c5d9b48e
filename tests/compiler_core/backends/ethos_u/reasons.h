#pragma once

#include "compiler_core/program/plan.h"

namespace lowerdeck::test {

/// Why the NPU refuses nodes, a line each. Conversions to and from float always are.
inline std::string reasonsIn(const Plan& plan) {
    std::string text;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (plan.graph[id].is<Convert, Reorder>()) continue;
        const std::vector<Refusal>& refusals = plan.placements[id].refusals;
        if (!refusals.empty()) text += refusals.front().reason.message() + "\n";
    }
    return text;
}

}  // namespace lowerdeck::test
