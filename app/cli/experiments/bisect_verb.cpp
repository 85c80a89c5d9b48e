#include <nlohmann/json.hpp>

#include "app/cli/experiments/figures.h"
#include "app/cli/experiments/verbs.h"
#include "app/cli/reports/accuracy_reports.h"
#include "app/cli/reports/table.h"
#include "app/cli/session/session.h"
#include "app/workbench/experiments/bisect.h"

namespace lowerdeck::cli {
namespace {

struct BisectFlags {
    BisectOptions options;
    Flag folder;
};

struct BisectReport {
    std::string model;
    const Bisection& found;
    Flag saved;
};

std::string asJson(const BisectReport& report) {
    const Bisection& found = report.found;
    Json steps = Json::array();
    for (const auto& [what, snrDb, differs] : found.steps)
        steps.push_back({{"what", what.message()}, {"snr_db", snrDb}, {"differs", differs}});
    Json others = Json::array();
    for (const Layer& layer : found.others) others.push_back(layerJson(layer));
    Json reproducer;
    if (const std::optional<Reproducer>& made = found.reproducer) {
        reproducer = {{"folder", orNull(report.saved)},
                      {"shows_fault", made->showsFault},
                      {"max_abs_error", made->gap.difference.maxAbsoluteError},
                      {"max_steps", orNull(made->gap.steps())}};
    }
    return lineOf({{"model", report.model},
                   {"ran_on", found.device},
                   {"provenance", toString(found.provenance)},
                   {"samples", found.samples},
                   {"runs", found.runs},
                   {"verdict", toString(found.verdict)},
                   {"culprit", found.culprit ? layerJson(*found.culprit) : Json()},
                   {"others", others},
                   {"flags", flagsOf(found.edit)},
                   {"steps", steps},
                   {"reproducer", reproducer}},
                  found.warnings);
}

std::string verdictText(const Bisection& found) {
    using enum Bisection::Verdict;
    if (found.verdict == Agrees) return "agrees with the simulation, within rounding";
    if (found.verdict == Unexplained) return "differs, but moving no one operator cures it";
    return fmt::format("'{}' ({}) {}", found.culprit->name, found.culprit->op,
                       found.verdict == Tapped ? "is wrong for the inputs that it had"
                                               : "makes the outputs wrong while it is delegated");
}

std::string asText(const BisectReport& report) {
    const Bisection& found = report.found;
    Table steps("lrl", {"run", "SNR dB", ""});
    for (const auto& [what, snrDb, differs] : found.steps)
        steps.add({what.message(), decibelText(snrDb), differs ? "differs" : "agrees"});
    Table facts("ll");
    facts.add({"verdict", verdictText(found)});
    for (const Layer& layer : found.others) facts.add({"also wrong", layer.name});
    if (!found.edit.empty()) facts.add({"way round", flagsText(found.edit)});
    if (const std::optional<Reproducer>& made = found.reproducer) {
        facts.add({"reproducer",
                   fmt::format("{}, with errors up to {:.4g}; {}",
                               made->showsFault ? "shows the fault" : "does not show it",
                               made->gap.difference.maxAbsoluteError,
                               report.saved ? "in " + *report.saved : "save it with -o FOLDER")});
    }
    return fmt::format("{} on {}, {}: {} of {}, against the simulation\n\n{}\n{}",
                       printable(report.model), printable(found.device), toString(found.provenance),
                       counted(found.runs, "run"), counted(found.samples, "sample"), steps.text(),
                       facts.text());
}

Result<void> showBisection(Session& session, BisectFlags flags) {
    const Invocation& call = session.call();
    if (flags.folder) LD_TRY(requireRoomForReproducer(*flags.folder));
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    flags.options.data = LD_TRY(session.deployOptions(recipe)).data;
    Device* device = LD_TRY(session.device());
    if (device == nullptr) {
        return fail("bisect compares a device with the simulation in LibTorch; name another device")
            .as(ErrorKind::WrongCall);
    }
    const BuildPtr build = LD_TRY(session.build(recipe));
    const Bisection found =
        LD_TRY(bisect(session.builder(), build, *device, flags.options, session.progress()));
    const Result<void> saved = found.reproducer && flags.folder
                                   ? saveReproducer(*found.reproducer, *flags.folder)
                                   : Result<void>();
    LD_TRY(session.show(BisectReport{call.source.location, found, saved ? flags.folder : Flag()},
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
