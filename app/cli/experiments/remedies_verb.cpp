#include <nlohmann/json.hpp>

#include "app/cli/experiments/figures.h"
#include "app/cli/experiments/verbs.h"
#include "app/cli/reports/accuracy_reports.h"
#include "app/cli/reports/table.h"
#include "app/cli/session/session.h"
#include "app/workbench/experiments/remedies.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/run_result_json.h"

namespace lowerdeck::cli {
namespace {

struct RemediesReport {
    std::string model;
    const Target& target;
    const Remedies& found;
};

std::string remedyTitle(const Remedy& remedy) {
    std::vector<std::string> steps;
    steps.reserve(remedy.steps.size());
    for (const Error& step : remedy.steps) steps.push_back(step.message());
    return joined(steps);
}

Json jsonOf(const RemedyFigures& figures) {
    Json json = coverageJson(figures.coverage);
    json.update({{"snr_db", figures.snrDb},
                 {"changed_percent", orNull(figures.changedPercent)},
                 {"arena_bytes", figures.arenaBytes},
                 {"estimate", figures.estimate ? toJson(*figures.estimate) : Json()}});
    return json;
}

std::string asJson(const RemediesReport& report) {
    Json remedies = Json::array();
    for (const Remedy& remedy : report.found.remedies) {
        remedies.push_back({{"title", remedyTitle(remedy)},
                            {"kind", toString(remedy.kind)},
                            {"nodes", remedy.nodes},
                            {"flags", flagsOf(remedy.edit)},
                            {"after", jsonOf(remedy.figures)}});
    }
    return lineOf({{"model", report.model},
                   {"target", report.target.name},
                   {"samples", report.found.samples},
                   {"provenance", toString(Provenance::Simulated)},
                   {"builds", report.found.builds},
                   {"before", jsonOf(report.found.before)},
                   {"remedies", remedies}},
                  report.found.warnings);
}

std::string asText(const RemediesReport& report) {
    const Remedies& found = report.found;
    Table table("rllrrrrrr", {"", "remedy", "kind", "partitions", "left", "work", "converted",
                              "SNR dB", "latency"});
    const auto add = [&](std::string number, std::string title, std::string kind,
                         const RemedyFigures& figures) {
        const Coverage& coverage = figures.coverage;
        table.add({std::move(number), std::move(title), std::move(kind),
                   std::to_string(coverage.partitions), std::to_string(coverage.operatorsLeft),
                   shareText(coverage.workPercent, 100), sizeText(coverage.convertedBytes),
                   decibelText(figures.snrDb), latencyText({.estimate = figures.estimate})});
    };
    add("", "as it is", "", found.before);
    Table flags("rl");
    for (std::size_t index = 0; index < found.remedies.size(); ++index) {
        const Remedy& remedy = found.remedies[index];
        add(std::to_string(index + 1), remedyTitle(remedy), std::string(toString(remedy.kind)),
            remedy.figures);
        flags.add({std::to_string(index + 1), flagsText(remedy.edit)});
    }
    return fmt::format(
        "{} on {}: {} of the edits that were tried help\n\n{}\n"
        "'left' counts operators that are not on {}. The SNR is against the float "
        "model, simulated on {}.\n{}",
        printable(report.model), report.target.title, found.remedies.size(), table.text(),
        report.target.accelerator()->title(), counted(found.samples, "sample"),
        flags.section("Flags"));
}

Result<void> showRemedies(Session& session, std::size_t chosen) {
    const Invocation& call = session.call();
    if (chosen > 0 && !call.recipe.saveAs)
        return fail("--apply needs --save-recipe").as(ErrorKind::WrongCall);
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    const RemedyOptions options{LD_TRY(session.deployOptions(recipe)).data};
    const BuildPtr build = LD_TRY(session.build(recipe));
    const Remedies found =
        LD_TRY(findRemedies(session.builder(), build, options, session.progress()));
    LD_TRY(session.show(RemediesReport{call.source.location, **findTarget(recipe.target), found},
                        found.warnings));
    if (chosen > found.remedies.size())
        return fail("there is no remedy {} to apply, of {}", chosen, found.remedies.size());
    const Remedy* remedy = chosen > 0 ? &found.remedies[chosen - 1] : found.advised();
    if (call.recipe.saveAs) {
        session.console().note(remedy != nullptr
                                   ? "the saved recipe has: " + remedyTitle(*remedy)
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
