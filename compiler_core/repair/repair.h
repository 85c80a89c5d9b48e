#pragma once

#include "compiler_core/diagnose/judge.h"
#include "compiler_core/ir/model.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/repair/check_samples.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// A score this far above what is required holds on other samples too.
inline constexpr double clearMarginDb = 1.5;

struct RepairRequest {
    const Model& model;
    const Statistics& statistics;
    const Recipe& recipe;
    DataSet& data;  // that the statistics come from
    const CheckSamples& samples;
    const Judge& judge;  // of the held-back ones
    double requiredDb = rightDb;
};

struct Repaired {
    Repairs repairs;               // without a basis, and without naming the weights
    std::optional<Tuning> tuning;  // which these are
};

/// Tries ranges, equalizing, rounding and higher precisions until the build passes its check. Each
/// step stays only if it helps on the held-back samples. docs/reference/checks.md has budgets.
Result<Repaired> repair(const RepairRequest& request, const Progress& progress = {});

/// Such weights always gain from rounding on data, so they are repaired even if they pass.
inline bool roundsInGroups(const Recipe& recipe) {
    return recipe.precision.granularity == Granularity::Group;
}

}  // namespace lowerdeck
