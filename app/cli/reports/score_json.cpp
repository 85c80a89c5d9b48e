#include <nlohmann/json.hpp>

#include "app/cli/reports/score_reports.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/metrics/pairing.h"

namespace lowerdeck::cli {
namespace {

Json classOrNull(std::int32_t number) {
    return number == noClass ? Json() : Json(number);
}

Json classesJson(const Answers& answers) {
    Json classes = Json::array();
    std::int32_t number = 0;
    for (const ClassTally& tally : talliesOf(answers)) {
        const std::string_view name = answers.nameOfClass(number++);
        if (!tally.occurs() && !answersWithMasks(answers.task)) continue;
        classes.push_back({{"class", number - 1},
                           {"name", name.empty() ? Json() : Json(name)},
                           {"labelled", tally.labelled},
                           {"answered", tally.answered},
                           {"correct", tally.correct},
                           {"recall", tally.recall()},
                           {"precision", tally.precision()},
                           {"iou", tally.iou()}});
    }
    return classes;
}

Json changeJson(const ScoreChange& change) {
    const std::optional<ConfidenceInterval>& interval = change.interval;
    return {{"value", change.score.value},
            {"baseline", change.baseline},
            {"change", change.change()},
            {"low", interval ? Json(interval->low) : Json()},
            {"high", interval ? Json(interval->high) : Json()},
            {"verdict", interval ? Json(toString(*change.verdict())) : Json()}};
}

Json changedJson(const Pairing& pairing, const ChangedRow& changed) {
    const std::size_t rows = pairing.answers.rowsPerSample();
    Json json{{"sample", changed.row / rows},
              {"row", changed.row % rows},
              {"name", pairing.answers.samples[changed.row / rows].name},
              {"effect", changed.effect}};
    if (answersWithMasks(pairing.answers.task)) {
        json["pixels"] = changed.pixels;
    } else {
        json["label"] = classOrNull(pairing.answers.rows[changed.row].label);
        json["baseline"] = classOrNull(pairing.baseline.rows[changed.row].answer);
        json["answer"] = classOrNull(pairing.answers.rows[changed.row].answer);
    }
    return json;
}

Json pairingJson(const Result<Pairing>& pairing) {
    if (!pairing) return {};
    Json json{{"scores", Json::object()},
              {"scorer", Json::object()},
              {"better", pairing->countWithEffect(1)},
              {"worse", pairing->countWithEffect(-1)},
              {"changed", Json::array()}};
    for (const ScoreChange& change : pairing->scores) {
        json[change.score.kind == ScoreKind::Own ? "scorer" : "scores"][change.score.key] =
            changeJson(change);
    }
    for (const ChangedRow& changed : pairing->changed) {
        json["changed"].push_back(changedJson(*pairing, changed));
    }
    return json;
}

}  // namespace

void addScoreDetails(Json& accuracy, const RunResult& result) {
    const Result<Answers> answers = unpackAnswers(result.accuracy->answers);
    if (!answers) return;
    accuracy["classes"] = classesJson(*answers);
    Json cells = Json::array();
    for (const Confusion& cell : confusionOf(*answers)) {
        cells.push_back(Json::array({cell.label, classOrNull(cell.answer), cell.count}));
    }
    accuracy["confusion"] = std::move(cells);
    accuracy["against_float"] = pairingJson(pairWithFloat(*result.accuracy));
    accuracy["against_run"] =
        result.baseline ? pairingJson(pairRuns(*result.accuracy, *result.baseline)) : Json();
}

}  // namespace lowerdeck::cli
