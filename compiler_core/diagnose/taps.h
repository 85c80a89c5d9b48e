#pragma once

#include <vector>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/program/plan.h"

// Variants of a finished plan. Each node keeps its ValueId and its quantization parameters.

namespace lowerdeck {

struct TappedPlan {
    Plan plan;      // a vendor's compiler has not seen it
    ValueIds taps;  // what its outputs after the model's own are
    /// For each value that its back end could only return by running it elsewhere or otherwise.
    std::vector<Message> refusals;
};

/// The plan with `values` as extra outputs, each as it is stored. Nothing is placed or quantized
/// anew, so every node stays in its partition. `recipe` is the one that the plan was compiled from.
Result<TappedPlan> withTaps(const Plan& plan, const Recipe& recipe, const ValueIds& values,
                            ConstantCache& constants);

/// The same graph with nothing delegated. The CPU kernels compute each node in float from its
/// integer inputs and weights, and round the result to its type.
Result<Plan> onCpuKernels(const Plan& plan, const Recipe& recipe, ConstantCache& constants);

/// Some nodes as a plan of their own, each placed and stored as before. Its values are numbered
/// anew.
struct CutOutPlan {
    Plan plan;
    ValueIds inputs;  // what they were in the whole plan
};

/// `nodes` are in ascending order. Those that none of the others reads are the outputs.
Result<CutOutPlan> cutOut(const Plan& plan, const Recipe& recipe, const ValueIds& nodes,
                          ConstantCache& constants);

}  // namespace lowerdeck
