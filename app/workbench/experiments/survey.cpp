#include "app/workbench/experiments/survey.h"

#include <algorithm>

#include "app/workbench/deploy/simulators.h"
#include "app/workbench/diagnosis/diagnosis.h"
#include "app/workbench/experiments/recipe_edit.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/inspect/plan_cost.h"

namespace lowerdeck {
namespace {

Result<void> complete(TargetRow& row, Builder& builder, BuildPtr build,
                      const SurveyOptions& options, const DeployOptions& deploying,
                      const Progress& progress) {
    const Result<BuildPtr> finished = builder.finishIfInstalled(build, progress);
    if (finished) build = *finished;
    row.error = finished ? build->missingTool : finished.error();
    row.result.programBytes = build->program.size();
    row.result.estimate = costOf(build->plan);

    const auto board = options.boards.find(row.target->name);
    Device* device = runsNatively(*build) ? options.local.get() : nullptr;
    if (board != options.boards.end()) device = board->second.get();
    if (device != nullptr && !row.error) {
        Result<RunResult> result = deploy(*build, *device, deploying, progress);
        if (result) {
            row.result = *std::move(result);
        } else {
            row.error = result.error();
        }
    }
    if (options.data && !row.result.accuracy)
        row.result.accuracy = LD_TRY(simulateWithLibTorch(*build, deploying, progress)).accuracy;
    return {};
}

}  // namespace

std::vector<std::string> usualTargets(const Recipe& recipe) {
    std::vector<std::string> names{"xnnpack", "ethos-u55-128", "ethos-u85-256", "imxrt700",
                                   "sm8650"};
    if (!isAmong(recipe.target, names)) names.push_back(recipe.target);
    return names;
}

Result<Survey> surveyTargets(Builder& builder, const Recipe& recipe, const SurveyOptions& options,
                             const Progress& progress) {
    const auto model = LD_TRY(builder.model(recipe, progress));
    std::vector<std::string> names =
        options.targets.empty() ? usualTargets(recipe) : options.targets;
    for (const auto& [name, board] : options.boards) {
        if (!isAmong(name, names)) names.push_back(name);
    }
    Survey survey;
    for (const std::string& name : names) {
        const Target* target = LD_TRY(findTarget(name));
        Recipe own = withTarget(recipe, *target, *model);
        if (quantizesAnything(own)) own = calibratedOn(std::move(own), options.data);
        if (own.calibration != recipe.calibration && survey.warnings.empty())
            survey.warnings.push_back(
                warning("with no calibration data, ranges come from the test data"));
        survey.rows.push_back({target, std::move(own)});
    }
    std::vector<BuildPtr> builds;
    for (TargetRow& row : survey.rows) {
        const Result<BuildPtr> build = builder.build(row.recipe, progress);
        LD_TRY(Progress{progress.stop}.report({}));
        builds.push_back(build ? *build : nullptr);
        if (build) {
            row.coverage = coverageOf((*build)->plan, *row.target);
            row.result.arenaBytes = (*build)->plan.memory.arenaSize;
            row.result.ramBytes = ramOn(roomOf(row.recipe), (*build)->memory);
        } else {
            row.error = build.error();
        }
    }
    DeployOptions deploying{.data = options.data,
                            .timingBudget = std::chrono::milliseconds(500),
                            .profile = false,
                            .scoring = options.scoring};
    for (std::size_t index = 0; index < builds.size(); ++index) {
        if (options.observer) options.observer(survey);
        LD_TRY(progress.report("Comparing targets", index, builds.size()));
        if (const BuildPtr& build = builds[index]) {
            if (options.data && !deploying.samples) {
                const std::shared_ptr<DataSet> all = LD_TRY(openSamples(*build, options.data));
                deploying.samples =
                    someSamples(all, options.data->limit ? all->size() : 256, build->plan.graph);
            }
            LD_TRY(
                complete(survey.rows[index], builder, build, options, deploying, {progress.stop}));
        }
        survey.rows[index].complete = true;
    }
    LD_TRY(Progress{progress.stop}.report({}));
    if (deploying.samples) appendRange(survey.warnings, deploying.samples->warnings());
    return survey;
}

}  // namespace lowerdeck
