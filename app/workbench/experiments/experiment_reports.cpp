#include "app/workbench/experiments/experiment_reports.h"

#include "compiler_core/metrics/difference.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/report/diagnosis_tables.h"
#include "compiler_core/report/recipe_text.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck::report {
namespace {

/// As a shell takes them.
Text flagsText(const RecipeEdit& edit) {
    std::vector<std::string> words = flagsOf(edit);
    for (std::string& word : words) word = shellWord(word);
    return names(words, " ");
}

Json coverageJson(const Coverage& coverage) {
    return {{"partitions", coverage.partitions},
            {"operators_left", coverage.operatorsLeft},
            {"work_percent", coverage.workPercent},
            {"converted_bytes", coverage.convertedBytes}};
}

/// The result is as `evaluate` prints it, without each sample's answers.
void addFigures(Json& json, const Coverage& coverage, RunResult result) {
    if (result.accuracy) result.accuracy->answers = result.accuracy->floatAnswers = "";
    json.update(coverageJson(coverage));
    json["ram_bytes"] = ramOf(result);
    json["result"] = toJson(result);
}

Json remedyFiguresJson(const RemedyFigures& figures) {
    Json json = coverageJson(figures.coverage);
    json.update({{"snr_db", figures.snrDb},
                 {"changed_percent", orNull(figures.changedPercent)},
                 {"arena_bytes", figures.arenaBytes},
                 {"estimate", figures.estimate ? toJson(*figures.estimate) : Json()}});
    return json;
}

Text kindCell(Remedy::Kind kind) {
    if (kind == Remedy::Kind::Exact)
        return tr("Exact").tipped(tr("The same function, up to rounding."));
    if (kind == Remedy::Kind::Setting)
        return tr("Setting").tipped(tr("Your application may have to follow this change."));
    return tr("Approximate")
        .tipped(tr("It changes what the model computes."))
        .marked(Mark::Warning);
}

Text verdictText(const Bisection& found) {
    if (found.culprit) return tr("%1 is at fault", found.culprit->name);
    return found.verdict == Bisection::Verdict::Agrees
               ? tr("The device agrees with the simulation")
               : tr("The device differs, but moving no one operator cures it");
}

Text candidateText(Recipe recipe, const std::optional<Rung>& rung) {
    if (!rung) return settingsText(recipe, 4);
    recipe.tuned.reset();
    return dotted(
        {settingsText(recipe, 4), rung->coarse > 0 ? tr("fewer levels: %1", rung->coarse) : Text(),
         rung->pruned > 0 ? tr("pruned: %1", rung->pruned) : Text(),
         rung->lowRank > 0 ? tr("low rank: %1", rung->lowRank) : Text(),
         rung->sparse > 0 ? tr("2:4 sparse: %1", rung->sparse) : Text(),
         rung->degree.isDistilled ? tr("distilled") : Text(), decibels(snrDbOf(1, rung->noise))});
}

Text lossTitle(const SearchResult& found) {
    return found.floatScore.kind == ScoreKind::Snr ? tr("Relative error")
                                                   : scoreTitle(found.floatScore);
}

Text targetCell(const TargetRow& row) {
    Text name =
        dotted({phrase(row.target->title),
                row.coverage || !row.error ? Text(precisionName(row.recipe.precision, row.target))
                                           : sentence(*row.error)});
    name.italic = !row.complete;
    if (!row.error) return name;
    return std::move(name)
        .tipped(sentence(*row.error))
        .marked(row.coverage ? Mark::Note : Mark::Error);
}

}  // namespace

Text remedyTitle(const Remedy& remedy) {
    return capitalized(list({remedy.steps.begin(), remedy.steps.end()}));
}

Text latestCandidateText(const SearchResult& soFar) {
    const Candidate& latest = soFar.candidates.back();
    return phrase("candidate %1: loses %2 (%3)",
                  {soFar.candidates.size(),
                   list({fixed(latest.loss, 2), latencyCell(latest.result),
                         knownBytes(latest.result.programBytes)}),
                   candidateText(latest.recipe, latest.compression)});
}

Section remediesSection(const Remedies& found) {
    Table table{.columns = {{tr("Remedy")},
                            {tr("Kind")},
                            {tr("Partitions")},
                            {tr("Not delegated")},
                            {tr("Work delegated")},
                            {tr("Converted")},
                            {tr("SNR, simulated")},
                            {tr("Latency")}}};
    const auto add = [&](Text title, Text kind, const RemedyFigures& figures) -> Row& {
        const Coverage& coverage = figures.coverage;
        return table.add({std::move(title), std::move(kind), coverage.partitions,
                          coverage.operatorsLeft, share(coverage.workPercent),
                          bytes(coverage.convertedBytes), decibels(figures.snrDb),
                          latencyCell({.estimate = figures.estimate})});
    };
    add(tr("As it is"), {}, found.before).cells[0].italic = true;
    for (const Remedy& remedy : found.remedies) {
        add(dotted({remedyTitle(remedy), someOf(remedy.nodes, 3)}), kindCell(remedy.kind),
            remedy.figures)
            .origins = remedy.nodes;
    }
    return {dotted({found.remedies.empty() ? tr("Nothing that was tried helps") : Text(),
                    tr("builds tried: %1", found.builds),
                    tr("SNR against the float model; samples: %1", found.samples)}),
            std::move(table)};
}

