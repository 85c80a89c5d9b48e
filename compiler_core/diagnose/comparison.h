#pragma once

#include <set>

#include "compiler_core/diagnose/check.h"
#include "compiler_core/diagnose/executor.h"

namespace lowerdeck {

/// A plan as something executes it, and what it is held against.
struct Sides {
    const Plan& plan;
    bool floatIsHalf = false;  // the target's
    Executor& tested;          // of the plan's graph
    Executor& reference;       // of any graph of the same model
    std::set<Hash> rescaled;   // keys of values that mean something else in the reference
};

/// The keys that two float graphs share, although their values on this sample differ.
Result<std::set<Hash>> keysThatDiffer(const Graph& first, const Graph& second, const Sample& sample,
                                      const Progress& progress = {});

/// Runs both sides over the data. For each miss it then taps both on the worst sample, to name the
/// first layer that diverges on the way to that output.
Result<Comparison> compareOutputs(const Sides& sides, DataSet& data, const Limits& limits,
                                  const Progress& progress = {});

}  // namespace lowerdeck
