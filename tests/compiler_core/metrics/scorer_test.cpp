#include "compiler_core/metrics/scorer.h"

#include <gmock/gmock.h>

#include <cmath>

#include "compiler_core/metrics/own_figures.h"
#include "compiler_core/metrics/scores.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Tensor row(const std::vector<float>& scores) {
    return Tensor::of<float>({1, std::ssize(scores)}, scores);
}

CheckedSample labelled(const Shape& shape, const std::vector<std::int64_t>& labels) {
    return CheckedSample({.label = Tensor::of(shape, labels), .name = "cat/7.jpg"});
}

Result<void> add(Scorer& scorer, const Tensor& output, const std::vector<std::int64_t>& labels) {
    return scorer.add(labelled({std::ssize(labels)}, labels), std::span(&output, 1));
}

const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 640}}};

Result<Task> taskFor(const Shape& output, const Shape& labels, DType dtype = DType::Float32) {
    return taskOf({"y", dtype, output}, labels, inputs);
}

TEST(Scorer, CountsTopK) {
    Scorer scorer(Task::ClassScores, true);
    for (const std::int64_t truth : {0, 1, 4, 5})
        must(add(scorer, row({6, 5, 4, 3, 2, 1}), {truth}));
    EXPECT_EQ(accuracyOf(scorer.answers(), Shape{2}),
              (Accuracy{.samples = 4, .top1 = 25, .top5 = 75, .topK = {{2, 50}}}));
}

TEST(Scorer, GivesATieToTheFirstClassAndNoTop5ToFewClasses) {
    Scorer scorer(Task::ClassScores, true);
    must(add(scorer, Tensor::of<float>({2, 3}, {0, 7, 7, 0, 7, 7}), {1, 2}));
    EXPECT_EQ(accuracyOf(scorer.answers()), (Accuracy{.samples = 1, .top1 = 50}));
}

TEST(Scorer, DoesNotCountNanAsRight) {
    Scorer scorer(Task::ClassScores, true);
    must(add(scorer, row({NAN, NAN}), {0}));
    must(add(scorer, row({1, NAN}), {0}));
    EXPECT_EQ(accuracyOf(scorer.answers(), Shape{2}).topK.at(2), 0);
    EXPECT_THAT(confusionOf(scorer.answers()), ElementsAre(Confusion{0, noClass, 2}));
    EXPECT_THAT(scorer.warnings().at(0).message(), HasSubstr("2 of 2 samples"));
}

TEST(Scorer, NamesALabelOutOfRange) {
    Scorer scorer(Task::ClassScores, true);
    EXPECT_EQ(errorOf(add(scorer, row({1, 2, 3}), {3})),
              "cat/7.jpg has the label 3, but the model's classes are 0 to 2; if labels count from "
              "1, give --first-label 1");
    EXPECT_THAT(errorOf(add(scorer, row({1, 2, 3, 4}).reshaped({2, 2}), {0, -1})),
                HasSubstr("row 1 of the batch that starts at cat/7.jpg has the label -1"));
    Scorer numbers(Task::Classes, true, {"cat", "dog"});
    EXPECT_THAT(errorOf(add(numbers, Tensor::of<std::int64_t>({1}, {1}), {2})),
                HasSubstr("classes are 0 to 1"));
    Scorer anomalies(Task::Reconstruction, true);
    EXPECT_THAT(errorOf(add(anomalies, row({1, 2}), {2})),
                HasSubstr("1 for anomalous: cat/7.jpg has the label 2"));
}

TEST(Scorer, ScoresMasksByPixelAndSkipsIgnoredOnes) {
    const Tensor scores = Tensor::of<float>({1, 2, 2, 3}, {1, 0, 0, 0, 1, 1, 0, 1, 1, 1, 0, 0});
    const Tensor classes = Tensor::of<std::int64_t>({1, 2, 3}, {0, 1, 1, 1, 0, 0});
    for (const auto& [task, output] :
         {std::pair{Task::MaskScores, scores}, {Task::Mask, classes}}) {
        Scorer scorer(task, true);
        must(scorer.add(labelled({1, 2, 3}, {0, 0, 1, 1, 255, -1}), std::span(&output, 1)));
        const Accuracy accuracy = accuracyOf(scorer.answers());
        EXPECT_EQ(accuracy.pixelAccuracy, 75);
        EXPECT_NEAR(*accuracy.meanIou, 100 * (1.0 / 2 + 2.0 / 3) / 2, 1e-9);
        EXPECT_EQ(accuracy.top1, std::nullopt);
        EXPECT_THAT(scorer.answers().rows.at(0).labelMask.pixels(),
                    ElementsAre(0, 0, 1, 1, -1, -1));
        EXPECT_TRUE(scorer.warnings().empty());
    }
    Scorer scorer(Task::MaskScores, true);
    must(scorer.add(labelled({1, 2, 3}, {0, 7, 7, 7, 7, 7}), std::span(&scores, 1)));
    EXPECT_EQ(accuracyOf(scorer.answers()).pixelAccuracy, 100);
    EXPECT_THAT(scorer.warnings().at(0).message(), HasSubstr("the first is 7 in cat/7.jpg"));
}

TEST(Scorer, ReadsOneChannelAsLogitsOrProbabilities) {
    for (const Tensor& output : {row({-2, 0.3F, 3, -1}), row({0.3F, 0.6F, 1, 0})}) {
        Scorer scorer(Task::Foreground, true);
        must(scorer.add(labelled({1, 2, 2}, {0, 255, 255, 255}), std::span(&output, 1)));
        EXPECT_NEAR(*accuracyOf(scorer.answers()).agnosticMeanIou, 200.0 / 3, 1e-9);
    }
}

