// What the command line and the HTML report show of a run's answers, where the window has charts
// and a gallery.

#include <algorithm>

#include "compiler_core/metrics/average_precision.h"
#include "compiler_core/report/report.h"
#include "compiler_core/report/score_tables.h"

namespace lowerdeck::report {
namespace {

Json classOrNull(std::int32_t number) {
    return number == noClass ? Json() : Json(number);
}

void addPrecisions(Json& json, const Answers& answers) {
    const RankedDetections ranked(answers.rows);
    for (const auto& [number, score] : ranked.byClass()) {
        json["classes"].push_back({{"class", number},
                                   {"name", textOrNull(answers.nameOfClass(number))},
                                   {"labelled", score.objects},
                                   {"ap", score.overThresholds},
                                   {"ap50", score.at50}});
    }
    if (const std::optional<AveragePrecision> mean = ranked.mean())
        json["precision_by_recall"] =
            transformed<double>(mean->precisions, [](double share) { return 100 * share; });
}

void addClasses(Json& json, const Answers& answers) {
    json["classes"] = Json::array();
    if (answers.task == Task::Detection) addPrecisions(json, answers);
    Json& classes = json["classes"];
    const std::vector<ClassTally> tallies = talliesOf(answers);
    for (std::int32_t number = 0; number < std::ssize(tallies); ++number) {
        const ClassTally& tally = tallies[number];
        if (!tally.occurs() && !answersWithMasks(answers.task)) continue;
        classes.push_back({{"class", number},
                           {"name", textOrNull(answers.nameOfClass(number))},
                           {"labelled", tally.labelled},
                           {"answered", tally.answered},
                           {"correct", tally.correct},
                           {"recall", tally.recall()},
                           {"precision", tally.precision()},
                           {"iou", tally.iou()}});
    }
    Json& cells = json["confusion"] = Json::array();
    for (const Confusion& cell : confusionOf(answers))
        cells.push_back(Json::array({cell.label, classOrNull(cell.answer), cell.count}));
}

Json pairingJson(const Result<Pairing>& pairing) {
    if (!pairing) return {};
    Json json{{"scores", Json::object()},
              {"scorer", Json::object()},
              {"better", pairing->countWithEffect(1)},
              {"worse", pairing->countWithEffect(-1)},
              {"changed", Json::array()}};
    for (const ScoreChange& change : pairing->scores) {
        const std::optional<ConfidenceInterval>& interval = change.interval;
        json[change.score.kind == ScoreKind::Own ? "scorer" : "scores"][change.score.key] = {
            {"value", change.score.value},
            {"baseline", change.baseline},
            {"change", change.change()},
            {"low", interval ? Json(interval->low) : Json()},
            {"high", interval ? Json(interval->high) : Json()},
            {"verdict", interval ? Json(toString(*change.verdict())) : Json()}};
    }
    const Answers& answers = pairing->answers;
    for (const auto& [row, effect, pixels] : pairing->changed) {
        const std::size_t sample = row / answers.rowsPerSample();
        Json& added = json["changed"].emplace_back(Json{{"sample", sample},
                                                        {"row", row % answers.rowsPerSample()},
                                                        {"name", answers.samples[sample].name},
                                                        {"effect", effect}});
        if (answersWithMasks(answers.task)) {
            added["pixels"] = pixels;
        } else if (answers.task == Task::Detection) {
            added["boxes"] = pixels;
        } else {
            added["label"] = classOrNull(answers.rows[row].label);
            added["baseline"] = classOrNull(pairing->baseline.rows[row].answer);
            added["answer"] = classOrNull(answers.rows[row].answer);
        }
    }
    return json;
}

Section mostConfused(const Answers& answers, std::vector<Confusion> cells) {
    constexpr std::size_t maxRows = 20;
    std::erase_if(cells, [](const Confusion& cell) { return cell.label == cell.answer; });
    std::ranges::stable_sort(cells, std::greater(), &Confusion::count);
    cells.resize(std::min(cells.size(), maxRows));
    Table table{.columns = {{"Label"}, {"Answer"}, {"Count"}}};
    for (const Confusion& cell : cells)
        table.add({classText(answers, cell.label), classText(answers, cell.answer), cell.count});
    return {"Most confused (the whole matrix: --json)", std::move(table)};
}

Section confusionMatrix(const Answers& answers) {
    constexpr std::size_t maxColumns = 21;
    const std::vector<Confusion> cells = confusionOf(answers);
    std::map<std::int32_t, std::size_t> columns;
    for (const Confusion& cell : cells) columns[cell.label] = columns[cell.answer] = 0;
    if (columns.size() > maxColumns) return mostConfused(answers, cells);
    Table table{.columns = {Column()}};
    for (auto& [number, column] : columns) {
        column = table.columns.size();
        table.columns.push_back({number == noClass ? "none" : Text(number)});
    }
    std::int32_t label = noClass;
    for (const Confusion& cell : cells) {
        if (table.rows.empty() || cell.label != label) {
            label = cell.label;
            table.add(std::vector(table.columns.size(), Text(".").valued(0))).cells[0] =
                list({label, answers.nameOfClass(label)}, " ");
        }
        table.rows.back().cells[columns[cell.answer]] = cell.count;
    }
    return {"Confusion matrix (a row a label, a column an answer)", std::move(table)};
}

Text effectText(const Answers& answers, int effect) {
    if (answers.task != Task::Detection || effect == 0) return {};
    return effect < 0 ? tr("▼ worse") : tr("▲ better");
}

Section changedAnswers(const Pairing& pairing, const Text& baseline, bool all) {
    constexpr std::size_t few = 8;
    const Answers& answers = pairing.answers;
    const std::size_t count = pairing.changed.size();
    const std::size_t shown = all ? count : std::min(count, few);
    Table table{.columns = {{tr("Sample")},
                            {tr("Label")},
                            {baseline},
                            {tr("Now")},
                            {answers.task == Task::Detection ? tr("Boxes") : tr("Pixels")}}};
    for (const auto& [row, effect, pixels] : std::span(pairing.changed).first(shown)) {
        const std::size_t rows = answers.rowsPerSample();
        Text name = answers.samples[row / rows].name;
        if (rows > 1) name = tr("%1, row %2", name, row % rows);
        if (answersWithMasks(answers.task) || answers.task == Task::Detection) {
            table.add({name,
                       {},
                       {},
                       effectText(answers, effect),
                       pixels > 0 || answersWithMasks(answers.task) ? share(pixels) : Text()});
        } else {
            table.add({name, answers.labelled ? classText(answers, answers.rows[row].label) : "",
                       classText(answers, pairing.baseline.rows[row].answer),
                       classText(answers, answers.rows[row].answer)});
        }
    }
    Text title = changedText(pairing);
    if (count == 0 && !answers.rows.empty()) return {.notes = {title}};
    if (shown < count) title = tr("%1 (the first %2; all: --by-class)", title, shown);
    return {title, std::move(table)};
}

}  // namespace

std::vector<Section> scoreSections(const RunResult& result, bool byClass, Json* json) {
    if (!result.accuracy) return {};
    const Accuracy& accuracy = *result.accuracy;
    const Result<Pairing> withFloat = pairWithFloat(accuracy);
    const Result<Pairing> withRun =
        result.baseline ? pairRuns(accuracy, *result.baseline) : Error();
    std::vector<Section> sections;
    const auto add = [&](Text title, const Result<Pairing>& pairing, const Text& baseline) {
        Table table = scoreTable(accuracy, pairing ? &*pairing : nullptr, tr("Now"), baseline);
        if (table.isBlank(2)) table.columns[1].title = tr("Value");  // nothing to set "now" against
        sections.push_back({std::move(title), std::move(table)});
        if (pairing && pairing->answers.givesAnswers())
            sections.push_back(changedAnswers(*pairing, baseline, byClass));
    };
    const Text title = tr("Scores (%1)", scoreSource(result));
    add(withFloat ? tr("%1, against the float model (measured with LibTorch)", title) : title,
        withFloat, tr("Float"));
    if (withRun) {
        add(phrase("Against the earlier run (%1 on the same samples)",
                   {result.baseline->provenance}),
            withRun, "Earlier");
    }
    const Result<Answers> answers = unpackAnswers(accuracy.answers);
    if (!answers) return sections;
    if (byClass || answersWithMasks(answers->task))
        sections.push_back({tr("Classes"), classTable(*answers, nullptr)});
    if (byClass) sections.push_back(confusionMatrix(*answers));
    if (json != nullptr) {
        addClasses(*json, *answers);
        (*json)["against_float"] = pairingJson(withFloat);
        (*json)["against_run"] = pairingJson(withRun);
    }
    return sections;
}

}  // namespace lowerdeck::report
