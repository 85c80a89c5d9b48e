#include <nlohmann/json.hpp>

#include "app/cli/experiments/figures.h"
#include "app/cli/experiments/verbs.h"
#include "app/cli/reports/accuracy_reports.h"
#include "app/cli/reports/score_reports.h"
#include "app/cli/reports/table.h"
#include "app/cli/session/scoring_flags.h"
#include "app/cli/session/session.h"
#include "app/options/flag_values.h"
#include "app/workbench/experiments/search.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck::cli {
namespace {

struct SearchFlags {
    SearchOptions options;
    Flag ram;
    Flag flash;
    bool fresh = false;
};

struct SearchReport {
    std::string model;
    const SearchResult& found;
};

/// "int8, channels-last; float: conv2d_3".
std::string choicesText(const Recipe& recipe) {
    const Target& target = **findTarget(recipe.target);
    std::string text(precisionName(target, recipe.precision));
    if (recipe.dimOrder == DimOrder::ChannelsLast) text += ", channels-last";
    std::map<std::string, std::vector<std::string>> groups;
    for (const auto& [match, delegate, precision] : recipe.rules) {
        const std::string name = match.starts_with("node:") ? match.substr(5) : match;
        if (precision) groups[precisionName(target, *precision)].push_back(name);
        if (delegate == false) groups["CPU"].push_back(name);
    }
    for (const auto& [setting, names] : groups)
        text += fmt::format("; {}: {}", setting, someOf(names));
    return text;
}

std::string pointsText(double loss) {
    return fmt::format("{:.2f}", loss);
}

std::string asJson(const SearchReport& report) {
    const SearchResult& found = report.found;
    Json candidates = Json::array();
    for (const Candidate& candidate : found.candidates) {
        Json json{{"recipe", toJson(candidate.recipe, std::filesystem::current_path())},
                  {"loss", candidate.loss},
                  {"held_out_loss", orNull(candidate.heldOutLoss)},
                  {"meets_limits", candidate.meetsLimits},
                  {"ram_bytes", ramOf(candidate.result)}};
        json.update(coverageJson(candidate.coverage));
        json["result"] = figuresJson(candidate.result);
        candidates.push_back(std::move(json));
    }
    return lineOf({{"model", report.model},
                   {"score", found.floatScore.key},
                   {"float_score", found.floatScore.value},
                   {"samples", found.samples},
                   {"held_out_samples", found.heldOutSamples},
                   {"held_out_provenance", toString(found.heldOutProvenance)},
                   {"builds", found.builds},
                   {"recalled", found.recalled},
                   {"winner", orNull(found.winner)},
                   {"nearest", orNull(found.best)},
                   {"candidates", candidates}},
                  found.warnings);
}

std::string asText(const SearchReport& report) {
    const SearchResult& found = report.found;
    Table table("rrrrrrll",
                {"", "loss", "held out", "latency", "RAM", "flash", "limits", "recipe"});
    for (std::size_t index = 0; index < found.candidates.size(); ++index) {
        const auto& [recipe, coverage, result, loss, meets, heldOut] = found.candidates[index];
        table.add({fmt::format("{}{}", index == found.winner ? "* " : "", index + 1),
                   pointsText(loss), heldOut ? pointsText(*heldOut) : "", latencyText(result),
                   ramText(result, coverage), knownSizeText(result.programBytes),
                   meets ? "met" : "missed", choicesText(recipe)});
    }
    const Candidate& best = found.candidates[found.best.value()];
    std::string text = fmt::format(
        "{}: {} of {} were worth scoring\n\n{}\nLoss is in points of {} against the float model, "
        "{} "
        "on {}.\n",
        printable(report.model), found.candidates.size(), counted(found.builds, "build"),
        table.text(),
        found.floatScore.kind == ScoreKind::Snr ? "relative error"
                                                : printable(titleOf(found.floatScore)),
        toString(best.result.accuracy->provenance), counted(found.samples, "sample"));
    if (!found.winner) return text;
    return text + fmt::format("Candidate {} wins. On {} that were held out it loses {}, {}.\n",
                              *found.winner + 1, counted(found.heldOutSamples, "sample"),
                              pointsText(*best.heldOutLoss), toString(found.heldOutProvenance));
}

void noteLatest(Console& console, const SearchResult& soFar) {
    const Candidate& latest = soFar.candidates.back();
    const std::string latency = latencyText(latest.result);
    console.note(fmt::format("candidate {}: loses {}{} ({})", soFar.candidates.size(),
                             pointsText(latest.loss), latency.empty() ? "" : ", " + latency,
                             choicesText(latest.recipe)));
}

Result<void> showSearch(Session& session, const SearchFlags& flags) {
    const Invocation& call = session.call();
    SearchOptions options = flags.options;
    if (flags.ram) options.maxRamBytes = LD_TRY(bytesOf("--max-ram", *flags.ram));
    if (flags.flash) options.maxFlashBytes = LD_TRY(bytesOf("--max-flash", *flags.flash));
    options.resume = !flags.fresh;
    options.observer = [&](const SearchResult& soFar) { noteLatest(session.console(), soFar); };
    Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    options.data = LD_TRY(session.deployOptions(recipe)).data.value();
    Device* device = LD_TRY(session.device());
    if (recipe.calibration) {  // so that --refine has something to refine
        recipe.precision = schemes::a8w8;
        recipe = LD_TRY(session.build(recipe))->recipe;
    }
    const Result<SearchResult> searched =
        search(session.builder(), recipe, device, options, session.progress());
    if (!searched && searched.error().kind == ErrorKind::Cancelled)
        session.console().note("the results so far are kept; the same command goes on from here");
    const SearchResult found = LD_TRY(searched);
    if (found.recalled > 0)
        session.console().note(counted(found.recalled, "result") +
                               " came from an unfinished search");
    if (found.winner) {
        const Recipe& winner = found.candidates[*found.winner].recipe;
        LD_TRY(session.keep(*LD_TRY(session.builder().build(winner, session.progress()))));
    }
    LD_TRY(session.show(SearchReport{call.source.location, found}, found.warnings));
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
