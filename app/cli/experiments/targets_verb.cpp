#include "app/cli/experiments/verbs.h"
#include "app/cli/session/scoring_flags.h"
#include "app/cli/session/session.h"
#include "app/cli/session/tuning.h"
#include "app/cli/session/watch.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

struct TargetFlags {
    SurveyOptions options;
    std::vector<std::string> lists;  // "NAME[=DEVICE],..."
    bool watch = false;
};

Result<void> chooseTargets(TargetFlags& flags) {
    SurveyOptions& options = flags.options;
    options.local = LD_TRY(openDevice(localDeviceName));
    for (const std::string& list : flags.lists) {
        // A device's URL may hold a comma.
        const std::size_t equals = list.find('=');
        for (const std::string_view name : split(std::string_view(list).substr(0, equals), ',')) {
            const Result<const Target*> target = findTarget(trimmed(name));
            if (!target) return Error(target.error()).as(ErrorKind::WrongCall);
            options.targets.push_back((*target)->name);
        }
        if (equals != std::string::npos)
            options.boards[options.targets.back()] = LD_TRY(openDevice(list.substr(equals + 1)));
    }
    return {};
}

Result<void> showSurvey(Session& session, SurveyOptions options, const std::stop_token& stop) {
    const Invocation& call = session.call();
    const Recipe recipe = LD_TRY(tunedAsAsked(session, LD_TRY(recipeOf(call.recipe, call.data))));
    options.data = LD_TRY(session.deployOptions(recipe)).data;
    const Survey survey = LD_TRY(
        surveyTargets(session.builder(), recipe, options, {stop, session.progress().listener}));
    LD_TRY(session.show(report::surveyReport(call.source.location, survey), survey.warnings));
    if (std::ranges::none_of(survey.rows,
                             [](const TargetRow& row) { return row.coverage.has_value(); }))
        return fail("the model builds for none of these targets");
    if (!call.recipe.saveAs && !call.intermediates && !call.modelExplorer) return {};
    return session.keep(*LD_TRY(session.builder().build(recipe, session.progress())));
}

Result<void> showTargets(Session& session, TargetFlags flags) {
    LD_TRY(chooseTargets(flags));
    if (!flags.watch) return showSurvey(session, flags.options, session.progress().stop);
    return watch(session, [&](Session& same, const std::stop_token& outdated) {
        const Result<void> shown = showSurvey(same, flags.options, outdated);
        return shown ? shown : survive(same, shown.error());
    });
}

}  // namespace

void declareTargets(CLI::App& program, Invocation& call) {
    const auto flags = std::make_shared<TargetFlags>();
    CLI::App& command =
        declareModelVerb(program, call, "targets", "Show one model on several chips, side by side",
                         [flags](Session& session) { return showTargets(session, *flags); });
    addTexts(command, "--on", "TARGET[=DEVICE]", flags->lists,
             "A target, and a board to measure it on; or several: xnnpack,imxrt700");
    addSwitch(command, "--watch", flags->watch, "Again whenever the model or the recipe changes");
    declareDataFlags(command, call.data);
    declareTaskFlags(command, flags->options.scoring);
}

}  // namespace lowerdeck::cli