Section searchSection(const SearchResult& found) {
    Table table{.columns = {{"#"},
                            {tr("Recipe")},
                            {tr("Loss"), "loss", tr("In points against the float model")},
                            {tr("Held out"), "held_out_loss"},
                            {tr("Latency")},
                            {tr("RAM")},
                            {tr("Flash")},
                            {.title = "Limits", .secondary = true}},
                .wideColumn = 1};
    for (const auto& [recipe, coverage, result, loss, meets, heldOut, rung, expected] :
         found.candidates) {
        const Text whole = settingsText(recipe);
        Text settings = candidateText(recipe, rung)
                            .tipped(meets ? whole : tr("Misses the limits: %1", whole))
                            .marked(meets ? Mark::None : Mark::Warning);
        if (table.rows.size() == found.winner) settings.mark = Mark::Check;
        table.add({table.rows.size() + 1, std::move(settings), fixed(loss, 2), fixed(heldOut, 2),
                   latencyCell(result), ramCell(result, coverage.partitions),
                   knownBytes(result.programBytes), meets ? "met" : "missed"});
    }
    return {dotted({found.winner ? tr("Candidate %1 wins", *found.winner + 1) : Text(),
                    list({lossTitle(found), found.candidates.front().result.accuracy->provenance}),
                    tr("samples: %1, and %2 held out", found.samples, found.heldOutSamples)}),
            std::move(table)};
}

Section bisectSection(const Bisection& found) {
    Table table{.columns = {{tr("Run"), "what"},
                            {tr("Outcome")},
                            {tr("SNR against the simulation"), "snr_db"}}};
    const auto add = [&](Text what, bool differs, double snrDb) -> Row& {
        return table.add({std::move(what),
                          differs ? tr("Differs").marked(Mark::Warning) : tr("Agrees"),
                          decibels(snrDb)});
    };
    for (const auto& [what, snrDb, differs] : found.steps) add(sentence(what), differs, snrDb);
    if (const std::optional<Reproducer>& made = found.reproducer)
        add(tr("The reproducer."), made->showsFault, made->gap.snrDb()).summary = true;
    return {dotted({verdictText(found), list({phrase(found.device), found.provenance}),
                    tr("runs: %1", found.runs)}),
            std::move(table)};
}

Section surveySection(const Survey& survey) {
    Section section{tr("Choose test data to see accuracy"),
                    {.columns = {{tr("Target")},
                                 {tr("Work delegated")},
                                 {tr("Partitions")},
                                 {tr("Size")},
                                 {tr("RAM")},
                                 {tr("Accuracy")},
                                 {tr("Latency")},
                                 {.title = tr("Not delegated"), .secondary = true}}}};
    for (const TargetRow& row : survey.rows) {
        std::vector<Text>& cells = section.table.add({targetCell(row)}).cells;
        if (!row.coverage) continue;
        Text score;
        if (const auto& accuracy = row.result.accuracy; accuracy && !scoresOf(*accuracy).empty()) {
            const Score first = scoresOf(*accuracy).front();
            score = withProvenance(scoreText(first, first.value), accuracy->provenance);
            section.title = tr("Accuracy is %1; samples: %2", scoreTitle(first), accuracy->samples);
        }
        const Coverage& coverage = *row.coverage;
        cells.insert(cells.end(),
                     {share(coverage.workPercent), coverage.partitions,
                      knownBytes(row.result.programBytes), ramCell(row.result, coverage.partitions),
                      score, latencyCell(row.result), coverage.operatorsLeft});
    }
    return section;
}

Report remediesReport(const std::string& model, const Target& target, const Remedies& found) {
    Section section = remediesSection(found);
    Table flags;
    Json remedies = Json::array();
    for (const Remedy& remedy : found.remedies) {
        remedies.push_back({{"title", render(remedyTitle(remedy))},
                            {"kind", toString(remedy.kind)},
                            {"nodes", remedy.nodes},
                            {"flags", flagsOf(remedy.edit)},
                            {"after", remedyFiguresJson(remedy.figures)}});
        flags.add({remedies.size(), flagsText(remedy.edit)});
        Text& title = section.table.rows[remedies.size()].cells[0];
        title = list({remedies.size(), title}, "  ");
    }
    return {tr("%1 on %2", model, target.title),
            {std::move(section), {"Flags", std::move(flags)}},
            {{"model", model},
             {"target", target.name},
             {"samples", found.samples},
             {"provenance", toString(Provenance::Simulated)},
             {"builds", found.builds},
             {"before", remedyFiguresJson(found.before)},
             {"remedies", std::move(remedies)}},
            found.warnings};
}

