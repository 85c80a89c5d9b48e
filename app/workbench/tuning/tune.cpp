#include "app/workbench/tuning/tune.h"

#include <algorithm>

#include "compiler_core/base/file_system.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {

Result<BuildPtr> quantizedBuild(Builder& builder, const Recipe& recipe, const Progress& progress) {
    if (!quantizesAnything(recipe))
        return wrongCall("the recipe quantizes nothing, so there is nothing to refine or train");
    if (!recipe.calibration) return wrongCall("refining and training need calibration data");
    Recipe plain = recipe;
    plain.repair = false;
    return builder.place(plain, progress);
}

Result<RefinedRecipe> refineRecipe(Builder& builder, const Recipe& recipe,
                                   const RefinementOptions& options, const Progress& progress) {
    Recipe plain = withoutTuning(recipe);
    const BuildPtr build = LD_TRY(quantizedBuild(builder, plain, progress));
    const auto data = LD_TRY(openFloatSamples(*build, *plain.calibration));
    const Refinement refined =
        LD_TRY(refine(*build->model, *build->statistics, plain, *data, options, progress));
    const Tuning& tuning = refined.tuning;
    if (std::ranges::any_of(refined.report.steps, &RefinementReport::Step::kept)) {
        plain.tuned = LD_TRY(cacheTuning(tuning));
        appendRange(plain.rules, tuning.addedRules);
    }
    return RefinedRecipe{std::move(plain), refined.report};
}

Result<TrainingSettings> trainingSettings(Builder& builder, const Recipe& recipe,
                                          const TrainingOverrides& overrides,
                                          const Progress& progress) {
    using Loss = TrainingOverrides::Loss;
    const BuildPtr build = LD_TRY(quantizedBuild(builder, recipe, progress));
    const TrainingRecord* earlier = overrides.resume ? trainingOf(*build) : nullptr;
    TrainingSettings settings =
        earlier != nullptr ? earlier->settings : TrainingSettings{*recipe.calibration};
    DataSource& source = settings.data;
    if (overrides.data)
        source = {.location = *overrides.data, .preprocessing = source.preprocessing};
    if (const auto& labels = overrides.labels)
        (isDirectory(*labels) ? source.masks : source.labels) = *labels;
    settings.steps = overrides.steps.value_or(settings.steps);
    settings.batch = overrides.batch.value_or(settings.batch);
    settings.rate = overrides.rate.value_or(settings.rate);
    settings.seed = overrides.seed.value_or(settings.seed);

    const auto data = LD_TRY(openFloatSamples(*build, source));
    if (overrides.loss == Loss::Distillation) {
        settings.loss = TrainingLoss::Distillation;
    } else if (overrides.loss == Loss::LabelsIfAny
                   ? data->labelled() && learnsFromLabels(build->model->graph)
                   : overrides.loss || overrides.labels) {
        settings.loss = TrainingLoss::Labels;
    }
    if (overrides.epochs) {
        const auto samples = *overrides.epochs * static_cast<std::int64_t>(data->size());
        settings.steps = (samples + settings.batch - 1) / settings.batch;
    }
    return settings;
}

Result<TrainedRecipe> trainRecipe(Builder& builder, const Recipe& recipe,
                                  const TrainingRequest& request, const Progress& progress) {
    const BuildPtr build = LD_TRY(quantizedBuild(builder, recipe, progress));
    const auto data = LD_TRY(openFloatSamples(*build, request.settings.data));
    const Tuning tuning =
        LD_TRY(train(*build->model, *build->statistics, recipe, *data, request, progress));
    TrainedRecipe trained{recipe, *tuning.training};
    trained.recipe.tuned = LD_TRY(cacheTuning(tuning));
    return trained;
}

Recipe withoutTuning(Recipe recipe) {
    if (!recipe.tuned) return recipe;
    // Weights that have gone missing can be discarded too.
    if (const Result<Tuning> tuning = loadTuning(*recipe.tuned)) {
        for (const Rule& rule : tuning->addedRules) std::erase(recipe.rules, rule);
    }
    recipe.tuned.reset();
    return recipe;
}

}  // namespace lowerdeck
