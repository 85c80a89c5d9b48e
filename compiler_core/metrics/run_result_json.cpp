#include "compiler_core/metrics/run_result_json.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler_core/base/json_file.h"
#include "compiler_core/data/words.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

Json toJson(const Accuracy& accuracy) {
    Json json{{"samples", accuracy.samples},
              {"top1", orNull(accuracy.top1)},
              {"top5", orNull(accuracy.top5)},
              {"top_k", Json::object()}};
    for (const auto& [k, value] : accuracy.topK) json["top_k"][std::to_string(k)] = value;
    for (const ScoreField& field : scoreFields()) {
        json[std::string(field.key)] = orNull(accuracy.*field.member);
    }
    json["scorer"] = Json::object();
    for (const auto& [name, value] : accuracy.own) json["scorer"][name] = value;
    json["provenance"] = toString(accuracy.provenance);
    json["answers"] = accuracy.answers.empty() ? Json() : Json(accuracy.answers);
    json["float_answers"] = accuracy.floatAnswers.empty() ? Json() : Json(accuracy.floatAnswers);
    return json;
}

Json toJson(const Latency& latency) {
    return {{"median_ms", latency.medianMs},
            {"p10_ms", latency.p10Ms},
            {"p90_ms", latency.p90Ms},
            {"runs", latency.runs},
            {"warm_up_runs", latency.warmUpRuns},
            {"threads", latency.threads},
            {"provenance", toString(latency.provenance)},
            {"times_ms", latency.timesMs}};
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

Result<NamedFigures> figuresOf(const Json& json, std::string_view key) {
    NamedFigures figures;
    const Json* object = memberOf(json, key);
    if (object == nullptr) return figures;
    if (!object->is_object()) return fail("\"{}\" must be an object", key);
    for (const auto& item : object->items()) {
        LD_TRY(readMember(*object, item.key(), figures.emplace_back(item.key(), 0).second));
    }
    return figures;
}

Result<Accuracy> accuracyOf(const Json& json) {
    Accuracy accuracy;
    LD_TRY(readCount(json, "samples", accuracy.samples));
    LD_TRY(readMember(json, "top1", accuracy.top1));
    LD_TRY(readMember(json, "top5", accuracy.top5));
    for (const auto& [name, value] : LD_TRY(figuresOf(json, "top_k"))) {
        const std::optional<std::int64_t> k = wholeNumber(name);
        if (!k) return fail("\"top_k\" has the key '{}', which is not a number", name);
        accuracy.topK[*k] = value;
    }
    for (const ScoreField& field : scoreFields()) {
        LD_TRY(readMember(json, field.key, accuracy.*field.member));
    }
    // A project from before this score was apart holds it under the other's name.
    if (!json.contains("present_mean_iou")) std::swap(accuracy.meanIou, accuracy.presentMeanIou);
    accuracy.own = LD_TRY(figuresOf(json, "scorer"));
    LD_TRY(readMember(json, "answers", accuracy.answers));
    LD_TRY(readMember(json, "float_answers", accuracy.floatAnswers));
    accuracy.provenance = LD_TRY(provenanceOf(json));
    return accuracy;
}

Result<Latency> latencyOf(const Json& json) {
    Latency latency;
    LD_TRY(readMember(json, "median_ms", latency.medianMs));
    LD_TRY(readMember(json, "p10_ms", latency.p10Ms));
    LD_TRY(readMember(json, "p90_ms", latency.p90Ms));
    LD_TRY(readMember(json, "times_ms", latency.timesMs));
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
    LD_TRY(readMember(json, "cycles", row.cycles));
    return row;
}

Result<NodeCost> nodeCostOf(const Json& json) {
    NodeCost row;
    LD_TRY(readMember(json, "name", row.name));
    LD_TRY(readMember(json, "op", row.op));
    LD_TRY(readMember(json, "origins", row.origins));
    LD_TRY(readCount(json, "node", row.node));
    LD_TRY(readMember(json, "cycles", row.cycles));
    LD_TRY(readCount(json, "sram_bytes", row.sramBytes));
    LD_TRY(readCount(json, "flash_bytes", row.flashBytes));
    return row;
}

Result<CostEstimate> estimateOf(const Json& json) {
    CostEstimate estimate;
    LD_TRY(readMember(json, "source", estimate.source));
    LD_TRY(readMember(json, "clock_hz", estimate.clockHz));
    LD_TRY(readMember(json, "cycles", estimate.cycles));
    LD_TRY(readCount(json, "sram_bytes", estimate.sramBytes));
    LD_TRY(readCount(json, "flash_bytes", estimate.flashBytes));
    LD_TRY(readCount(json, "cpu_operators", estimate.cpuOperators));
    if (const Json* rows = memberOf(json, "nodes")) {
        for (const Json& row : *rows) estimate.nodes.push_back(LD_TRY(nodeCostOf(row)));
    }
    return estimate;
}

constexpr std::array readings{std::pair{"clock_mhz", &Conditions::clockMhz},
                              std::pair{"highest_clock_mhz", &Conditions::highestClockMhz},
                              std::pair{"celsius_before", &Conditions::celsiusBefore},
                              std::pair{"celsius_after", &Conditions::celsiusAfter}};

Json toJson(const Conditions& conditions) {
    Json json{{"governor", conditions.governor}, {"cores", conditions.cores}};
    for (const auto& [key, field] : readings) json[key] = orNull(conditions.*field);
    json["throttled"] = !conditions.throttling.empty();
    json["throttling"] = conditions.throttling;
    return json;
}

Json toJson(const BoardRecord& board) {
    return {{"conditions", board.conditions ? toJson(*board.conditions) : Json()},
            {"counters", board.counters},
            {"trace_clock_hz", board.traceClockHz},
            {"program_bytes_sent", board.programBytesSent},
            {"data_bytes_sent", board.dataBytesSent}};
}

Result<BoardRecord> boardOf(const Json& json) {
    BoardRecord board;
    if (const Json* part = memberOf(json, "conditions")) {
        Conditions& conditions = board.conditions.emplace();
        LD_TRY(readMember(*part, "governor", conditions.governor));
        LD_TRY(readMember(*part, "cores", conditions.cores));
        for (const auto& [key, field] : readings) LD_TRY(readMember(*part, key, conditions.*field));
        LD_TRY(readMember(*part, "throttling", conditions.throttling));
    }
    if (const Json* part = memberOf(json, "counters"); part != nullptr && part->is_object()) {
        for (const auto& item : part->items()) {
            LD_TRY(readMember(*part, item.key(), board.counters[item.key()]));
        }
    }
    LD_TRY(readMember(json, "trace_clock_hz", board.traceClockHz));
    LD_TRY(readCount(json, "program_bytes_sent", board.programBytesSent));
    LD_TRY(readCount(json, "data_bytes_sent", board.dataBytesSent));
    return board;
}

}  // namespace

