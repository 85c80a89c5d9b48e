#pragma once

#include "compiler_core/program/plan.h"

namespace lowerdeck::test {

/// Why nodes are on the CPU, a line each. Conversions to and from float always are.
inline std::string reasonsIn(const Plan& plan) {
    std::string text;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (plan.graph[id].is<Convert, Reorder>()) continue;
        for (const Refusal& refusal : plan.placements[id].refusals)
            text += refusal.reason.message() + "\n";
    }
    return text;
}

}  // namespace lowerdeck::test
