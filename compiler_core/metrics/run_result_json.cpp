#include "compiler_core/metrics/run_result_json.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler_core/json_file.h"

namespace lowerdeck {
namespace {

constexpr std::array scores{std::pair{"top1", &Accuracy::top1},
                            std::pair{"top5", &Accuracy::top5},
                            std::pair{"pixel_accuracy", &Accuracy::pixelAccuracy},
                            std::pair{"mean_iou", &Accuracy::meanIou},
                            std::pair{"agreement", &Accuracy::agreement},
                            std::pair{"snr_db", &Accuracy::snrDb}};

Json toJson(const Accuracy& accuracy) {
    Json json{{"samples", accuracy.samples}};
    for (const auto& [key, field] : scores) json[key] = orNull(accuracy.*field);
    json["provenance"] = toString(accuracy.provenance);
    return json;
}

Json toJson(const Latency& latency) {
    return {{"median_ms", latency.medianMs},
            {"p10_ms", latency.p10Ms},
            {"p90_ms", latency.p90Ms},
            {"runs", latency.runs},
            {"warm_up_runs", latency.warmUpRuns},
            {"threads", latency.threads},
            {"provenance", toString(latency.provenance)}};
}

template <typename Count>
Result<void> readCount(const Json& json, std::string_view key, Count& count) {
    std::int64_t number = 0;
    LD_TRY(readMember(json, key, number));
    if (number < 0 || !std::in_range<Count>(number)) {
        return fail("\"{}\" cannot be {}", key, number);
    }
    count = static_cast<Count>(number);
    return {};
}

Result<Provenance> provenanceOf(const Json& json) {
    std::string name;
    LD_TRY(readMember(json, "provenance", name));
    for (const auto known : {Provenance::Measured, Provenance::Simulated, Provenance::Estimated}) {
        if (toString(known) == name) return known;
    }
    return fail("\"provenance\" must be measured, simulated or estimated, not '{}'", name);
}

Result<Accuracy> accuracyOf(const Json& json) {
    Accuracy accuracy;
    LD_TRY(readCount(json, "samples", accuracy.samples));
    for (const auto& [key, field] : scores) LD_TRY(readMember(json, key, accuracy.*field));
    accuracy.provenance = LD_TRY(provenanceOf(json));
    return accuracy;
}

Result<Latency> latencyOf(const Json& json) {
    Latency latency;
    LD_TRY(readMember(json, "median_ms", latency.medianMs));
    LD_TRY(readMember(json, "p10_ms", latency.p10Ms));
    LD_TRY(readMember(json, "p90_ms", latency.p90Ms));
    LD_TRY(readCount(json, "runs", latency.runs));
    LD_TRY(readCount(json, "warm_up_runs", latency.warmUpRuns));
    LD_TRY(readCount(json, "threads", latency.threads));
    latency.provenance = LD_TRY(provenanceOf(json));
    return latency;
}

Result<OperatorTime> rowOf(const Json& json) {
    OperatorTime row;
    LD_TRY(readMember(json, "name", row.name));
    LD_TRY(readMember(json, "op", row.op));
    LD_TRY(readMember(json, "backend", row.backend));
    LD_TRY(readMember(json, "origins", row.origins));
    if (memberOf(json, "node") != nullptr) LD_TRY(readCount(json, "node", row.node.emplace()));
    LD_TRY(readMember(json, "ms", row.milliseconds));
    return row;
}

}  // namespace

Json toJson(const std::vector<OperatorTime>& profile) {
    Json rows = Json::array();
    for (const OperatorTime& row : profile) {
        rows.push_back({{"name", row.name},
                        {"op", row.op},
                        {"backend", row.backend},
                        {"origins", row.origins},
                        {"node", orNull(row.node)},
                        {"ms", row.milliseconds}});
    }
    return rows;
}

Json toJson(const RunResult& result) {
    return {{"device", result.device},
            {"accuracy", result.accuracy ? toJson(*result.accuracy) : Json()},
            {"latency", result.latency ? toJson(*result.latency) : Json()},
            {"profile", toJson(result.profile)},
            {"program_bytes", result.programBytes},
            {"arena_bytes", result.arenaBytes},
            {"warnings", result.warnings},
            {"log", result.log}};
}

Result<RunResult> runResultFromJson(const Json& json) {
    if (!json.is_object()) return fail("a result must be an object");
    RunResult result;
    LD_TRY(readMember(json, "device", result.device));
    if (const Json* part = memberOf(json, "accuracy")) result.accuracy = LD_TRY(accuracyOf(*part));
    if (const Json* part = memberOf(json, "latency")) result.latency = LD_TRY(latencyOf(*part));
    if (const Json* rows = memberOf(json, "profile")) {
        for (const Json& row : *rows) result.profile.push_back(LD_TRY(rowOf(row)));
    }
    LD_TRY(readCount(json, "program_bytes", result.programBytes));
    LD_TRY(readCount(json, "arena_bytes", result.arenaBytes));
    LD_TRY(readMember(json, "warnings", result.warnings));
    LD_TRY(readMember(json, "log", result.log));
    return result;
}

}  // namespace lowerdeck
