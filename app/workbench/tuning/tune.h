#pragma once

#include "compiler_core/builder/builder.h"
#include "compiler_core/tune/refine.h"
#include "compiler_core/tune/train.h"

// Refining and training, from a recipe to a recipe that names the result. That lies in the cache
// folder until the recipe or its project is saved.

namespace lowerdeck {

/// Fails unless the recipe quantizes something, and names calibration data.
Result<BuildPtr> quantizedBuild(Builder& builder, const Recipe& recipe, const Progress& progress);

struct RefinedRecipe {
    Recipe recipe;
    RefinementReport report;
};

/// Starts from the model's own weights, whatever the recipe names. If no step helps, the result
/// names none.
Result<RefinedRecipe> refineRecipe(Builder& builder, const Recipe& recipe,
                                   const RefinementOptions& options, const Progress& progress);

/// What differs from the usual settings, or with `resume` from those of the stopped training.
struct TrainingOverrides {
    enum class Loss : std::uint8_t { Distillation, Labels, LabelsIfAny };

    bool resume = false;
    std::optional<std::string> data;    // preprocessed as the calibration data is
    std::optional<std::string> labels;  // a file, or a folder of masks
    std::optional<Loss> loss;           // Labels, if only `labels` is given
    std::optional<std::int64_t> steps;
    std::optional<std::int64_t> epochs;  // in place of the steps
    std::optional<std::int64_t> batch;
    std::optional<double> rate;
    std::optional<std::uint64_t> seed;

    bool operator==(const TrainingOverrides&) const = default;
};

Result<TrainingSettings> trainingSettings(Builder& builder, const Recipe& recipe,
                                          const TrainingOverrides& overrides,
                                          const Progress& progress);

struct TrainedRecipe {
    Recipe recipe;
    TrainingRecord record;  // unfinished after a stop
};

Result<TrainedRecipe> trainRecipe(Builder& builder, const Recipe& recipe,
                                  const TrainingRequest& request, const Progress& progress);

/// Without its tuned weights, and without the rules that refinement added.
Recipe withoutTuning(Recipe recipe);

}  // namespace lowerdeck