Json toJson(const CostEstimate& estimate) {
    Json rows = Json::array();
    for (const NodeCost& row : estimate.nodes) {
        rows.push_back({{"name", row.name},
                        {"op", row.op},
                        {"origins", row.origins},
                        {"node", row.node},
                        {"cycles", row.cycles},
                        {"sram_bytes", row.sramBytes},
                        {"flash_bytes", row.flashBytes}});
    }
    return {{"source", estimate.source},
            {"provenance", toString(Provenance::Estimated)},
            {"clock_hz", estimate.clockHz},
            {"cycles", estimate.cycles},
            {"ms", estimate.milliseconds()},
            {"sram_bytes", estimate.sramBytes},
            {"flash_bytes", estimate.flashBytes},
            {"cpu_operators", estimate.cpuOperators},
            {"nodes", std::move(rows)}};
}

Json toJson(const std::vector<OperatorTime>& profile) {
    Json rows = Json::array();
    for (const OperatorTime& row : profile) {
        rows.push_back({{"name", row.name},
                        {"op", row.op},
                        {"backend", row.backend},
                        {"origins", row.origins},
                        {"node", orNull(row.node)},
                        {"ms", row.milliseconds}});
        if (row.cycles > 0) rows.back()["cycles"] = row.cycles;
    }
    return rows;
}

Json toJson(const RunResult& result) {
    return {{"device", result.device},
            {"simulator", result.simulator.empty() ? Json() : Json(result.simulator)},
            {"accuracy", result.accuracy ? toJson(*result.accuracy) : Json()},
            {"latency", result.latency ? toJson(*result.latency) : Json()},
            {"profile", toJson(result.profile)},
            {"estimate", result.estimate ? toJson(*result.estimate) : Json()},
            {"program_bytes", result.programBytes > 0 ? Json(result.programBytes) : Json()},
            {"arena_bytes", result.arenaBytes},
            {"board", toJson(result.board)},
            {"warnings", toStrings(result.warnings)},
            {"log", result.log}};
}

Result<RunResult> runResultFromJson(const Json& json) {
    if (!json.is_object()) return fail("a result must be an object");
    RunResult result;
    LD_TRY(readMember(json, "device", result.device));
    if (const Json* part = memberOf(json, "accuracy")) result.accuracy = LD_TRY(accuracyOf(*part));
    if (const Json* part = memberOf(json, "latency")) result.latency = LD_TRY(latencyOf(*part));
    if (const Json* part = memberOf(json, "estimate")) result.estimate = LD_TRY(estimateOf(*part));
    if (const Json* part = memberOf(json, "board")) result.board = LD_TRY(boardOf(*part));
    LD_TRY(readMember(json, "simulator", result.simulator));
    if (const Json* rows = memberOf(json, "profile")) {
        for (const Json& row : *rows) result.profile.push_back(LD_TRY(rowOf(row)));
    }
    LD_TRY(readCount(json, "program_bytes", result.programBytes));
    LD_TRY(readCount(json, "arena_bytes", result.arenaBytes));
    std::vector<std::string> warnings;
    LD_TRY(readMember(json, "warnings", warnings));
    for (const std::string& text : warnings) result.warnings.push_back(warning("{}", text));
    LD_TRY(readMember(json, "log", result.log));
    return result;
}

}  // namespace lowerdeck
