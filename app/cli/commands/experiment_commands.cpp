#include <algorithm>

#include "app/cli/commands/commands.h"
#include "app/cli/session/tuning.h"
#include "app/cli/session/watch.h"
#include "app/options/scoring_flags.h"
#include "app/workbench/experiments/experiment_reports.h"

namespace lowerdeck::cli {
namespace {

struct FindRemedies : ModelCommand {
    explicit FindRemedies(Console& terminal) : ModelCommand(terminal) {
        addSamplesOption("The samples that show the numeric cost");
        options.addInteger("--apply", 1, maxCount, storeIn(chosen),
                           "The remedy for --save-recipe (default: the best exact one)");
    }

    Result<void> run() override {
        if (chosen > 0 && !recipeFlags.saveAs) return wrongCall("--apply needs --save-recipe");
        const Recipe recipe = LD_TRY(readRecipe());
        RemedyOptions request;
        request.data = LD_TRY(testData(recipe));
        const BuildPtr built = LD_TRY(build(recipe));
        const Remedies found = LD_TRY(findRemedies(builder(), built, request, console.progress()));
        return console.show(
            report::remediesReport(source.location, **findTarget(recipe.target), found),
            apply(found, *built));
    }

    Result<void> apply(const Remedies& found, const Build& built) {
        if (chosen > found.remedies.size())
            return fail("there is no remedy {} to apply, of {}", chosen, found.remedies.size());
        const Remedy* remedy = chosen > 0 ? &found.remedies[chosen - 1] : found.advised();
        if (recipeFlags.saveAs) {
            console.note(remedy != nullptr
                             ? "the saved recipe has: " + render(report::remedyTitle(*remedy))
                             : "no exact remedy helps, so the saved recipe has none");
        }
        if (remedy == nullptr) return saveExports(built);
        return saveExports(edited(built.recipe, remedy->edit, built.model->origins));
    }

    std::size_t chosen = 0;  // counted from 1
};

struct SearchRecipes : ModelCommand {
    explicit SearchRecipes(Console& terminal) : ModelCommand(terminal) {
        addDataOptions(options, dataFlags);
        options.find("--data")->required = true;
        options
            .addReal("--max-loss", 0, 100, storeIn(request.maxLoss),
                     "Points that the score may lose against the float model")
            .required = true;
        const auto storeGoal = [this](const std::string& name) -> Result<void> {
            request.minimize = objectiveNamed(lowered(name));
            return request.minimize ? Result<void>()
                                    : wrongValue("--minimize", "latency, flash or ram", name);
        };
        options.add("--minimize", values::text("WHAT"), storeGoal,
                    "Compress the model too, for the least latency, flash or ram");
        options.add("--score", values::text("KEY"), request.score,
                    "What the loss is of, as JSON names it: top1, mean_iou, agreement");
        options.addInteger("--max-builds", 1, maxCount, storeIn(request.maxBuilds),
                           "Stop improving after this many (default 200)");
        options.add("--fresh", std::nullopt, "Discard what an unfinished search has left");
        deployment.addDeviceOptions(options);
        addThreadsOption(options, request.threads);
        addTaskOptions(options, request.scoring);
    }

    Result<void> run() override {
        request.resume = !options.has("--fresh");
        request.observer = [this](const SearchResult& soFar) {
            console.note(render(report::latestCandidateText(soFar)));
        };
        Recipe recipe = LD_TRY(readRecipe());
        request.data = LD_TRY(testData(recipe)).value();
        Device* device = LD_TRY(deployment.device());
        if (recipe.calibration) {  // so that --refine has something to refine
            recipe.precision = schemes::a8w8;
            recipe = LD_TRY(build(recipe))->requested;
        }
        const Result<SearchResult> searched =
            search(builder(), recipe, *device, request, console.progress());
        if (!searched && searched.error().kind == ErrorKind::Cancelled)
            console.note("the results so far are kept; the same command goes on from here");
        const SearchResult found = LD_TRY(searched);
        if (found.recalled > 0) {
            console.note(render(report::counted(found.recalled, "result")) +
                         " came from an unfinished search");
        }
        return console.show(
            report::searchReport(source.location, found),
            found.winner
                ? saveExports(found.candidates[*found.winner].recipe)
                : fail("no recipe that was tried meets the limits; candidate {} came nearest",
                       *found.best + 1));
    }