TEST(Scorer, TellsTheTaskFromTheShapes) {
    EXPECT_EQ(must(taskFor({1, 10}, {1})), Task::ClassScores);
    EXPECT_EQ(must(taskFor({4, 10, 1, 1}, {4})), Task::ClassScores);
    EXPECT_EQ(must(taskFor({1, 10}, {1}, DType::Int8)), Task::ClassScores);
    EXPECT_EQ(must(taskFor({4}, {4}, DType::Int64)), Task::Classes);
    EXPECT_EQ(must(taskFor({1, 21, 8, 6}, {1, 8, 6})), Task::MaskScores);
    EXPECT_EQ(must(taskFor({1, 8, 6}, {1, 8, 6}, DType::Int64)), Task::Mask);
    EXPECT_EQ(must(taskFor({1, 1, 8, 6}, {1, 8, 6})), Task::Foreground);
    EXPECT_EQ(must(taskFor({1, 640}, {1})), Task::Reconstruction);
    EXPECT_EQ(
        must(taskOf({"y", DType::Float32, {1, 640}}, {1}, inputs, TaskChoice::Classification)),
        Task::ClassScores);
    const TensorSpec featureMap{"y", DType::Float32, {1, 2, 3, 3}};
    EXPECT_EQ(must(unlabelledTaskOf(featureMap, inputs)), Task::Values);
    EXPECT_EQ(must(unlabelledTaskOf(featureMap, inputs, TaskChoice::Segmentation)),
              Task::MaskScores);
    EXPECT_EQ(must(unlabelledTaskOf(inputs[0], inputs)), Task::Values);
}

TEST(Scorer, RefusesOutputsThatDoNotFitTheLabels) {
    EXPECT_THAT(errorOf(taskFor({1, 1}, {1})), HasSubstr("not a row of class scores"));
    EXPECT_THAT(errorOf(taskFor({1, 21, 8, 6}, {1})), HasSubstr("not a row of class scores"));
    EXPECT_THAT(errorOf(taskFor({1, 10}, {1, 8, 6})), HasSubstr("masks of shape [1, 8, 6]"));
    EXPECT_THAT(errorOf(taskFor({1, 21, 6, 8}, {1, 8, 6})), HasSubstr("masks"));
    EXPECT_THAT(errorOf(taskOf({"y", DType::Float32, {1, 9}}, {1}, inputs, TaskChoice::Anomaly)),
                HasSubstr("no reconstruction"));
}

TEST(Scorer, ComparesWithFloatByTheWorstOutput) {
    Scorer scorer(Task::ClassScores, false);
    Scorer inFloat = scorer;
    const std::vector reference{row({3, 4}), row({1000})};
    Accuracy equal;
    must(scorer.add(CheckedSample(Sample()), reference, reference, inFloat));
    addDifferences(equal, scorer.differences());
    EXPECT_EQ(equal.snrDb, highestSnrDb);

    must(scorer.add(CheckedSample(Sample()), std::vector{row({4, 2}), row({1003})}, reference,
                    inFloat));
    Accuracy accuracy{.answers = pack(scorer.answers())};
    addDifferences(accuracy, scorer.differences());
    must(addFloatAnswers(accuracy, inFloat.answers()));
    EXPECT_EQ(accuracy.agreement, 50);
    EXPECT_NEAR(*accuracy.snrDb, 10, 1e-9);  // 50 of signal, 5 of noise
    EXPECT_EQ(accuracy.maxError, 3);
    EXPECT_EQ(scorer.answers().samples.at(1).noise, 5);
}

TEST(OwnScorer, ReadsFiguresAsProgramsPrintThem) {
    for (const char* printed :
         {"mAP: 0.5\nfalse accepts: 3\n", "\xEF\xBB\xBFmAP=.5\r\nfalse accepts = +3\r\n",
          "loading 7 files\nmAP 5e-1\n# skipped: 4\nfalse accepts\t3%",
          "mAP:\t0,5\rfalse accepts: 3",
          "Done (t=0.01s).\n{\"mAP\": 0.5, \"set\": \"val\"}\n{\"false accepts\": 3}\n",
          "ready\n{\n  \"mAP\": 0.5,\n  \"false accepts\": 3\n}\n"}) {
        EXPECT_THAT(must(parseFigures(printed)),
                    ElementsAre(Pair("mAP", 0.5), Pair("false accepts", 3)))
            << printed;
    }
    EXPECT_THAT(errorOf(parseFigures("all is well\n")), HasSubstr("no figure"));
    EXPECT_EQ(errorOf(parseFigures("mAP: nan")), "it printed nan for 'mAP'");
    EXPECT_EQ(errorOf(parseFigures("a: 1\na: 2")), "it printed 'a' twice");
    EXPECT_THAT(errorOf(parseFigures("{\"a\": NaN}")), HasSubstr("not valid JSON"));
}

TEST(OwnScorer, SplitsACommandAndExpandsNothing) {
    EXPECT_THAT(must(commandWords(R"( python  "my \"map\".py" a\ b '$HOME \' "" *)")),
                ElementsAre("python", "my \"map\".py", "a b", "$HOME \\", "", "*"));
    EXPECT_THAT(errorOf(commandWords("score | tail")), HasSubstr("no shell"));
    EXPECT_THAT(errorOf(commandWords("score 'a")), HasSubstr("never closed"));
}

TEST(Scorer, OutputsWithNothingFiniteInFloatAreNotExact) {
    const std::array values{NAN, INFINITY};
    Difference difference;
    difference.add(values, values);
    Accuracy accuracy;
    addDifferences(accuracy, {&difference, 1});
    EXPECT_FALSE(accuracy.snrDb);
    EXPECT_FALSE(accuracy.maxError);
}

}  // namespace
}  // namespace lowerdeck::test
