#include <nlohmann/json.hpp>

#include "app/cli/reports/accuracy_reports.h"
#include "compiler_core/base/json_file.h"

namespace lowerdeck::cli {

std::string lineOf(Json json, const std::vector<Message>& warnings) {
    Json& messages = json["warnings"] = Json::array();
    for (const Message& warning : warnings) messages.push_back(warning.message());
    return jsonText(json) + '\n';
}

Json layerJson(const Layer& layer) {
    return {{"name", layer.name},
            {"op", layer.op},
            {"module", layer.module},
            {"origins", layer.origins},
            {"backend", layer.backend.empty() ? Json() : Json(layer.backend)},
            {"dtype", toString(layer.dtype)}};
}

namespace {

Json gapJson(const std::optional<Gap>& gap) {
    if (!gap) return {};
    const Difference& difference = gap->difference;
    return {{"snr_db", difference.snrDb()},
            {"cosine", difference.cosine()},
            {"max_abs_error", difference.maxAbsoluteError},
            {"mean_abs_error", difference.meanAbsoluteError()},
            {"max_steps", orNull(gap->steps())},
            {"not_finite", difference.notFinite}};
}

Json costJson(const OutputCost& cost) {
    return {{"snr_db", cost.snrDb()}, {"changed_percent", orNull(cost.classes.percent())}};
}

Json sideJson(const Comparison::Side& side) {
    if (side.ranOn.empty()) return {};
    return {{"ran_on", side.ranOn}, {"provenance", toString(side.provenance)}};
}

Json checkJson(const Check& check) {
    const std::optional<Check::Place>& place = check.place;
    Json json{{"check", toString(check.kind)},
              {"passed", check.passed},
              {"value", check.value},
              {"limit", check.limit},
              {"message", check.finding.message()},
              {"sample", place ? Json(place->sample) : Json()},
              {"sample_name", place ? Json(place->sampleName) : Json()},
              {"output", place ? Json(place->output) : Json()},
              {"layer", nullptr}};
    if (const std::optional<Divergence>& divergence = check.divergence) {
        Json& layer = json["layer"] = layerJson(divergence->layer);
        layer["miscomputed"] = divergence->miscomputed;
        layer["error"] = gapJson(divergence->gap);
    }
    return json;
}

}  // namespace

std::string asJson(const LayersReport& report) {
    const LayerErrors& errors = report.errors;
    Json layers = Json::array();
    for (const LayerError& row : errors.layers) {
        Json json = layerJson(row.layer);
        json["alone"] = gapJson(row.alone);
        json["simulated"] = gapJson(row.simulated);
        json["device"] = gapJson(row.device);
        json["device_to_simulated"] = gapJson(row.deviceToSimulated);
        json["own"] = gapJson(row.own);
        json["miscomputed"] = row.miscomputed;
        json["clipped_percent"] = orNull(row.clippedPercent);
        layers.push_back(std::move(json));
    }
    return lineOf({{"model", report.model},
                   {"samples", errors.samples},
                   {"device", sideJson({errors.device, errors.provenance})},
                   {"layers", std::move(layers)}},
                  errors.warnings);
}

std::string asJson(const RankingReport& report) {
    const Ranking& ranking = report.ranking;
    Json layers = Json::array();
    for (const RankedLayer& row : ranking.layers) {
        Json json = layerJson(row.layer);
        json.update(costJson(row.cost));
        json["noise_percent"] = ranking.percentOfNoise(row);
        layers.push_back(std::move(json));
    }
    return lineOf({{"model", report.model},
                   {"samples", ranking.sampleCount},
                   {"provenance", toString(Provenance::Simulated)},
                   {"rounded", report.rounded},
                   {"whole", costJson(ranking.whole)},
                   {"layers", std::move(layers)}},
                  ranking.warnings);
}

std::string asJson(const CompareReport& report) {
    const Comparison& comparison = report.comparison;
    Json checks = Json::array();
    for (const Check& check : comparison.checks) checks.push_back(checkJson(check));
    Json reference = sideJson(comparison.reference);
    if (!reference.is_null()) reference["kind"] = toString(report.reference);
    return lineOf({{"model", report.model},
                   {"passed", comparison.misses() == 0},
                   {"samples", comparison.samples},
                   {"device", sideJson(comparison.subject)},
                   {"reference", std::move(reference)},
                   {"checks", std::move(checks)}},
                  comparison.warnings);
}

}  // namespace lowerdeck::cli
