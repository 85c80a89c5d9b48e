#include "compiler_core/metrics/run_result_json.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "compiler_core/base/json_file.h"
#include "compiler_core/data/words.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

// `fields` lists a record's members once, in the order of its JSON, for both writing and reading.

template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

void fields(auto& field, Is<Accuracy> auto& accuracy) {
    field("samples", accuracy.samples);
    field("top1", accuracy.top1);
    field("top5", accuracy.top5);
    field("top_k", accuracy.topK);
    for (const ScoreField& score : scoreFields()) field(score.key, accuracy.*score.member);
    field("scorer", accuracy.own);
    field.nullIfEmpty("advice", accuracy.advice);
    field("provenance", accuracy.provenance);
    field.nullIfEmpty("answers", accuracy.answers);
    field.nullIfEmpty("float_answers", accuracy.floatAnswers);
}

void fields(auto& field, Is<Latency> auto& latency) {
    field("median_ms", latency.medianMs);
    field("p10_ms", latency.p10Ms);
    field("p90_ms", latency.p90Ms);
    field("runs", latency.runs);
    field("warm_up_runs", latency.warmUpRuns);
    field("threads", latency.threads);
    field("provenance", latency.provenance);
    field("times_ms", latency.timesMs);
}

void fields(auto& field, Is<OperatorTime> auto& row) {
    field("name", row.name);
    field("op", row.op);
    field("backend", row.backend);
    field("origins", row.origins);
    field("node", row.node);
    field("ms", row.milliseconds);
    field.absentIfZero("cycles", row.cycles);
}

void fields(auto& field, Is<NodeCost> auto& row) {
    field("name", row.name);
    field("op", row.op);
    field("origins", row.origins);
    field("node", row.node);
    field("cycles", row.cycles);
    field("sram_bytes", row.sramBytes);
    field("flash_bytes", row.flashBytes);
}

void fields(auto& field, Is<CostEstimate> auto& estimate) {
    field("source", estimate.source);
    field.derived("provenance", toString(Provenance::Estimated));
    field("clock_hz", estimate.clockHz);
    field("cycles", estimate.cycles);
    field.derived("ms", estimate.milliseconds());
    field("sram_bytes", estimate.sramBytes);
    field("flash_bytes", estimate.flashBytes);
    field("cpu_operators", estimate.cpuOperators);
    field("cpu_cycles", estimate.cpuCycles);
    field("nodes", estimate.nodes);
}

void fields(auto& field, Is<Conditions> auto& conditions) {
    field("governor", conditions.governor);
    field("cores", conditions.cores);
    field("clock_mhz", conditions.clockMhz);
    field("highest_clock_mhz", conditions.highestClockMhz);
    field("celsius_before", conditions.celsiusBefore);
    field("celsius_after", conditions.celsiusAfter);
    field.derived("throttled", !conditions.throttling.empty());
    field("throttling", conditions.throttling);
}

void fields(auto& field, Is<BoardRecord> auto& board) {
    field("conditions", board.conditions);
    field("counters", board.counters);
    field("trace_clock_hz", board.traceClockHz);
    field("program_bytes_sent", board.programBytesSent);
    field("data_bytes_sent", board.dataBytesSent);
}

void fields(auto& field, Is<SizeLatency> auto& size) {
    field("shapes", size.shapes);
    field("elements", size.elements);
    field("median_ms", size.medianMs);
}

void fields(auto& field, Is<GeneratedText> auto& text) {
    field("prompt", text.prompt);
    field("text", text.text);
    field("float_text", text.floatText);
}

void fields(auto& field, Is<Generation> auto& generation) {
    field("prefill_tokens_per_second", generation.prefillRate);
    field("decode_tokens_per_second", generation.decodeRate);
    field("texts", generation.texts);
}

void fields(auto& field, Is<RunResult> auto& result) {
    field("device", result.device);
    field.nullIfEmpty("simulator", result.simulator);
    field("accuracy", result.accuracy);
    field("latency", result.latency);
    field("resized_inputs", result.resizedInputs);
    field("latency_by_size", result.bySize);
    field("generation", result.generation);
    field("profile", result.profile);
    field("estimate", result.estimate);
    field.nullIfEmpty("program_bytes", result.programBytes);
    field("arena_bytes", result.arenaBytes);
    field.nullIfEmpty("ram_bytes", result.ramBytes);
    field.nullIfEmpty("heap_bytes", result.heapBytes);
    field("board", result.board);
    field("warnings", result.warnings);
    field("log", result.log);
}

/// Numbers by name or by k, which JSON holds as an object.
template <typename T>
concept Figures = std::same_as<typename T::value_type::second_type, double>;

struct FieldWriter {
    Json json;

