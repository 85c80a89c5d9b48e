#include "compiler_core/tune/refine.h"

#include <gmock/gmock.h>

#include "compiler_core/tune/channel_groups.h"
#include "compiler_core/tune/equalize.h"
#include "compiler_core/tune/layer_rows.h"
#include "compiler_core/tune/layer_solver.h"
#include "compiler_core/tune/overlay/tuning_file.h"
#include "compiler_core/tune/round_weights.h"
#include "tests/compiler_core/tune/networks.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

const Recipe int8{.precision = schemes::a8w8};
const Recipe fourBits{.target = "sm8650", .precision = schemes::a16w4};

Result<Refinement> refined(const Model& model, const Recipe& recipe, const Samples& samples,
                           double promoted = 0, const Progress& progress = {}) {
    SampleList data(samples);
    return refine(model, statisticsOf(model, recipe, samples), recipe, data, {promoted}, progress);
}

/// In dB, simulated on other samples.
double gainOf(const Model& model, const Recipe& recipe, const Tuning& tuning,
              const Samples& calibration) {
    const Samples others = smoothSamples(model.graph, 200, 1000);
    const Samples expected = interpret(model.graph, others);
    return snrOf(interpret(tunedPlan(model, recipe, tuning, calibration).graph, others), expected) -
           snrOf(interpret(must(planFor(model, recipe, calibration)).graph, others), expected);
}

/// A residual stream of which one channel is huge, between layer norms, as in a transformer.
Model transformerBlock() {
    Network net({1, 12, 32});
    const auto normalized = [&](ValueId input, float outlier) {
        std::vector<float> gains(32, 1);
        gains[5] = outlier;
        return net.add(LayerNorm{1e-5}, {input, net.constant(Tensor::of({32}, gains)),
                                         net.constant(randomTensor({32}, input, 0.1F))});
    };
    const ValueId hidden = net.layer(Linear{}, normalized(0, 30), {64, 32});
    std::vector<float> gains(32, 1);
    gains[0] = 300;
    const ValueId mixed =
        net.layer(Linear{}, net.add(Unary{Unary::Kind::Gelu}, {hidden}), {32, 64}, gains);
    const ValueId sum = net.add(Binary{Binary::Kind::Add}, {0, mixed});
    const ValueId rest = net.add(Slice{{0, 0, 1}, {1, 12, 31}}, {sum});
    net.layer(Linear{}, net.layer(Linear{relu}, rest, {256, 31}), {128, 256});
    return net.finish();
}

TEST(ChannelGroups, ScalingThemLeavesTheModelsAnswers) {
    for (const Model& model : {unevenNetwork(), transformerBlock()}) {
        const std::vector<ChannelGroup> groups = channelGroups(model.graph);
        EXPECT_THAT(groups.size(), testing::Ge(2));
        Rescalings rescalings;
        for (const ChannelGroup& group : groups) {
            std::vector<float> factors(group.channels);
            for (std::size_t i = 0; i < factors.size(); ++i)
                factors[i] = 0.3F + static_cast<float>(i % 5);
            for (const ValueId id : group.writers) rescalings[model.graph[id].key].output = factors;
            for (const ValueId id : group.readers) rescalings[model.graph[id].key].input = factors;
        }
        const Samples samples = randomSamples(model.graph, 3);
        const Graph graph = must(rescaled(model.graph, rescalings, *model.constants));
        EXPECT_LT(worstError(interpret(graph, samples), interpret(model.graph, samples)), 1e-5);
    }
}

TEST(ChannelGroups, EndAtNodesThatDoNotCommuteWithScaling) {
    const auto groupsWith = [](const std::function<ValueId(Network&, ValueId)>& middle) {
        Network net({1, 4, 4, 4});
        net.layer(Conv2d{}, middle(net, net.layer(Conv2d{}, 0, {4, 4, 1, 1})), {4, 4, 1, 1});
        return channelGroups(net.finish().graph).size();
    };
    const auto through = [&](const Op& op) {
        return groupsWith([&](Network& net, ValueId id) { return net.add(op, {id}); });
    };
    EXPECT_EQ(through(MaxPool2d{}), 1);
    EXPECT_EQ(through(Unary{Unary::Kind::Sigmoid}), 0);
    EXPECT_EQ(through(Clamp{{1, 2}}), 0);
    EXPECT_EQ(through(Permute{{0, 2, 1, 3}}), 0);
    EXPECT_EQ(through(Pad{{0, 0, 1, 1}, {0, 0, 1, 1}, 2}), 0);
    EXPECT_EQ(groupsWith([](Network& net, ValueId id) { return net.add(Binary{}, {id, 0}); }), 0);
}

TEST(Equalize, KeepsTheAnswersUnderARelu6ThatSaturates) {
    Network net({1, 3, 8, 8});
    const ValueId bounded = net.layer(Conv2d{.clamp = {0, 6}}, 0, {8, 3, 1, 1}, {20, 0.2F});
    net.layer(Conv2d{}, bounded, {8, 8, 1, 1});
    const Model model = net.finish();
    const Samples samples = randomSamples(model.graph, 40);
    const TuningContext context = must(TuningContext::create(
        model, statisticsOf(model, int8, samples), int8, emptyTuning(model, int8)));
    const Rescalings rescalings = must(equalize(context, samples, {}));
    ASSERT_FALSE(rescalings.empty());
    const Graph graph = must(rescaled(context.reference, rescalings, *model.constants));
    EXPECT_LT(worstError(interpret(graph, samples), interpret(model.graph, samples)), 1e-5);
}

