#pragma once

#include "app/options/flags.h"
#include "compiler_core/tune/refine.h"

namespace lowerdeck {

/// --refine, --qat and their settings.
void declareTuningFlags(CLI::App& command, TuningFlags& flags);

/// Fails on a setting whose step is not asked for, and on steps that exclude each other.
Result<void> checkTuningFlags(const TuningFlags& flags);

Result<RefinementOptions> refinementOptionsOf(const TuningFlags& flags);

struct TrainingChoices {
    TrainingSettings settings;
    std::optional<std::int64_t> epochs;  // in place of the steps
    bool labelsIfAny = false;            // in place of the loss
};

/// The flags laid over `base`. Other data is preprocessed as that of `base` is.
Result<TrainingChoices> trainingChoicesOf(const TuningFlags& flags, TrainingSettings base);

}  // namespace lowerdeck
