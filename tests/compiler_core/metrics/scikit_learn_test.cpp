#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compiler_core/base/child_process.h"
#include "compiler_core/metrics/pairing.h"
#include "compiler_core/metrics/scorer.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using nlohmann::json;

class ScikitLearn : public testing::Test {
protected:
    static const Path& folder() {
        static const TemporaryFolder made;
        return made.path();
    }

    static const json& expected(const std::string& name) {
        static const json all = [] {
            const Finished run = must(runCommand(
                {.program = python(),
                 .arguments = {sourceDir() / "tests/compiler_core/metrics/reference_scores.py",
                               folder()},
                 .environment = {{"PYTHONPATH", SCIKIT_LEARN}}}));
            if (run.exitCode != 0) throw std::runtime_error(run.errors);
            return json::parse(run.output);
        }();
        return all.at(name);
    }

    /// Checks the case's scores and intervals, and returns its answers as a project would.
    static Answers check(const std::string& name, Task task, const Shape& shape) {
        const json& wanted = expected(name);
        const std::vector<TensorSpec> arrays(3, {"", DType::Float32, shape});
        const auto data = must(openDataSet({folder() / (name + ".npz")}, arrays));
        Scorer scorer(task, true);
        Scorer inFloat = scorer;
        for (std::size_t index = 0; index < data->size(); ++index) {
            const CheckedSample sample(must(data->read(index)));
            const std::span outputs(sample.inputs);
            must(scorer.add(sample, outputs.subspan(1, 1), outputs.subspan(2, 1), inFloat));
        }
        Accuracy accuracy = accuracyOf(scorer.answers(), Shape{2, 3});
        accuracy.answers = pack(scorer.answers());
        addDifferences(accuracy, scorer.differences());
        must(addFloatAnswers(accuracy, inFloat.answers()));

        std::map<std::string, double> scores;
        for (const Score& score : scoresOf(accuracy)) scores[score.key] = score.value;
        for (const auto& [key, value] : wanted.at("scores").items()) {
            EXPECT_NEAR(scores.at(key), value.get<double>(), key == "agreement" ? 1e-5 : 1e-9)
                << key;
        }
        const Pairing pairing = must(pairWithFloat(accuracy));
        std::map<std::string, ScoreChange> changes;
        for (const ScoreChange& change : pairing.scores) changes[change.score.key] = change;
        for (const auto& [key, ends] : wanted.at("intervals").items()) {
            const double tolerance = 1e-4 * (ends[1].get<double>() - ends[0].get<double>());
            EXPECT_NEAR(changes.at(key).interval.value().low, ends[0].get<double>(), tolerance)
                << key;
            EXPECT_NEAR(changes.at(key).interval.value().high, ends[1].get<double>(), tolerance)
                << key;
        }
        EXPECT_TRUE(pairing.answers == scorer.answers());
        return pairing.answers;
    }

    static void checkClasses(const Answers& answers, const json& wanted) {
        std::vector matrix(answers.classes, std::vector<std::int64_t>(answers.classes));
        for (const Confusion& cell : confusionOf(answers)) {
            matrix.at(cell.label).at(cell.answer) = cell.count;
        }
        EXPECT_EQ(json(matrix), wanted.at("confusion"));
        const std::vector<ClassTally> tallies = talliesOf(answers);
        for (std::size_t i = 0; i < wanted.at("iou").size(); ++i) {
            EXPECT_NEAR(tallies.at(i).recall(), wanted.at("recall")[i].get<double>(), 1e-9);
            EXPECT_NEAR(tallies.at(i).precision(), wanted.at("precision")[i].get<double>(), 1e-9);
            EXPECT_NEAR(tallies.at(i).iou(), wanted.at("iou")[i].get<double>(), 1e-9);
        }
    }
};

TEST_F(ScikitLearn, AgreesOnClasses) {
    checkClasses(check("classes", Task::ClassScores, {1, 8}), expected("classes"));
    checkClasses(check("classes", Task::ClassScores, {4, 8}), expected("classes"));
}

TEST_F(ScikitLearn, AgreesOnMasks) {
    checkClasses(check("masks", Task::MaskScores, {1, 5, 70, 90}), expected("masks"));
    checkClasses(check("masks", Task::MaskScores, {2, 5, 70, 90}), expected("masks"));
}

TEST_F(ScikitLearn, AgreesOnAnomalies) {
    for (const std::int64_t batch : {1, 5}) {
        const Answers answers = check("anomalies", Task::Reconstruction, {batch, 4});
        const auto curve = rocCurveOf(answers);
        const json& wanted = expected("anomalies").at("roc");
        ASSERT_EQ(curve.size(), wanted.size());
        for (std::size_t i = 0; i < curve.size(); ++i) {
            EXPECT_NEAR(curve[i].first, wanted[i][0].get<double>(), 1e-12);
            EXPECT_NEAR(curve[i].second, wanted[i][1].get<double>(), 1e-12);
        }
    }
}

TEST_F(ScikitLearn, SciPyAgreesOnStudentsQuantile) {
    for (const json& pair : expected("quantiles")) {
        EXPECT_NEAR(studentQuantile(pair[0]), pair[1].get<double>(), 1e-3) << pair[0];
    }
}

}  // namespace
}  // namespace lowerdeck::test