TEST(LayerRows, TimesTheWeightsAreTheLayersResult) {
    const std::vector<std::pair<Op, Shape>> layers{
        {Conv2d{{2, 1}, {1, 0, 2, 1}, {1, 2}, 2}, {6, 2, 3, 2}},
        {ConvTranspose2d{{2, 3}, {1, 0}, {1, 0}, {2, 1}, 2}, {6, 2, 3, 2}},
        {Linear{}, {3, 7}}};
    for (const auto& [op, shape] : layers) {
        Network net({2, 4, 5, 7});
        const ValueId id = net.layer(op, 0, shape);
        const Graph graph = net.finish().graph;
        const Samples samples = randomSamples(graph, 1);
        const Tensor result = interpret(graph, samples)[0][0];
        const Tensor byPosition = shape.size() == 4 ? result.permuted({0, 2, 3, 1}) : result;
        const LayerRows rows(graph, id);
        const auto weights = graph.constant(graph[id].inputs[1])->elements<float>();
        std::vector<float> row(rows.groups() * rows.width());
        std::vector<float> channels(rows.outputs());
        for (std::int64_t i = 0; i < rows.positions() * shape[0]; ++i) {
            const std::int64_t out = i % shape[0];
            rows.gather(samples[0][0], i / shape[0], row);
            float sum = graph.constant(graph[id].inputs[2])->elements<float>()[out];
            for (std::int64_t k = 0; k < rows.width(); ++k) {
                sum += weights[out * rows.width() + k] *
                       row[out / (shape[0] / rows.groups()) * rows.width() + k];
            }
            ASSERT_NEAR(sum, byPosition.elements<float>()[i], 1e-4) << nameOf(op) << ' ' << i;
            rows.gatherChannels(result, i / shape[0], channels);
            ASSERT_EQ(channels[out], byPosition.elements<float>()[i]);
        }
    }
}

TEST(SolveLayer, LeavesNoMeanErrorInWhatARareReluPasses) {
    // relu(1 - x) passes a tenth of the rows, and only the others are read wrongly.
    constexpr std::int64_t count = 4000;
    for (const bool residual : {false, true}) {
        LayerInputs inputs{.shape = {count, 1, 1}, .clamp = relu};
        for (std::int64_t row = 0; row < count; ++row) {
            const float value = static_cast<float>(row % 100) / 10;
            inputs.read.exact.push_back(value);
            inputs.read.quantized.push_back(value < 2 ? value : value + 0.2F);
        }
        if (residual) inputs.addends = {std::vector(count, 0.9F), std::vector(count, 1.0F)};
        const TunedLayer layer = must(solveLayer(
            Tensor::of({1, 1}, std::vector{-1.0F}),
            Tensor::of({1}, std::vector{residual ? 0.0F : 1.0F}), {8, true}, inputs, {}));
        const float weight = weightsOf(layer).elements<float>()[0];
        const float bias = layer.bias.elements<float>()[0] + (residual ? 0.9F : 0);
        EXPECT_NEAR(weight * 0.45F + bias, 1 - 0.45F, 0.02) << residual;
    }
}

class RefineOn : public testing::TestWithParam<const char*> {};

TEST_P(RefineOn, GainsOnOtherSamples) {
    const Model model = unevenNetwork();
    const Recipe recipe{.target = GetParam(), .precision = schemes::a8w8};
    const Samples samples = smoothSamples(model.graph, 200);
    const Refinement result = must(refined(model, recipe, samples, 0.1));
    EXPECT_FALSE(result.tuning.rescalings.empty());
    EXPECT_GT(gainOf(model, recipe, result.tuning, samples), 2);
    EXPECT_LE(tunedPlan(model, recipe, result.tuning, samples).partitions.size(),
              must(planFor(model, recipe, samples)).partitions.size());
}

INSTANTIATE_TEST_SUITE_P(Targets, RefineOn,
                         testing::Values("xnnpack", "cpu", "ethos-u55-128", "imxrt700", "sm8650"));

TEST(Refine, HelpsOnTheRuntimeAsItDoesInSimulation) {
    const Model model = unevenNetwork();
    const Samples samples = smoothSamples(model.graph, 200);
    const Plan plan = tunedPlan(model, int8, must(refined(model, int8, samples)).tuning, samples);
    const Samples others = smoothSamples(model.graph, 100, 1000);
    const Samples expected = interpret(model.graph, others);
    EXPECT_GT(snrOf(execute(plan, others), expected),
              snrOf(execute(must(planFor(model, int8, samples)), others), expected) + 2);
}

