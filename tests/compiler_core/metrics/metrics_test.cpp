#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler_core/metrics/latency.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/scorer.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

Tensor row(const std::vector<float>& scores) {
    return Tensor::of<float>({1, std::ssize(scores)}, scores);
}

Tensor label(std::int64_t value) {
    return Tensor::of<std::int64_t>({1}, {value});
}

Result<Task> taskFor(const Shape& output, const Shape& labels, DType dtype = DType::Float32) {
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 640}}};
    return taskOf({"y", dtype, output}, labels, inputs);
}

TEST(Scorer, CountsTop1AndTop5) {
    Scorer scorer;
    for (const std::int64_t truth : {0, 1, 4, 5}) {
        must(scorer.addLabelled(Task::ClassScores, row({6, 5, 4, 3, 2, 1}), label(truth)));
    }
    EXPECT_EQ(scorer.accuracy(), (Accuracy{.samples = 4, .top1 = 25, .top5 = 75}));
}

TEST(Scorer, GivesATieToTheFirstClassAndNoTop5ToFewClasses) {
    Scorer scorer;
    must(scorer.addLabelled(Task::ClassScores, Tensor::of<float>({2, 3}, {0, 7, 7, 0, 7, 7}),
                            Tensor::of<std::int64_t>({2}, {1, 2})));
    EXPECT_EQ(scorer.accuracy(), (Accuracy{.samples = 1, .top1 = 50}));
}

TEST(Scorer, DoesNotCountNanAsRight) {
    Scorer scorer;
    must(scorer.addLabelled(Task::ClassScores, row({NAN, NAN}), label(0)));
    EXPECT_EQ(scorer.accuracy().top1, 0);
    EXPECT_THAT(scorer.warnings().at(0).message(), HasSubstr("1 of 1 samples"));
}

TEST(Scorer, NamesALabelOutOfRange) {
    Scorer scorer;
    must(scorer.addLabelled(Task::ClassScores, row({1, 2, 3}), label(2)));
    EXPECT_EQ(errorOf(scorer.addLabelled(Task::ClassScores, row({1, 2, 3}), label(3))),
              "sample 1 has the label 3, but the model's classes are 0 to 2");
    EXPECT_THAT(errorOf(scorer.addLabelled(Task::ClassScores, row({1, 2, 3}), label(-1))),
                HasSubstr("label -1"));
}

TEST(Scorer, ScoresMasksByPixelAndSkipsIgnoredOnes) {
    const Tensor mask = Tensor::of<std::int64_t>({1, 2, 3}, {0, 0, 1, 1, 255, -1});
    const Tensor scores = Tensor::of<float>({1, 2, 2, 3}, {1, 0, 0, 0, 1, 1, 0, 1, 1, 1, 0, 0});
    const Tensor classes = Tensor::of<std::int64_t>({1, 2, 3}, {0, 1, 1, 1, 0, 0});
    for (const auto& [task, output] :
         {std::pair{Task::MaskScores, scores}, {Task::Mask, classes}}) {
        Scorer scorer;
        must(scorer.addLabelled(task, output, mask));
        EXPECT_EQ(scorer.accuracy().pixelAccuracy, 75);
        EXPECT_NEAR(*scorer.accuracy().meanIou, 100 * (1.0 / 2 + 2.0 / 3) / 2, 1e-9);
        EXPECT_EQ(scorer.accuracy().top1, std::nullopt);
    }
}

TEST(Scorer, TellsTheTaskFromTheShapes) {
    EXPECT_EQ(must(taskFor({1, 10}, {1})), Task::ClassScores);
    EXPECT_EQ(must(taskFor({4, 10, 1, 1}, {4})), Task::ClassScores);
    EXPECT_EQ(must(taskFor({1, 10}, {1}, DType::Int8)), Task::ClassScores);
    EXPECT_EQ(must(taskFor({4}, {4}, DType::Int64)), Task::Classes);
    EXPECT_EQ(must(taskFor({1, 21, 8, 6}, {1, 8, 6})), Task::MaskScores);
    EXPECT_EQ(must(taskFor({1, 8, 6}, {1, 8, 6}, DType::Int64)), Task::Mask);
}

TEST(Scorer, RefusesOutputsThatAreNotClassScores) {
    EXPECT_THAT(errorOf(taskFor({1, 640}, {1})), HasSubstr("the shape of an input"));
    EXPECT_THAT(errorOf(taskFor({1, 1}, {1})), HasSubstr("not a row of class scores"));
    EXPECT_THAT(errorOf(taskFor({1, 21, 8, 6}, {1})), HasSubstr("not a row of class scores"));
    EXPECT_THAT(errorOf(taskFor({1, 10}, {1, 8, 6})), HasSubstr("masks of shape [1, 8, 6]"));
    EXPECT_THAT(errorOf(taskFor({1, 21, 6, 8}, {1, 8, 6})), HasSubstr("masks"));
}

TEST(Scorer, ComparesWithFloatByTheWorstOutput) {
    Scorer scorer;
    const std::vector reference{row({3, 4}), row({1000})};
    must(scorer.addCompared(reference, reference, {}));
    EXPECT_EQ(scorer.accuracy().snrDb, Scorer::highestSnrDb);
    must(scorer.addCompared(std::vector{row({4, 2}), row({1001})}, reference, {}));
    EXPECT_EQ(scorer.accuracy().agreement, 50);
    EXPECT_NEAR(*scorer.accuracy().snrDb, 10, 1e-9);  // 50 of signal, 5 of noise
}

TEST(Scorer, HasNoAgreementForAFeatureMap) {
    Scorer scorer;
    const std::vector outputs{Tensor::zeros(DType::Float32, {1, 2, 3, 3})};
    must(scorer.addCompared(outputs, outputs, {}));
    EXPECT_EQ(scorer.accuracy().agreement, std::nullopt);
}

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
    const RunResult result{
        "board",
        Accuracy{9, 1, 2, 3, 4, Provenance::Simulated, 5, 6},
        Latency{2, 1, 3, 50, 5, 2, Provenance::Estimated},
        {{"conv", "conv2d", "xnnpack", {"conv", "relu"}, 7, 0.25}, {"rest"}},
        100,
        200,
        {"careful"},
        "log",
        "a model",
        CostEstimate{
            "a compiler", 5e8, 90, 10, 20, 2, {{"conv", "conv2d", {"conv"}, 7, 90, 8, 9}}}};
    for (const RunResult& original : {result, RunResult()}) {
        const auto stored = nlohmann::ordered_json::parse(toJson(original).dump());
        EXPECT_EQ(must(runResultFromJson(stored)), original);
    }
    EXPECT_THAT(errorOf(runResultFromJson({{"program_bytes", -1}})), HasSubstr("cannot be -1"));
}

}  // namespace
}  // namespace lowerdeck::test
