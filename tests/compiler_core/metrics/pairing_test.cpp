#include "compiler_core/metrics/pairing.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

/// Every label is 0.
Answers answering(const std::vector<std::int32_t>& classes) {
    Answers answers{.task = Task::ClassScores, .labelled = true, .classes = 3};
    for (const std::int32_t answer : classes) {
        answers.samples.push_back({fmt::format("sample {}", answers.samples.size())});
        answers.rows.push_back({.label = 0, .answer = answer, .rank = answer});
    }
    return answers;
}

Accuracy kept(const Answers& answers) {
    Accuracy accuracy = accuracyOf(answers);
    accuracy.answers = pack(answers);
    return accuracy;
}

std::vector<std::int32_t> wrongAtFirst(std::size_t wrong, std::size_t count) {
    std::vector<std::int32_t> classes(wrong, 1);
    classes.resize(count);
    return classes;
}

TEST(Pairing, TellsAGainFromNoise) {
    const Accuracy baseline = kept(answering(wrongAtFirst(100, 1000)));
    const auto verdictWith = [&](std::size_t wrong) {
        return must(pairRuns(kept(answering(wrongAtFirst(wrong, 1000))), baseline))
            .scores.at(0)
            .verdict();
    };
    // By the exact sign test, 5 changes in one direction are chance at 5%, and 6 are not.
    EXPECT_EQ(verdictWith(100), ChangeVerdict::WithinNoise);
    EXPECT_EQ(verdictWith(95), ChangeVerdict::WithinNoise);
    EXPECT_EQ(verdictWith(94), ChangeVerdict::Better);
    EXPECT_EQ(verdictWith(106), ChangeVerdict::Worse);

    // The same gain of 6 says nothing where 194 answers have changed.
    std::vector<std::int32_t> others = wrongAtFirst(94, 1000);
    std::ranges::reverse(others);
    EXPECT_EQ(must(pairRuns(kept(answering(others)), baseline)).scores.at(0).verdict(),
              ChangeVerdict::WithinNoise);
}

TEST(Pairing, TheIntervalHoldsTheTrueChangeNineteenTimesInTwenty) {
    constexpr int trials = 2000;
    for (const auto& [gains, losses] : {std::pair{2, 2}, {1, 5}, {20, 10}}) {  // in percent
        int held = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::size_t gained = 0;
            std::size_t lost = 0;
            for (int row = 0; row < 500; ++row) {
                const auto draw = static_cast<int>(hashOf(trial, row) % 100);
                gained += draw < gains ? 1 : 0;
                lost += draw >= 100 - losses ? 1 : 0;
            }
            const ConfidenceInterval interval = pairedShareInterval(gained, lost, 500);
            held += interval.low <= gains - losses && gains - losses <= interval.high ? 1 : 0;
        }
        EXPECT_NEAR(100.0 * held / trials, 95.5, 2) << gains << ' ' << losses;
    }
}

TEST(Pairing, GivesNoIntervalFromAHandfulOfSamples) {
    const std::vector<double> four{1, 1, 1, 1};
    EXPECT_EQ(jackknifeInterval(1, four), std::nullopt);
    EXPECT_EQ(deLongInterval(std::vector<double>(50), four), std::nullopt);
}

TEST(Pairing, ListsTheWorseAnswersFirst) {
    const Pairing pairing =
        must(pairRuns(kept(answering({2, 0, 0, 1})), kept(answering({1, 1, 0, 0}))));
    std::vector<std::pair<std::size_t, int>> changed;
    changed.reserve(pairing.changed.size());
    for (const ChangedRow& row : pairing.changed) changed.emplace_back(row.row, row.effect);
    EXPECT_EQ(changed, (decltype(changed){{3, -1}, {1, 1}, {0, 0}}));
}

TEST(Pairing, RefusesRunsOnOtherSamples) {
    const Answers answers = answering({0, 0, 1});
    Answers other = answers;
    other.samples[1].check = 7;
    EXPECT_THAT(errorOf(pairRuns(kept(answers), kept(other))), HasSubstr("first at sample 1"));
    EXPECT_EQ(errorOf(pairRuns(kept(answers), kept(answering({0})))),
              "one ran 3 samples and the other 1");
    EXPECT_EQ(errorOf(pairRuns(kept(answers), {.samples = 3, .top1 = 50})),
              "it kept no answers by sample");
    other = answers;
    other.model = 1;
    Accuracy accuracy = kept(answers);
    EXPECT_THAT(errorOf(addFloatAnswers(accuracy, other)), HasSubstr("the model has changed"));
}

TEST(Pairing, PairsOnlyTheFiguresOfOneScorer) {
    Answers first = answering({0});
    first.scorer = "map --iou 0.5";
    first.own = {{"mAP", 0.5}};
    Answers second = first;
    EXPECT_EQ(must(pairRuns(kept(first), kept(second))).scores.size(), 2);
    second.scorer = "map --iou 0.9";
    EXPECT_EQ(must(pairRuns(kept(first), kept(second))).scores.size(), 1);
}

TEST(Answers, AreKeptInAFewBytesAndNoticeDamage) {
    const Answers answers = answering(wrongAtFirst(200, 2000));
    const std::string text = pack(answers);
    EXPECT_LT(text.size(), 12 * answers.samples.size());
    EXPECT_TRUE(must(unpackAnswers(text)) == answers);

    const std::string small = pack(answering({0, 1, 2}));
    for (std::size_t at = 1; at + 4 < small.size(); ++at) {
        std::string damaged = small;
        damaged[at] = damaged[at] == '/' ? 'A' : '/';
        EXPECT_FALSE(unpackAnswers(damaged)) << at;
        EXPECT_FALSE(unpackAnswers(small.substr(0, at))) << at;
    }
    EXPECT_THAT(errorOf(unpackAnswers(pack(answering({3})))), HasSubstr("damaged"));
}

}  // namespace
}  // namespace lowerdeck::test
