#pragma once

#include "app/options/options.h"
#include "app/workbench/tuning/tune.h"

namespace lowerdeck {

/// What is to be done once, before the recipe is compiled.
struct TuningFlags {
    bool discard = false;
    bool refine = false;
    bool train = false;
    std::optional<double> promotedShare;
    TrainingOverrides training;
    Flag curve;

    bool operator==(const TuningFlags&) const = default;
    [[nodiscard]] bool trains() const { return train || training.resume; }
};

/// --refine, --qat and their settings.
void addTuningOptions(Options& options, TuningFlags& flags);

/// Fails on a setting whose step is not asked for, and on steps that exclude each other.
Result<void> checkTuningFlags(const TuningFlags& flags);

}  // namespace lowerdeck