    SearchOptions request;
};

struct Bisect : ModelCommand {
    explicit Bisect(Console& terminal) : ModelCommand(terminal) {
        addSamplesOption();
        options.add("-o,--reproducer", values::outputFolder("FOLDER", {"*"}), folder,
                    "Save the reproducer there");
        options.addInteger("--taps-at-once", 0, maxCount, storeIn(request.maxTapsAtOnce),
                           "Extra outputs in one program; with 0, operators are only moved");
        deployment.addDeviceOptions(options);
    }

    Result<void> run() override {
        if (folder) LD_TRY(requireRoomForReproducer(*folder));
        const Recipe recipe = LD_TRY(readRecipe());
        request.data = LD_TRY(testData(recipe));
        Device* device = LD_TRY(deployment.device());
        const BuildPtr built = LD_TRY(build(recipe));
        const Bisection found =
            LD_TRY(bisect(builder(), built, *device, request, console.progress()));
        Result<void> verdict;
        if (found.reproducer && folder) verdict = saveReproducer(*found.reproducer, *folder);
        report::Report shown =
            report::bisectReport(source.location, found, verdict ? folder : Flag());
        if (verdict)
            verdict = saveExports(edited(built->recipe, found.edit, built->model->origins));
        if (verdict && found.verdict != Bisection::Verdict::Agrees)
            verdict = fail("{} differs from the simulation", found.device);
        return console.show(std::move(shown), verdict);
    }

    BisectOptions request;
    Flag folder;
};

struct SurveyTargets : ModelCommand {
    explicit SurveyTargets(Console& terminal) : ModelCommand(terminal) {
        options.add("--on", values::device("TARGET[=DEVICE]"), lists,
                    "A target, and a board to measure it on; or several: xnnpack,imxrt700");
        options.addSwitch("--watch", watches,
                          "Again whenever the model, the recipe or the data changes");
        addDataOptions(options, dataFlags);
        addTaskOptions(options, request.scoring);
    }

    Result<void> run() override {
        request.local = LD_TRY(openDevice(localDeviceName));
        for (const std::string& list : lists) LD_TRY(addTargets(list));
        return watches ? watch(*this, std::bind_front(&SurveyTargets::showSurvey, this))
                       : showSurvey(console.progress().stop);
    }

    /// "NAME,NAME[=DEVICE]". A device's URL may hold a comma too.
    Result<void> addTargets(std::string_view list) {
        const std::size_t equals = list.find('=');
        for (const std::string_view name : split(list.substr(0, equals), ',')) {
            const Result<const Target*> target = findTarget(trimmed(name));
            if (!target) return Error(target.error()).as(ErrorKind::WrongCall);
            request.targets.push_back((*target)->name);
        }
        if (equals != std::string::npos)
            request.boards[request.targets.back()] = LD_TRY(openDevice(list.substr(equals + 1)));
        return {};
    }

    Result<void> showSurvey(const std::stop_token& stop) {
        const Recipe recipe = LD_TRY(applyTuningFlags(*this, LD_TRY(readRecipe())));
        request.data = LD_TRY(testData(recipe));
        const Survey survey =
            LD_TRY(surveyTargets(builder(), recipe, request, {stop, console.progress().listener}));
        const bool builds = std::ranges::any_of(
            survey.rows, [](const TargetRow& row) { return row.coverage.has_value(); });
        return console.show(
            report::surveyReport(source.location, survey),
            builds ? saveExports(recipe) : fail("the model builds for none of these targets"));
    }

    SurveyOptions request;
    std::vector<std::string> lists;
    bool watches = false;
};

}  // namespace

CommandTable experimentCommands() {
    return {{"remedies", "Try fixes for refused nodes and costly boundaries", create<FindRemedies>},
            {"search", "Find the fastest recipe within limits on loss and memory",
             create<SearchRecipes>},
            {"bisect", "Find the operator that a device gets wrong; a fault exits with 1",
             create<Bisect>},
            {"targets", "Show one model on several chips, side by side", create<SurveyTargets>}};
}

}  // namespace lowerdeck::cli