TEST(Refine, KeepsFourBitWeightsWithinTheirRange) {
    const Model model = unevenNetwork();
    const Samples samples = smoothSamples(model.graph, 60);
    const Tuning tuning = must(refined(model, fourBits, samples, 0.5)).tuning;
    EXPECT_GT(gainOf(model, fourBits, tuning, samples), 8);
    EXPECT_TRUE(tuning.addedRules.empty());
    ASSERT_EQ(tuning.layers.size(), 5);
    for (const auto& [key, layer] : tuning.layers) {
        const auto [lowest, highest] = std::ranges::minmax(layer.values.elements<std::int8_t>());
        EXPECT_EQ(std::max<int>(-lowest, highest), 7);
    }
}

TEST(Refine, AdmitsSamplesAsTheTensorsShrink) {
    const Model model = unevenNetwork();
    const Samples samples = smoothSamples(model.graph, 60);
    Tuning tuning = emptyTuning(model, fourBits);
    const TuningContext context = must(
        TuningContext::create(model, statisticsOf(model, fourBits, samples), fourBits, tuning));
    tuning.layers = must(roundWeights(context, samples, {}, 80'000));
    EXPECT_GT(gainOf(model, fourBits, tuning, samples), 8);
}

TEST(Refine, RaisesSensitiveTensorsAsTheTargetAllows) {
    const Model model = transformerBlock();
    const Samples samples = smoothSamples(model.graph, 40);
    for (const auto& [target, precision] :
         {std::pair{"xnnpack", schemes::fp32}, std::pair{"sm8650", schemes::a16w8}}) {
        const Recipe recipe{.target = target, .precision = schemes::a8w8};
        const Tuning tuning = must(refined(model, recipe, samples, 0.3)).tuning;
        EXPECT_THAT(tuning.addedRules, testing::Contains(Rule{"node:n4", {}, precision}));
        EXPECT_GT(gainOf(model, recipe, tuning, samples), 15) << target;
    }
    Recipe pinned = int8;
    pinned.rules = {{.match = "n4", .precision = schemes::a8w8}};
    EXPECT_THAT(must(refined(model, pinned, samples, 0.3)).tuning.addedRules,
                testing::Not(testing::Contains(testing::Field(&Rule::match, "node:n4"))));
}

TEST(Refine, DropsWhatHurtsTheSamplesThatWereHeldBack) {
    Network net({64, 16});
    net.layer(Linear{}, 0, {8, 16});
    const Model model = net.finish();
    // All inputs of a fitted sample are nearly equal, so errors can be hidden in their differences.
    Samples samples = randomSamples(model.graph, 40);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        std::vector<float> values;
        for (const float value : samples[i][0].elements<float>())
            values.push_back(i % 5 == 4 ? value : 50 + value / 100);
        samples[i][0] = Tensor::of({64, 16}, std::move(values));
    }
    const Refinement result = must(refined(model, fourBits, samples));
    EXPECT_LT(result.report.steps.back().gain, 0);
    EXPECT_TRUE(result.tuning.layers.empty());
    EXPECT_EQ(result.report.snrAfter, result.report.snrBefore);
}

TEST(Refine, CanBeCancelledInEachStep) {
    const Model model = unevenNetwork();
    const Samples samples = smoothSamples(model.graph, 20);
    for (const std::string_view at : {"Reading samples", "Equalizing", "Rounding weights"}) {
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::string_view step, auto, auto) {
                                    if (step == at) stop.request_stop();
                                }};
        EXPECT_EQ(refined(model, int8, samples, 0.1, progress).error().kind, ErrorKind::Cancelled);
    }
}

TEST(Refine, RefusesTooFewSamples) {
    const Model model = unevenNetwork();
    EXPECT_THAT(errorOf(refined(model, int8, smoothSamples(model.graph, 4))),
                HasSubstr("at least 5 calibration samples; there are 4"));
}

TEST(TuningFile, GivesTheSameProgramAndSuitsOnlyItsModel) {
    const Model model = unevenNetwork();
    const Samples samples = smoothSamples(model.graph, 40);
    const Tuning tuning = must(refined(model, int8, samples)).tuning;
    const TemporaryFolder folder;
    const TunedWeights saved = must(saveTuning(tuning, folder.path()));
    EXPECT_EQ(must(saveTuning(must(refined(model, int8, samples)).tuning, folder.path())), saved);
    EXPECT_EQ(bytesOf(tunedPlan(model, int8, must(loadTuning(saved)), samples)),
              bytesOf(tunedPlan(model, int8, tuning, samples)));

    Model other = transformerBlock();
    other.tuning = std::make_shared<const Tuning>(tuning);
    EXPECT_THAT(errorOf(simplify(other, {.precision = schemes::a8w8, .tuned = saved})),
                HasSubstr("made for another model"));

    const Bytes bytes = must(readFile(saved.file));
    const std::string cut(bytes.text().substr(0, bytes.size() - 8));
    must(writeFileAtomically(saved.file, cut));
    EXPECT_THAT(errorOf(loadTuning(saved)), HasSubstr("does not hold the tuned weights"));
    EXPECT_THAT(errorOf(loadTuning({hashBytes(std::as_bytes(std::span(cut))), saved.file})),
                HasSubstr("outside the file"));
}

}  // namespace
}  // namespace lowerdeck::test