Report searchReport(const std::string& model, const SearchResult& found) {
    Section section = searchSection(found);
    if (found.winner)
        section.notes = {phrase("The held-out loss is %1.", {found.heldOutProvenance})};
    Json candidates = rowsJson(section.table);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const Candidate& candidate = found.candidates[index];
        candidates[index]["meets_limits"] = candidate.meetsLimits;
        candidates[index]["recipe"] = toJson(candidate.recipe, std::filesystem::current_path());
        Json& compression = candidates[index]["compression"];
        if (const std::optional<Rung>& rung = candidate.compression) {
            compression = {
                {"coarse_layers", rung->coarse},          {"pruned_layers", rung->pruned},
                {"low_rank_layers", rung->lowRank},       {"sparse_layers", rung->sparse},
                {"distilled", rung->degree.isDistilled},  {"snr_db", snrDbOf(1, rung->noise)},
                {"expected_loss", candidate.expectedLoss}};
        }
        addFigures(candidates[index], candidate.coverage, candidate.result);
    }
    return {phrase("%1: %2 of %3 were worth scoring",
                   {model, candidates.size(), counted(found.builds, "build")}),
            {std::move(section)},
            {{"model", model},
             {"score", found.floatScore.key},
             {"float_score", found.floatScore.value},
             {"samples", found.samples},
             {"held_out_samples", found.heldOutSamples},
             {"held_out_provenance", toString(found.heldOutProvenance)},
             {"builds", found.builds},
             {"recalled", found.recalled},
             {"winner", orNull(found.winner)},
             {"nearest", orNull(found.best)},
             {"candidates", std::move(candidates)}},
            found.warnings};
}

Report bisectReport(const std::string& model, const Bisection& found,
                    const std::optional<std::string>& folder) {
    Section section = bisectSection(found);
    Json steps = rowsJson(section.table);
    for (std::size_t index = 0; index < steps.size(); ++index)
        steps[index]["differs"] = found.steps[index].differs;
    Table facts;
    if (found.culprit) {
        facts.addFact("at fault",
                      fmt::format("'{}' ({}) {}", found.culprit->name, found.culprit->op,
                                  found.verdict == Bisection::Verdict::Tapped
                                      ? "is wrong for the inputs that it had"
                                      : "makes the outputs wrong while it is delegated"));
    }
    Json others = Json::array();
    for (const Layer& layer : found.others) {
        facts.addFact("also wrong", layer.name);
        others.push_back(layerJson(layer));
    }
    facts.addFact("way round", flagsText(found.edit));
    Json reproducer;
    if (const std::optional<Reproducer>& made = found.reproducer) {
        const double error = made->gap.difference.maxAbsoluteError;
        facts.addFact("reproducer",
                      phrase("errors up to %1; %2",
                             {number(error), folder ? "in " + *folder : "save it with -o FOLDER"}));
        reproducer = {{"folder", orNull(folder)},
                      {"shows_fault", made->showsFault},
                      {"max_abs_error", error},
                      {"max_steps", orNull(made->gap.steps())}};
    }
    return {tr("%1 on %2", model, samples(found.samples)),
            {std::move(section), {{}, std::move(facts)}},
            {{"model", model},
             {"ran_on", found.device},
             {"provenance", toString(found.provenance)},
             {"samples", found.samples},
             {"runs", found.runs},
             {"verdict", toString(found.verdict)},
             {"culprit", found.culprit ? layerJson(*found.culprit) : Json()},
             {"others", std::move(others)},
             {"flags", flagsOf(found.edit)},
             {"steps", std::move(steps)},
             {"reproducer", std::move(reproducer)}},
            found.warnings};
}

Report surveyReport(const std::string& model, const Survey& survey) {
    Section section = surveySection(survey);
    Table errors;
    Json rows = Json::array();
    for (const TargetRow& row : survey.rows) {
        section.table.rows[rows.size()].cells[0] =
            dotted({row.target->name, precisionName(row.recipe.precision, row.target)});
        errors.addFact(row.target->name, row.error);
        Json& json =
            rows.emplace_back(Json{{"target", row.target->name},
                                   {"precision", toString(row.recipe.precision)},
                                   {"trouble", row.error ? Json(row.error->message()) : Json()}});
        if (row.coverage) addFigures(json, *row.coverage, row.result);
    }
    return {model,
            {std::move(section), {"Missing figures", std::move(errors)}},
            {{"model", model}, {"targets", std::move(rows)}},
            survey.warnings};
}

}  // namespace lowerdeck::report
