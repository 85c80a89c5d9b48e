#include "compiler_core/diagnose/taps.h"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "app/workbench/diagnosis/device_executor.h"
#include "compiler_core/diagnose/samples.h"
#include "tests/app/diagnose/fixture.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using Taps = OnTheSample;

std::vector<Sample> samplesOf(const Samples& inputs) {
    std::vector<Sample> samples;
    for (const std::vector<Tensor>& each : inputs) samples.push_back({each});
    return samples;
}

TEST_F(Taps, LeaveEveryTypeAndPlacementAsItWas) {
    recipe.rules = {{"node:conv2d_3", false}, {"node:add_2", {}, schemes::fp32}};
    for (const char* target : {"xnnpack", "ethos-u55-128", "imxrt700", "sm8650"}) {
        const BuildPtr build = int8On(target);
        const Plan& plan = build->plan;
        const ValueIds all = computedValues(plan.graph);
        const TappedPlan tapped = must(withTaps(plan, recipe, all, *build->model->constants));
        EXPECT_EQ(tapped.taps, all);
        EXPECT_EQ(tapped.plan.graph.outputs.size(), 1 + all.size());
        ASSERT_EQ(tapped.plan.graph.size(), plan.graph.size());
        for (ValueId id = 0; id < plan.graph.size(); ++id) {
            EXPECT_EQ(tapped.plan.graph[id].type, plan.graph[id].type);
            EXPECT_EQ(tapped.plan.placements[id].backend, plan.placements[id].backend);
            EXPECT_EQ(tapped.plan.placements[id].partition, plan.placements[id].partition);
        }
    }
}

TEST_F(Taps, OneThatWouldMoveItsNodeIsRefused) {
    const Model model = modelOf(R"(%x = input : float32[2,2]
                                   %m = constant {value=[0,-1e9,1e5,0]} : float32[2,2]
                                   %a = add %x %m from masked
                                   %y = softmax %a {dim=1} from softmax)");
    const Recipe half{.target = "sm8650"};
    const Plan plan = must(planFor(model, half));
    const ValueId masked = nodeNamed(plan, "masked");
    ASSERT_EQ(layerAt(plan, masked).backend, "qnn");
    const TappedPlan tapped = must(withTaps(plan, half, {masked}, *model.constants));
    EXPECT_TRUE(tapped.taps.empty());
    EXPECT_THAT(messagesOf(tapped.refusals),
                HasSubstr("'masked' is not tapped, as that would move it off QNN"));
}

TEST_F(Taps, AreSpreadOverSeveralProgramsForASmallDevice) {
    const BuildPtr build = int8On("xnnpack");
    const std::vector samples{must(must(openSamples(*build, data))->read(0))};
    const ValueIds all = computedValues(build->plan.graph);
    TamperedDevice small([](const Job& job) -> Result<void> {
        if (job.facts.outputs.size() > 4) return fail("out of memory");
        return {};
    });
    DeviceExecutor inParts(builder, build, small);
    EXPECT_EQ(must(inParts.run(samples, all, {})),
              must(DeviceExecutor(builder, build, runtime()).run(samples, all, {})));
    EXPECT_EQ(messagesOf(inParts.warnings()), "");
}

TEST_F(Taps, ThatFitNowhereAreNamedAndTheRestIsRead) {
    const BuildPtr build = int8On("xnnpack");
    TamperedDevice small([](const Job& job) -> Result<void> {
        const auto isLarge = [](const Port& port) { return port.bytes > 10'000; };
        if (std::ranges::any_of(job.facts.outputs, isLarge)) return fail("out of memory");
        return {};
    });
    const LayerErrors errors = must(measureLayers(builder, build, small, {data}));
    EXPECT_EQ(messagesOf(errors.warnings), "'conv2d' cannot be tapped: out of memory\n");
    for (const LayerError& row : errors.layers) {
        EXPECT_EQ(row.device.has_value(), row.layer.name != "conv2d") << row.layer.name;
        EXPECT_FALSE(row.miscomputed) << row.layer.name;
    }
}

TEST_F(Taps, ALostDeviceIsAFailureAndNoTapsFault) {
    int jobs = 0;
    TamperedDevice lost([&](const Job&) -> Result<void> {
        if (++jobs > 1) return fail("the cable is out");
        return {};
    });
    EXPECT_EQ(errorOf(measureLayers(builder, int8On("xnnpack"), lost, {data})), "the cable is out");
    EXPECT_LT(jobs, 10);
}

TEST_F(Taps, ThatChangeTheOutputsAreReported) {
    const BuildPtr build = int8On("xnnpack");
    TamperedDevice fusesWrongly([&](Job& job) -> Result<void> {
        if (job.facts.outputs.size() > 1) return {};
        return plantFault(job, build->plan, nodeNamed(build->plan, "conv2d_4"));
    });
    EXPECT_THAT(messagesOf(must(measureLayers(builder, build, fusesWrongly, {data})).warnings),
                HasSubstr("taps change what this computer computes"));
}

class EveryCase : public testing::TestWithParam<std::string> {};

/// No sound layer may be called miscomputed, whatever its operator.
TEST_P(EveryCase, IsTappedWholeAndAgreesWithItsSimulation) {
    const auto facts =
        nlohmann::json::parse(must(readFile(casesFolder() / GetParam() / "case.json")).text());
    if (!facts["refused"].get<std::string>().empty()) return;
    const Case model = loadCase(GetParam());
    std::vector<Recipe> recipes{{}};
    const bool quantizes = !facts["int8_error"].is_null();
    if (quantizes) recipes.push_back({.precision = schemes::a8w8});
    // A simulator takes long to start, so only some cases meet them unless all are asked for.
    if (quantizes &&
        (hashOf(GetParam()) % 16 == 0 || std::getenv("LOWERDECK_TAP_ALL") != nullptr)) {
        if (hasTool("litert"))
            recipes.push_back({.target = "imxrt700", .precision = schemes::a8w8});
        for (const QuantScheme precision : {schemes::a8w8, schemes::a16w8})
            recipes.push_back({.target = "ethos-u85-256", .precision = precision});
    }
    Builder builder{{model.folder / "model.pt2"}};
    const auto data = heldSamples(samplesOf(model.inputs));
    for (const Recipe& recipe : recipes) {
        SCOPED_TRACE(fmt::format("{} {}", recipe.target, toString(recipe.precision)));
        const BuildPtr build = buildOf(model.model, recipe, model.inputs);
        DeviceExecutor device(builder, build, runtime());
        const LayerErrors errors = must(
            measureLayers(must(simplify(model.model, recipe)), build->plan, false, &device, *data));
        EXPECT_EQ(messagesOf(device.warnings()), "");
        for (const LayerError& row : errors.layers) {
            ASSERT_TRUE(row.own) << row.layer.name;
            EXPECT_FALSE(row.miscomputed)
                << describe(Divergence{row.layer, true, *row.own}).message();
        }
        const Plan onCpu = must(onCpuKernels(build->plan, recipe, *model.model.constants));
        EXPECT_TRUE(onCpu.partitions.empty());
        EXPECT_LE(
            worstError(execute(onCpu, model.inputs), interpret(build->plan.graph, model.inputs)),
            std::max(facts["float_error"].get<double>(),
                     recipe.precision == schemes::fp32 ? 0 : 0.03));
    }
}

INSTANTIATE_TEST_SUITE_P(Taps, EveryCase, testing::ValuesIn(caseNames()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace lowerdeck::test
