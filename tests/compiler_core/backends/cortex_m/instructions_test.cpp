// The count of instructions in QEMU, and the estimate of it. No rate was fitted to these models.

#include <gmock/gmock.h>

#include <numeric>

#include "compiler_core/base/text.h"
#include "compiler_core/targets/targets.h"
#include "tests/compiler_core/backends/cortex_m/builds.h"
#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

/// On the core and the firmware of `recipe`.
double estimateOf(const Plan& plan, const Recipe& recipe) {
    const Speed& speed = must(findTarget(recipe.target))->speed;
    double sum = 0;
    for (const Instruction& instruction : plan.method.instructions)
        sum += speed.kernelCycles(plan.method, instruction, optionsOf(recipe));
    return sum;
}

TEST(InstructionEstimate, FollowsTheCoreAndTheRelease) {
    const Model model = modelWithRandomWeights(R"(%x = input : float32[1,512]
                                                  %w = constant {value=[1]} : float32[64,512]
                                                  %b = constant {value=[1]} : float32[64]
                                                  %y = linear %x %w %b)");
    const auto estimateFor = [&](const Recipe& recipe) {
        return estimateOf(must(planFor(model, recipe, randomSamples(model.graph, 1))), recipe);
    };
    const double quiet = estimateFor(int8For("cortex-m55"));
    EXPECT_GT(estimateFor(firmwareRecipe()), 2 * quiet);
    EXPECT_THAT(estimateFor(int8For("cortex-m4")) / quiet,
                testing::AllOf(testing::Gt(3), testing::Lt(8)));
}

TEST(InstructionCount, IsThatOfTheCallsAndRepeats) {
    if (!Corstone::isExpected()) GTEST_SKIP() << "it needs qemu-system-arm and the tool corstone";
    const Case model = loadCase("trap_residual_range");
    const Plan plan = must(planFor(model.model, firmwareRecipe(), model.inputs));
    std::vector<double> calls;
    Corstone stopping([&](std::uint64_t count) { calls.push_back(static_cast<double>(count)); });
    const double whole = stopping.run(plan, model.inputs).instructions;
    ASSERT_EQ(calls.size(), plan.method.instructions.size());
    const double between = whole - std::reduce(calls.begin(), calls.end());
    EXPECT_GT(between, 0);
    EXPECT_LT(between, 200 + 30 * calls.size());

    // The firmware's timer may interrupt a run, for nine instructions.
    constexpr double maxInterrupts = 3 * 9;
    Corstone board;
    for (int run = 0; run < 2; ++run)
        EXPECT_NEAR(board.run(plan, {model.inputs[0]}).instructions, whole, maxInterrupts);
}

/// The parameter is a model's name and a kind of build.
class EstimatedInstructions : public Zoo {};

TEST_P(EstimatedInstructions, IsNearTheCount) {
    if (!Corstone::isExpected()) GTEST_SKIP() << "it needs qemu-system-arm and the tool corstone";
    const std::vector<std::string_view> words = split(GetParam(), ' ');
    const std::map<std::string_view, Recipe> recipes{{"int8", firmwareRecipe()},
                                                     {"float", {.target = "cortex-m55"}},
                                                     {"portable_int8", int8For("cpu")}};
    const Case model = load(std::string(words[0]).c_str());
    const Recipe& recipe = recipes.at(words[1]);
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    const double estimate = estimateOf(plan, firmwareRecipe());
    const double count = Corstone().run(plan, {model.inputs[0]}).instructions;
    RecordProperty("estimate", fmt::format("{:.0f}", estimate));
    RecordProperty("count", fmt::format("{:.0f}", count));
    EXPECT_NEAR(estimate / count, 1, 0.15);
}

std::string nameOfBuild(const testing::TestParamInfo<const char*>& info) {
    std::string name = info.param;
    std::ranges::replace(name, ' ', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Trained, EstimatedInstructions,
                         testing::Values("resnet8 int8", "ds_cnn int8", "vww_mobilenet int8",
                                         "mobilenet_v1_025 int8", "autoencoder int8",
                                         "cifarnet int8", "autoencoder float", "ds_cnn float",
                                         "vww_mobilenet float", "resnet8 float",
                                         "resnet8 portable_int8"),
                         nameOfBuild);

}  // namespace
}  // namespace lowerdeck::test
