#include "compiler_core/builder/build.h"

#include "compiler_core/builder/build_checks.h"
#include "compiler_core/builder/fitting.h"
#include "compiler_core/builder/methods.h"
#include "compiler_core/pipeline/calibration.h"

namespace lowerdeck {

Recipe recipeToSave(const Build& build) {
    Recipe recipe = build.requested;
    if (build.verdict)
        recipe.repairs = build.repairs.empty() ? std::nullopt : std::optional(build.repairs);
    return recipe;
}

Result<void> requireUsable(const Build& build) {
    if (build.misfit) return *build.misfit;
    for (const BuildPtr& other : build.others) {
        if (const Result<void> usable = requireUsable(*other); !usable)
            return inMethod(other->plan.name, usable.error());
    }
    if (!build.verdict || build.verdict->status() != Verdict::Status::Ruined ||
        build.recipe.acceptLoss)
        return {};
    return fail("{}; --accept-loss, or Accept Loss in the window, writes it all the same",
                ruinOf(build).message());
}

const TrainingRecord* trainingOf(const Build& build) {
    const auto& tuning = build.model->tuning;
    return tuning && tuning->training ? &*tuning->training : nullptr;
}

Result<std::unique_ptr<DataSet>> openFloatSamples(const Build& build, const DataSource& source) {
    return openCalibrationData(*build.model, build.recipe, located(source, *build.resolved),
                               build.resolved->hints);
}

Result<BuildPtr> pinnedToExample(const Build& build) {
    auto pinned = std::make_shared<Build>(build);
    pinned->model = std::make_shared<const Model>(pinnedToExample(*build.model));
    pinned->plan = LD_TRY(compile(*pinned->model, *build.statistics, build.recipe));
    pinned->plan.others = build.plan.others;
    pinned->program = LD_TRY(link(pinned->plan));
    settleMemory(*pinned);
    return BuildPtr(pinned);
}

}  // namespace lowerdeck
