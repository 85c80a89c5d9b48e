#include "app/workbench/recipes/clip_edits.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/diagnose/samples.h"
#include "tests/app/diagnose/fixture.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using Diagnosis = OnTheSample;

const LayerError& rowOf(const LayerErrors& errors, const std::string& name) {
    for (const LayerError& row : errors.layers) {
        if (row.layer.name == name) return row;
    }
    throw std::runtime_error("no layer " + name);
}

Samples inputsOf(DataSet& data) {
    Samples inputs;
    for (std::size_t i = 0; i < data.size(); ++i) inputs.push_back(must(data.read(i)).inputs);
    return inputs;
}

double snrOf(const Samples& actual, const Samples& reference) {
    Difference difference;
    for (std::size_t i = 0; i < actual.size(); ++i)
        must(difference.add(actual[i][0], reference[i][0]));
    return difference.snrDb();
}

class EachDelegate : public OnTheSample,
                     public testing::WithParamInterface<std::array<std::string, 3>> {};

INSTANTIATE_TEST_SUITE_P(, EachDelegate,
                         testing::Values(std::array<std::string, 3>{"xnnpack", "", "this computer"},
                                         std::array<std::string, 3>{"ethos-u55-128", "", "TOSA"},
                                         std::array<std::string, 3>{"imxrt700", "litert", "LiteRT"},
                                         std::array<std::string, 3>{"sm8650", "qnn", "HTP"}));

TEST_P(EachDelegate, ShowsTheTensorsInsideIt) {
    const auto& [target, tool, device] = GetParam();
    if (!tool.empty() && !hasTool(tool)) GTEST_SKIP() << tool << " is not installed";
    const BuildPtr build = int8On(target);
    const LayerErrors errors = must(measureLayers(builder, build, runtime(), {data}));
    EXPECT_THAT(errors.device, HasSubstr(device));
    EXPECT_EQ(errors.provenance == Provenance::Measured, target == "xnnpack");
    EXPECT_EQ(messagesOf(errors.warnings), "");
    EXPECT_GE(errors.layers.size(), 16);
    for (const LayerError& row : errors.layers) {
        EXPECT_GT(row.device.value().snrDb(), 20) << row.layer.name;
        EXPECT_LE(row.own.value().steps().value(), 1) << row.layer.name;
    }
    const Samples inputs = inputsOf(*must(openSamples(*build, data)));
    const Samples floats = interpret(build->model->graph, inputs);
    const LayerError& last = rowOf(errors, "linear");
    EXPECT_NEAR(last.simulated->snrDb(), snrOf(interpret(build->plan.graph, inputs), floats), 0.2);
    EXPECT_NEAR(last.device->snrDb(), snrOf(execute(build->plan, recipe, inputs), floats), 0.01);
}

TEST_F(Diagnosis, BlamesAFaultOnItsLayerAndNotOnThoseAfterIt) {
    const BuildPtr build = int8On("xnnpack");
    TamperedDevice faulty(
        [&](Job& job) { return plantFault(job, build->plan, nodeNamed(build->plan, "conv2d_3")); });
    const LayerErrors errors = must(measureLayers(builder, build, faulty, {data}));
    for (const LayerError& row : errors.layers)
        EXPECT_EQ(row.miscomputed, row.layer.name == "conv2d_3") << row.layer.name;
    EXPECT_LT(rowOf(errors, "conv2d_4").deviceToSimulated->snrDb(), 25);
    EXPECT_THAT(messagesOf(errors.warnings), HasSubstr("'conv2d_3' is the first layer"));
}

TEST_F(Diagnosis, FindsATightRangeEverywhere) {
    recipe.clips["conv2d_6"] = {0, 0.05F};
    const BuildPtr build = int8On("xnnpack");
    const LayerErrors errors = must(measureLayers(builder, build, libTorch(), {data}));
    EXPECT_FALSE(rowOf(errors, "conv2d_6").device);
    EXPECT_GT(rowOf(errors, "conv2d_6").clippedPercent, 10);
    EXPECT_LT(rowOf(errors, "conv2d_6").alone->snrDb(), 3);
    EXPECT_GT(rowOf(errors, "conv2d_8").alone->snrDb(), 25);
    EXPECT_THAT(messagesOf(errors.warnings), HasSubstr("'conv2d_6' is saturated"));
    EXPECT_THAT(messagesOf(build->warnings), HasSubstr("'conv2d_6' is saturated"));
    EXPECT_THAT(must(rankLayers(*build, data)).layers[0].layer.name,
                testing::AnyOf("conv2d_6", "conv2d_7"));
    EXPECT_GT(must(rankLayers(*build, data, {Rounded::Weights})).layers[0].cost.snrDb(), 25);
}

