#include "compiler_core/tune/train.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>

#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/tune/batches.h"
#include "compiler_core/tune/losses.h"
#include "compiler_core/tune/overlay/tuning_file.h"
#include "tests/compiler_core/tune/networks.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

class LabelledList final : public DataSet {
public:
    Samples samples;
    std::vector<std::int64_t> labels;

    [[nodiscard]] std::size_t size() const override { return samples.size(); }
    [[nodiscard]] bool labelled() const override { return !labels.empty(); }
    Result<Sample> read(std::size_t index) override {
        Sample sample{samples.at(index), {}, fmt::format("sample {}", index)};
        if (labelled()) sample.label = Tensor::of<std::int64_t>({1}, {labels.at(index)});
        return sample;
    }
};

class Training : public testing::Test {
protected:
    Training() {
        data.samples = smoothSamples(model.graph, 96);
        statistics = statisticsOf(model, recipe, data.samples);
    }

    Result<Tuning> trained(const Progress& progress = {}) {
        return train(model, statistics, recipe, data, request, progress);
    }

    /// The next training begins from there, as if in another process.
    void adopt(const Tuning& tuning) {
        recipe.tuned = must(saveTuning(tuning, folder.path()));
        model.tuning = std::make_shared<const Tuning>(must(loadTuning(*recipe.tuned)));
    }

    Tuning stoppedAfter(std::size_t steps) {
        std::stop_source stop;
        request.listener = [&](const TrainingRecord& record) {
            if (record.curve.size() == steps) stop.request_stop();
        };
        Tuning tuning = must(trained({stop.get_token()}));
        request.listener = {};
        return tuning;
    }

    Hash hashOfFile(const Tuning& tuning) { return must(saveTuning(tuning, folder.path())).hash; }

    TemporaryFolder folder;
    Model model = unevenNetwork();
    Recipe recipe{.target = "sm8650", .precision = schemes::a16w4};
    LabelledList data;
    Statistics statistics;
    TrainingRequest request{{.steps = 12, .batch = 10}};
};

TEST_F(Training, DistillationBringsOtherSamplesNearerToFloat) {
    request.settings.steps = 60;
    const Tuning tuning = must(trained());
    const Samples others = smoothSamples(model.graph, 100, 1000);
    const Samples expected = interpret(model.graph, others);
    EXPECT_GT(
        snrOf(interpret(tunedPlan(model, recipe, tuning, data.samples).graph, others), expected),
        snrOf(interpret(must(compile(model, statistics, recipe)).graph, others), expected) + 5);
    EXPECT_EQ(tuning.training->curve.size(), 60);
    EXPECT_TRUE(tuning.training->checkpoint.empty());
}

TEST_F(Training, LearnsLabelsThatTheModelDidNotKnow) {
    for (const std::vector<Tensor>& sample : data.samples) {
        const auto firstChannel = sample[0].elements<float>().first(64);
        data.labels.push_back(std::reduce(firstChannel.begin(), firstChannel.end()) > 0 ? 1 : 2);
    }
    request.settings = {.loss = TrainingLoss::Labels, .steps = 80, .batch = 12, .rate = 0.1};
    const Tuning tuning = must(trained());
    const std::span<const TrainingPoint> curve = tuning.training->curve;
    EXPECT_LT(meanOf(curve.first(2)).accuracy.value(), 65);
    EXPECT_GT(meanOf(curve.last(8)).accuracy.value(), 85);
    EXPECT_LT(meanOf(curve.last(8)).loss, meanOf(curve.first(2)).loss / 2);
}

TEST_F(Training, TheSeedAloneDecidesTheResult) {
    const Tuning first = must(trained());
    EXPECT_EQ(hashOfFile(must(trained())), hashOfFile(first));
    request.settings.seed = 1;
    EXPECT_NE(must(trained()).training->curve, first.training->curve);
}

TEST_F(Training, ResumingReachesTheSameBytes) {
    const Hash whole = hashOfFile(must(trained()));
    const Tuning stopped = stoppedAfter(5);
    EXPECT_EQ(stopped.training->curve.size(), 5);
    adopt(stopped);
    EXPECT_TRUE(compile(model, statistics, recipe));
    request.resume = true;
    EXPECT_EQ(hashOfFile(must(trained())), whole);
}

TEST_F(Training, ResumesOnlyWhatItBegan) {
    const Tuning stopped = stoppedAfter(2);
    request.resume = true;
    EXPECT_THAT(errorOf(trained()), HasSubstr("no stopped training"));
    adopt(stopped);
    request.settings.seed = 3;
    EXPECT_THAT(errorOf(trained()), HasSubstr("keeps its loss, batch size, rate and seed"));
    request.settings.seed = 0;
    recipe.precision = schemes::a8w8;
    EXPECT_THAT(errorOf(trained()), HasSubstr("has changed since the training was stopped"));
    data.samples.pop_back();
    EXPECT_THAT(errorOf(trained()), HasSubstr("not those that the training began with"));
}

TEST_F(Training, RefusesLabelsThatAreMissingOrOutOfRange) {
    request.settings.loss = TrainingLoss::Labels;
    EXPECT_THAT(errorOf(trained()), HasSubstr("sample 0 has no label"));
    for (const std::int64_t wrong : {4, -1}) {
        data.labels.assign(data.size(), 3);
        data.labels[70] = wrong;
        const std::string expected =
            fmt::format("sample 70 has the label {}, but the model's classes are 0 to 3{}", wrong,
                        wrong == 4 ? "; if labels count from 1, give --first-label 1" : "");
        EXPECT_EQ(errorOf(trained()), expected);
        EXPECT_EQ(errorOf(calibrate(model.graph, data)), expected);
    }
    data.samples.clear();
    EXPECT_THAT(errorOf(trained()), HasSubstr("holds no samples"));
}

TEST(Losses, CrossEntropyHasTheGradientsOfItsValueAndSkipsUnlabelledPixels) {
    const Tensor scores = randomTensor({1, 3, 2, 2}, 1);
    const Tensor mask = Tensor::of<std::int64_t>({1, 2, 2}, {2, unlabelledPixel, 0, 1});
    const auto lossOf = [&](const Tensor& output) {
        return crossEntropy(std::span(&output, 1), mask, {1, 3, 4});
    };
    EXPECT_NEAR(lossOf(Tensor::zeros(DType::Float32, scores.shape())).loss, std::log(3), 1e-6);
    const LossValue value = lossOf(scores);
    EXPECT_EQ(value.answers, 3);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        std::vector moved(scores.elements<float>().begin(), scores.elements<float>().end());
        moved[i] += 1e-3F;
        EXPECT_NEAR((lossOf(Tensor::of(scores.shape(), moved)).loss - value.loss) / 1e-3,
                    value.gradients[0].elements<float>()[i], 2e-3);
    }
}

TEST_F(Training, EachPassTakesEverySampleOnceHoweverFewFitIntoMemory) {
    const auto namesWith = [&](std::size_t window) {
        std::vector<std::string> names;
        for (const Sample& sample : must(Batches(data, 7, window).take(96, 96, {})))
            names.push_back(sample.name);
        return names;
    };
    const std::vector<std::string> names = namesWith(1000);
    EXPECT_EQ(namesWith(10), names);
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), 96);
}

}  // namespace
}  // namespace lowerdeck::test
