#include "app/cli/experiments/verbs.h"
#include "app/cli/session/scoring_flags.h"
#include "app/cli/session/session.h"
#include "app/options/flag_values.h"
#include "app/workbench/experiments/experiment_reports.h"

namespace lowerdeck::cli {
namespace {

struct SearchFlags {
    SearchOptions options;
    Flag ram;
    Flag flash;
    bool fresh = false;
};

Result<void> showSearch(Session& session, const SearchFlags& flags) {
    const Invocation& call = session.call();
    SearchOptions options = flags.options;
    if (flags.ram) options.maxRamBytes = LD_TRY(bytesOf("--max-ram", *flags.ram));
    if (flags.flash) options.maxFlashBytes = LD_TRY(bytesOf("--max-flash", *flags.flash));
    options.resume = !flags.fresh;
    options.observer = [&](const SearchResult& soFar) {
        session.console().note(render(report::latestCandidateText(soFar)));
    };
    Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    options.data = LD_TRY(session.deployOptions(recipe)).data.value();
    Device* device = LD_TRY(session.device());
    if (recipe.calibration) {  // so that --refine has something to refine
        recipe.precision = schemes::a8w8;
        recipe = LD_TRY(session.build(recipe))->recipe;
    }
    const Result<SearchResult> searched =
        search(session.builder(), recipe, *device, options, session.progress());
    if (!searched && searched.error().kind == ErrorKind::Cancelled)
        session.console().note("the results so far are kept; the same command goes on from here");
    const SearchResult found = LD_TRY(searched);
    if (found.recalled > 0)
        session.console().note(render(report::counted(found.recalled, "result")) +
                               " came from an unfinished search");
    if (found.winner) {
        const Recipe& winner = found.candidates[*found.winner].recipe;
        LD_TRY(session.keep(*LD_TRY(session.builder().build(winner, session.progress()))));
    }
    LD_TRY(session.show(report::searchReport(call.source.location, found), found.warnings));
    if (found.winner) return {};
    return fail("no recipe that was tried meets the limits; candidate {} came nearest",
                *found.best + 1);
}

}  // namespace

void declareSearch(CLI::App& program, Invocation& call) {
    const auto flags = std::make_shared<SearchFlags>();
    SearchOptions& options = flags->options;
    CLI::App& command = declareModelVerb(
        program, call, "search", "Find the fastest recipe within limits on loss and memory",
        [flags](Session& session) { return showSearch(session, *flags); });
    declareDataFlags(command, call.data);
    addReal(
        command, "--max-loss", 0, 100, [&options](double points) { options.maxLoss = points; },
        "Points that the score may lose against the float model");
    for (const char* name : {"--data", "--max-loss"}) setRequired(command, name);
    addText(command, "--max-ram", "SIZE", flags->ram, "For tensors and an NPU's scratch: 256K");
    addText(command, "--max-flash", "SIZE", flags->flash, "For the program: 2M");
    addText(command, "--score", "KEY", options.score,
            "What the loss is of, as JSON names it: top1, mean_iou, agreement");
    addInteger(
        command, "--max-builds", 1, 1'000'000, [&options](int count) { options.maxBuilds = count; },
        "Stop improving after this many (default 200)");
    addSwitch(command, "--fresh", flags->fresh, "Discard what an unfinished search has left");
    declareOneDevice(command, call);
    addInteger(
        command, "--threads", 0, 1024, [&options](int count) { options.threads = count; },
        "For the runtime (default: its own choice)");
    declareTaskFlags(command, options.scoring);
}

}  // namespace lowerdeck::cli