    void operator()(std::string_view key, const auto& value) { derived(key, encode(value)); }
    void derived(std::string_view key, Json value) { json[std::string(key)] = std::move(value); }
    template <typename T>
    void nullIfEmpty(std::string_view key, const T& value) {
        derived(key, value == T{} ? Json() : Json(value));
    }
    void absentIfZero(std::string_view key, double value) {
        if (value > 0) derived(key, value);
    }

    template <typename T>
    static Json encode(const T& value) {
        FieldWriter part;
        if constexpr (std::is_same_v<T, Provenance>) {
            part.json = toString(value);
        } else if constexpr (std::is_same_v<T, Message>) {
            part.json = value.message();
        } else if constexpr (requires { value.has_value(); }) {
            if (value) part.json = encode(*value);
        } else if constexpr (Figures<T>) {
            part.json = Json::object();
            for (const auto& [name, number] : value) part(fmt::format("{}", name), number);
        } else if constexpr (std::is_constructible_v<Json, T>) {
            part.json = value;
        } else if constexpr (std::ranges::range<T>) {
            part.json = Json::array();
            for (const auto& item : value) part.json.push_back(encode(item));
        } else {
            fields(part, value);
        }
        return std::move(part.json);
    }
};

/// Leaves a member as it is where the JSON has none, and remembers the first failure.
struct FieldReader {
    const Json& json;
    Result<void> outcome;

    void operator()(std::string_view key, auto& value) {
        if (outcome) outcome = read(key, value);
    }
    static void derived(std::string_view /*key*/, const Json& /*value*/) {}
    void nullIfEmpty(std::string_view key, auto& value) { (*this)(key, value); }
    void absentIfZero(std::string_view key, double& value) { (*this)(key, value); }

    template <typename Record>
    static Result<void> decode(const Json& json, Record& record) {
        FieldReader reader{json};
        fields(reader, record);
        // A project from before this score was apart holds it under the other's name.
        if constexpr (std::is_same_v<Record, Accuracy>) {
            if (!json.contains("present_mean_iou"))
                std::swap(record.meanIou, record.presentMeanIou);
        }
        return reader.outcome;
    }

    Result<void> read(std::string_view key, Provenance& provenance) const {
        using enum Provenance;
        std::string name;
        LD_TRY(readMember(json, key, name));
        for (const Provenance known : {Measured, Simulated, Estimated}) {
            provenance = known;
            if (toString(known) == name) return {};
        }
        return fail("\"provenance\" must be measured, simulated or estimated, not '{}'", name);
    }

    Result<void> read(std::string_view key, std::vector<Message>& warnings) const {
        std::vector<std::string> texts;
        LD_TRY(readMember(json, key, texts));
        for (const std::string& text : texts) warnings.push_back(warning("{}", text));
        return {};
    }

    Result<void> read(std::string_view key, std::map<std::int64_t, double>& topK) const {
        NamedFigures figures;
        LD_TRY(read(key, figures));
        for (const auto& [name, value] : figures) {
            const std::optional<std::int64_t> k = wholeNumber(name);
            if (!k) return fail("\"top_k\" has the key '{}', which is not a number", name);
            topK[*k] = value;
        }
        return {};
    }

    template <typename T>
    Result<void> read(std::string_view key, T& value) const {
        const Json* member = memberOf(json, key);
        if (member == nullptr) return {};
        if constexpr (requires { value.has_value(); }) {
            return read(key, value.emplace());
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            std::int64_t number = 0;
            LD_TRY(readMember(json, key, number));
            if (number < 0 || !std::in_range<T>(number))
                return fail("\"{}\" cannot be {}", key, number);
            value = static_cast<T>(number);
        } else if constexpr (requires { readMember(json, key, value); }) {
            return readMember(json, key, value);
        } else if constexpr (Figures<T>) {
            if (!member->is_object()) return fail("\"{}\" must be an object", key);
            for (const auto& item : member->items())
                LD_TRY(readMember(*member, item.key(),
                                  value.insert(value.end(), {item.key(), 0})->second));
        } else if constexpr (std::ranges::range<T>) {
            for (const Json& item : *member) LD_TRY(decode(item, value.emplace_back()));
        } else {
            return decode(*member, value);
        }
        return {};
    }
};

}  // namespace

Json toJson(const CostEstimate& estimate) {
    return FieldWriter::encode(estimate);
}

Json toJson(const std::vector<OperatorTime>& profile) {
    return FieldWriter::encode(profile);
}

Json toJson(const RunResult& result) {
    return FieldWriter::encode(result);
}

Result<RunResult> runResultFromJson(const Json& json) {
    if (!json.is_object()) return fail("a result must be an object");
    RunResult result;
    LD_TRY(FieldReader::decode(json, result));
    return result;
}

}  // namespace lowerdeck
