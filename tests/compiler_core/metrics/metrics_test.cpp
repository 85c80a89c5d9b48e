#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compiler_core/metrics/latency.h"
#include "compiler_core/metrics/run_result_json.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

TEST(Latency, InterpolatesPercentiles) {
    using std::chrono_literals::operator""ms;
    const Latency latency = latencyOf(std::vector<std::chrono::nanoseconds>{4ms, 1ms, 11ms, 2ms});
    EXPECT_DOUBLE_EQ(latency.medianMs, 3);
    EXPECT_DOUBLE_EQ(latency.p10Ms, 1.3);
    EXPECT_DOUBLE_EQ(latency.p90Ms, 8.9);
    EXPECT_EQ(latency.runs, 4);
    EXPECT_EQ(quantile(std::vector{5.0}, 0.9), 5);
}

TEST(RunResultJson, KeepsEveryField) {
    RunResult result{
        "board",
        Accuracy{9,         1,
                 2,         3,
                 4,         Provenance::Simulated,
                 5,         6,
                 7,         8,
                 9,         10,
                 11,        12,
                 13,        14,
                 20,        21,
                 22,        23,
                 24,        25,
                 26,        27,
                 28,        29,
                 30,        31,
                 32,        33,
                 34,        35,
                 36,        {"--scale=2"},
                 {{3, 15}}, {{"z", 16}, {"a", 17}},
                 "answers", "in float"},
        Latency{2, 1, 3, 50, 5, 2, Provenance::Estimated},
        {{"conv", "conv2d", "xnnpack", {"conv", "relu"}, 7, 0.25, 1000}, {"rest"}},
        100,
        200,
        {warning("careful")},
        "log",
        "a model",
        CostEstimate{
            "a compiler", 5e8, 90, 10, 20, 2, 30, {{"conv", "conv2d", {"conv"}, 7, 90, 8, 9}}}};
    result.resizedInputs = true;
    result.bySize = {{"[1, 8]", 8, 0.5}};
    result.generation = {900, 80, {{"a", "b", "c"}}};
    for (const RunResult& original : {result, RunResult()}) {
        const auto stored = nlohmann::ordered_json::parse(toJson(original).dump());
        EXPECT_EQ(must(runResultFromJson(stored)), original);
    }
    EXPECT_THAT(errorOf(runResultFromJson({{"program_bytes", -1}})), HasSubstr("cannot be -1"));
}

TEST(RunResultJson, KnowsWhatMeanIouMeantInOlderProjects) {
    const auto stored = nlohmann::ordered_json::parse(
        R"({"accuracy": {"samples": 3, "mean_iou": 70, "provenance": "measured"}})");
    EXPECT_EQ(must(runResultFromJson(stored)).accuracy,
              (Accuracy{.samples = 3, .presentMeanIou = 70}));
}

}  // namespace
}  // namespace lowerdeck::test