TEST_F(Diagnosis, ALayersCostIsThatOfABuildWithItAloneQuantized) {
    const BuildPtr build = int8On("xnnpack");
    data.limit = 11;
    std::vector<std::size_t> listed;
    const auto observer = [&](const Ranking& soFar) { listed.push_back(soFar.layers.size()); };
    const Ranking ranking = must(rankLayers(*build, data, {.observer = observer}));
    EXPECT_EQ(listed.front(), 1);
    EXPECT_EQ(listed.back(), 15);

    const Samples inputs = inputsOf(*must(openSamples(*build, data)));
    const Samples floats = interpret(build->model->graph, inputs);
    double before = 0;
    for (const auto& [layer, cost] : ranking.layers) {
        EXPECT_GE(cost.scoreDb(), std::exchange(before, cost.scoreDb()));
        EXPECT_EQ(cost.samples, 11);
        if (layer.op == "max_pool2d") continue;  // alone, the compiler leaves it in float
        Recipe alone{.calibration = recipe.calibration};
        for (const std::string& name : layer.origins)
            alone.rules.push_back({"node:" + name, {}, schemes::a8w8});
        const Samples outputs = interpret(must(builder.build(alone))->plan.graph, inputs);
        // The pooling before conv2d_1 and add hands them another range in the whole build.
        const double tolerance = layer.name == "conv2d_1" || layer.name == "add" ? 3 : 0.3;
        EXPECT_NEAR(cost.snrDb(), snrOf(outputs, floats), tolerance) << layer.name;
    }
}

TEST_F(Diagnosis, ARankingCanBeCancelledAndNeedsSomethingQuantized) {
    std::stop_source stop;
    const auto observer = [&](const Ranking&) { stop.request_stop(); };
    EXPECT_EQ(
        errorOf(rankLayers(*int8On("xnnpack"), data, {.observer = observer}, {stop.get_token()})),
        "cancelled");
    EXPECT_THAT(errorOf(rankLayers(*must(builder.build({})), data)), HasSubstr("nothing to rank"));
}

TEST(Ranking, CarriesALayersErrorThroughState) {
    const Model model = modelOf(R"(%x = input : float32[1,2]
                                   %s = state {label="sum", value=[0,0]} : float32[1,2]
                                   %w = constant {value=[0.3,-0.7,0.11,0.9]} : float32[2,2]
                                   %b = constant {value=[0.1,0.2]} : float32[2]
                                   %y = linear %x %w %b from layer
                                   %t = add %s %y from total
                                   update %s %t
                                   return %t)");
    const Recipe recipe{.rules = {{"layer", {}, schemes::a8w8}}};
    const Samples inputs = randomSamples(model.graph, 20);
    const Plan plan = must(planFor(model, recipe, inputs));
    SampleList data(inputs);
    const Ranking ranking = must(rankLayers(must(simplify(model, recipe)), plan, data));
    EXPECT_NEAR(ranking.layers.at(0).cost.snrDb(),
                snrOf(interpret(plan.graph, inputs), interpret(model.graph, inputs)), 0.01);
}

class CalibrationData : public OnTheSample {
protected:
    std::string warningsFor(const DataSource& source) {
        recipe.calibration = source;
        return messagesOf(int8On("xnnpack")->warnings);
    }
    std::string warningsFor(const Tensor& samples) {
        writeNpy(folder / "x.npy", samples);
        return warningsFor(DataSource{.location = folder / "x.npy"});
    }

    TemporaryFolder folder;
    DataSource good = *recipe.calibration;
};

TEST_F(CalibrationData, ThatIsGoodGetsNoWarning) {
    EXPECT_EQ(warningsFor(good), "");
}

TEST_F(CalibrationData, ThatIsScarce) {
    good.limit = 3;
    EXPECT_THAT(warningsFor(good), HasSubstr("there are 3"));
}

TEST_F(CalibrationData, ThatIsNoiseInAFile) {
    EXPECT_THAT(warningsFor(randomTensor({16, 1, 28, 28}, 1, 60)), HasSubstr("like random noise"));
}

TEST_F(CalibrationData, ThatRepeatsItself) {
    EXPECT_THAT(warningsFor(Tensor::zeros(DType::Float32, {16, 1, 28, 28})),
                HasSubstr("repeats itself"));
}

TEST_F(CalibrationData, ThatIsMisScaled) {
    good.preprocessing.scale = 255;
    EXPECT_THAT(warningsFor(good), HasSubstr("its weights suit much smaller ones"));
    good.preprocessing.scale = 1.0 / 255;
    EXPECT_THAT(warningsFor(good), HasSubstr("its weights suit much larger ones"));
    EXPECT_THAT(
        messagesOf(must(measureLayers(builder, int8On("xnnpack"), libTorch(), {data})).warnings),
        HasSubstr("scaled differently"));
}

TEST_F(Diagnosis, ARangeIsEditedWhereItIsDecided) {
    recipe.clips["relu"] = {0, 1};
    const BuildPtr build = int8On("xnnpack");
    const ValueId pool = nodeNamed(build->plan, "max_pool2d");
    const ClipTarget target = must(clipTargets(*build))[pool];
    EXPECT_EQ(target.name, "conv2d");
    EXPECT_EQ(target.rangeIn(recipe), (Interval{0, 1}));
    EXPECT_TRUE(withClip(recipe, target, {}).clips.empty());

    const BuildPtr edited = must(builder.build(withClip(recipe, target, Interval{0, 2})));
    EXPECT_NEAR(representableRange(edited->plan.graph[pool].type)->high, 2, 1e-5);
}

}  // namespace
}  // namespace lowerdeck::test
