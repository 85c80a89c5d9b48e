#include "app/cli/experiments/verbs.h"
#include "app/cli/session/session.h"
#include "app/workbench/experiments/experiment_reports.h"

namespace lowerdeck::cli {
namespace {

Result<void> showRemedies(Session& session, std::size_t chosen) {
    const Invocation& call = session.call();
    if (chosen > 0 && !call.recipe.saveAs)
        return fail("--apply needs --save-recipe").as(ErrorKind::WrongCall);
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    const RemedyOptions options{LD_TRY(session.deployOptions(recipe)).data};
    const BuildPtr build = LD_TRY(session.build(recipe));
    const Remedies found =
        LD_TRY(findRemedies(session.builder(), build, options, session.progress()));
    LD_TRY(session.show(
        report::remediesReport(call.source.location, **findTarget(recipe.target), found),
        found.warnings));
    if (chosen > found.remedies.size())
        return fail("there is no remedy {} to apply, of {}", chosen, found.remedies.size());
    const Remedy* remedy = chosen > 0 ? &found.remedies[chosen - 1] : found.advised();
    if (call.recipe.saveAs) {
        session.console().note(remedy != nullptr
                                   ? "the saved recipe has: " + render(report::remedyTitle(*remedy))
                                   : "no exact remedy helps, so the saved recipe has none");
    }
    if (remedy == nullptr) return session.keep(*build);
    return session.keep(*LD_TRY(session.builder().build(
        edited(build->recipe, remedy->edit, build->model->origins), session.progress())));
}

}  // namespace

void declareRemedies(CLI::App& program, Invocation& call) {
    const auto chosen = std::make_shared<std::size_t>(0);
    CLI::App& command = declareModelVerb(
        program, call, "remedies", "Try fixes for refused nodes and costly boundaries",
        [chosen](Session& session) { return showRemedies(session, *chosen); });
    addText(command, "--data", "DATA", call.data.location,
            "The samples that show the numeric cost (default: the calibration data)");
    addInteger(
        command, "--apply", 1, 1'000'000, [chosen](int number) { *chosen = number; },
        "The remedy for --save-recipe (default: the best exact one)");
}

}  // namespace lowerdeck::cli
