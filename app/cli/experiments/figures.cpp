#include "app/cli/experiments/figures.h"

#include <nlohmann/json.hpp>

#include "app/cli/reports/table.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/run_source.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck::cli {

Json coverageJson(const Coverage& coverage) {
    return {{"partitions", coverage.partitions},
            {"operators_left", coverage.operatorsLeft},
            {"work_percent", coverage.workPercent},
            {"converted_bytes", coverage.convertedBytes}};
}

Json figuresJson(RunResult result) {
    if (result.accuracy) result.accuracy->answers = result.accuracy->floatAnswers = "";
    return toJson(result);
}

std::string latencyText(const RunResult& result) {
    if (const std::optional<Latency>& latency = result.latency)
        return fmt::format("{}, {}", timeText(latency->medianMs), toString(latency->provenance));
    if (!result.estimate || result.estimate->milliseconds() == 0) return {};
    return fmt::format("{}{}, estimated", timeText(result.estimate->milliseconds()),
                       result.estimate->cpuOperators > 0 ? " + CPU" : "");
}

std::string ramText(const RunResult& result, const Coverage& coverage) {
    if (result.estimate) return sizeText(ramOf(result)) + ", estimated";
    return sizeText(ramOf(result)) + (coverage.partitions > 0 ? " + delegate" : "");
}

std::string knownSizeText(std::size_t bytes) {
    return bytes == 0 ? std::string() : sizeText(bytes);
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr std::size_t most = 3;
    if (names.size() <= most + 1) return joined(names);
    return fmt::format("{} and {} more", joined(std::span(names).first(most)), names.size() - most);
}

std::string flagsText(const RecipeEdit& edit) {
    std::vector<std::string> words = flagsOf(edit);
    for (std::string& word : words) word = shellWord(word);
    return joined(words, " ");
}

}  // namespace lowerdeck::cli
