#pragma once

#include <functional>

#include "compiler_core/program/plan.h"

namespace lowerdeck::test {

struct RandomCheck {
    unsigned count = 500;
    std::function<void(Recipe&, unsigned seed)> adjust;  // such as to another target
    std::function<void(const Plan&, const Recipe&)> inspect;
    double floatError = 1e-4;
};

/// Random graphs under random recipes, on the real runtime, against LibTorch running the graph as
/// it was generated. LOWERDECK_RANDOM_GRAPHS sets how many, and LOWERDECK_FIRST_SEED which.
void checkRandomGraphs(const RandomCheck& how);

}  // namespace lowerdeck::test
