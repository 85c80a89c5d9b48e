#include "app/cli/experiments/verbs.h"
#include "app/cli/session/session.h"
#include "app/workbench/experiments/experiment_reports.h"

namespace lowerdeck::cli {
namespace {

struct BisectFlags {
    BisectOptions options;
    Flag folder;
};

Result<void> showBisection(Session& session, BisectFlags flags) {
    const Invocation& call = session.call();
    if (flags.folder) LD_TRY(requireRoomForReproducer(*flags.folder));
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    flags.options.data = LD_TRY(session.deployOptions(recipe)).data;
    Device* device = LD_TRY(session.device());
    const BuildPtr build = LD_TRY(session.build(recipe));
    const Bisection found =
        LD_TRY(bisect(session.builder(), build, *device, flags.options, session.progress()));
    const Result<void> saved = found.reproducer && flags.folder
                                   ? saveReproducer(*found.reproducer, *flags.folder)
                                   : Result<void>();
    LD_TRY(session.show(
        report::bisectReport(call.source.location, found, saved ? flags.folder : Flag()),
        found.warnings));
    LD_TRY(saved);
    LD_TRY(session.keep(*LD_TRY(session.builder().build(
        edited(build->recipe, found.edit, build->model->origins), session.progress()))));
    if (found.verdict == Bisection::Verdict::Agrees) return {};
    return fail("{} differs from the simulation", found.device);
}

}  // namespace

void declareBisect(CLI::App& program, Invocation& call) {
    const auto flags = std::make_shared<BisectFlags>();
    CLI::App& command = declareModelVerb(
        program, call, "bisect", "Find the operator that a device gets wrong; a fault exits with 1",
        [flags](Session& session) { return showBisection(session, *flags); });
    addText(command, "--data", "DATA", call.data.location,
            "The samples to run (default: the calibration data)");
    addText(command, "-o,--reproducer", "FOLDER", flags->folder, "Save the reproducer there");
    addInteger(
        command, "--taps-at-once", 0, 1'000'000,
        [flags](int count) { flags->options.maxTapsAtOnce = count; },
        "Extra outputs in one program; with 0, operators are only moved");
    declareOneDevice(command, call);
}

}  // namespace lowerdeck::cli
