#include <cmath>
#include <ranges>

#include "compiler_core/diagnose/comparators.h"
#include "compiler_core/tune/overlay/tuning_file.h"
#include "tests/app/diagnose/fixture.h"
#include "tests/support/paths.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using Kind = Check::Kind;

class Comparing : public OnTheSample {
protected:
    Comparison run(const BuildPtr& build, Device& device) {
        options.data = data;
        return must(compare(builder, build, device, options));
    }

    CompareOptions options;
};

class PlantedFault : public Comparing, public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(, PlantedFault, testing::Values("xnnpack", "ethos-u55-128", "imxrt700"));

TEST_P(PlantedFault, IsNamedWhereverItSits) {
    if (GetParam() == "imxrt700" && !hasTool("litert")) GTEST_SKIP() << "litert is not installed";
    const BuildPtr build = int8On(GetParam());
    data.limit = 2;
    options.limits.maxSteps = 2;
    ASSERT_EQ(run(build, runtime()).misses(), 0);

    options.limits.maxSteps = 0;
    std::size_t planted = 0;
    for (ValueId id = 0; id < build->plan.graph.size(); ++id) {
        if (!build->plan.graph[id].hasWeights()) continue;
        TamperedDevice faulty([&](Job& job) { return plantFault(job, build->plan, id); });
        options.reference = std::array{Reference::Simulation, Reference::CpuKernels,
                                       Reference::Float}[planted++ % 3];
        const Check miss = run(build, faulty).checks.at(0);
        ASSERT_TRUE(miss.divergence) << layerAt(build->plan, id).name;
        EXPECT_EQ(miss.divergence->layer.name, layerAt(build->plan, id).name);
        EXPECT_TRUE(miss.divergence->miscomputed);
        EXPECT_NEAR(miss.divergence->gap.steps().value(), 20, 1);
    }
    EXPECT_EQ(planted, 10);
}

TEST_F(Comparing, AMissNamesItsSampleEvenIfNoLayerRepeatsIt) {
    TamperedDevice flaky([](Job& job) {
        job.takeOutputs = [take = job.takeOutputs](std::size_t index, std::vector<Bytes> outputs) {
            if (index == 2) outputs[0] = Bytes::zeros(outputs[0].size());
            return take(index, std::move(outputs));
        };
        return Result<void>();
    });
    const Comparison comparison = run(must(builder.build({})), flaky);
    const Check& miss = comparison.checks.at(0);
    EXPECT_EQ(miss.kind, Kind::AllClose);
    EXPECT_EQ(miss.place.value().sample, 2);
    EXPECT_FALSE(miss.divergence);
    EXPECT_THAT(messagesOf(comparison.warnings),
                HasSubstr("no layer diverged when " + miss.place.value().sampleName + " ran"));
}

TEST_F(Comparing, ARuinousRangeIsNamedButNotCalledMiscomputed) {
    options.otherRecipe = recipe;
    recipe.clips["conv2d_6"] = {0, 0.05F};
    const BuildPtr build = int8On("xnnpack");
    data.limit = 16;
    options.limits = {.minSnrDb = 20, .maxChangedPercent = 0};
    for (const Reference reference : {Reference::Float, Reference::OtherRecipe}) {
        options.reference = reference;
        for (Device* device : std::array<Device*, 2>{&runtime(), &libTorch()}) {
            const Comparison comparison = run(build, *device);
            ASSERT_EQ(comparison.misses(), 2);
            for (const Check& miss : comparison.checks) {
                EXPECT_EQ(miss.divergence.value().layer.name, "conv2d_6");
                EXPECT_FALSE(miss.divergence->miscomputed);
            }
        }
    }
    options.reference = Reference::CpuKernels;
    options.limits = {};
    EXPECT_EQ(run(build, runtime()).misses(), 0);
}

TEST_F(Comparing, ExpectationsNeedNoDataAndGiveTheReason) {
    const BuildPtr build = must(builder.build({.rules = {{"node:conv2d_3", false}}}));
    options.expectations = {1, {"linear", "kind:conv2d"}, {"node:conv2d_3", "block1"}};
    const Comparison comparison = must(compare(builder, build, libTorch(), options));
    std::vector<bool> passed;
    passed.reserve(comparison.checks.size());
    for (const Check& check : comparison.checks) passed.push_back(check.passed);
    EXPECT_EQ(passed, (std::vector{false, true, false, true, false}));
    EXPECT_EQ(comparison.checks[0].value, 2);
    EXPECT_THAT(comparison.checks[2].finding.message(),
                testing::ContainsRegex("8 of 9 do; node 'conv2d_3'.*the recipe keeps it off"));

    options.expectations = {.notDelegated = {"conv3d"}};
    EXPECT_THAT(errorOf(compare(builder, build, libTorch(), options)),
                HasSubstr("matches no node"));
}

TEST_F(Comparing, RefusesChecksThatCouldNotFail) {
    options.data = data;
    EXPECT_THAT(errorOf(compare(builder, int8On("xnnpack"), libTorch(), options)),
                HasSubstr("compared with itself"));
    options.reference = Reference::CpuKernels;
    EXPECT_THAT(errorOf(compare(builder, int8On("cpu"), runtime(), options)),
                HasSubstr("compared with itself"));
    options.reference = Reference::OtherRecipe;
    options.otherRecipe = recipe;
    EXPECT_THAT(errorOf(compare(builder, int8On("cpu"), runtime(), options)),
                HasSubstr("compared with itself"));
    options.reference = Reference::Simulation;
    options.limits.maxSteps = 1;
    EXPECT_THAT(errorOf(compare(builder, must(builder.build({})), runtime(), options)),
                HasSubstr("out0 is computed in float"));
}

TEST_F(Comparing, TheFloatReferenceOfATunedBuildHasTheModelsOwnWeights) {
    const BuildPtr plain = int8On("xnnpack");
    // A layer that grows with no reader to undo it, so that the tuned float graph is wrong too.
    const Graph graph = must(simplify(*plain->model, recipe));
    const auto last = std::ranges::find_if(graph.nodes | std::views::reverse, &Node::hasWeights);
    Tuning tuning = emptyTuning(*plain->model, recipe);
    tuning.rescalings[last->key].output = std::vector<float>(10, 2);
    const TemporaryFolder folder;
    recipe.tuned = must(saveTuning(tuning, folder.path()));
    options.reference = Reference::Float;
    EXPECT_EQ(run(plain, libTorch()).misses(), 0);
    EXPECT_EQ(run(int8On("xnnpack"), libTorch()).misses(), 1);
}

std::vector<Check> checksOf(const Limits& limits, const std::vector<std::vector<float>>& actual,
                            const std::vector<float>& reference) {
    Comparators comparators = must(Comparators::create(limits, {0.5}));
    const Shape shape{1, std::ssize(reference)};
    for (const std::vector<float>& values : actual) {
        must(comparators.add("s", std::array{Tensor::of(shape, values)},
                             std::array{Tensor::of(shape, reference)}));
    }
    return comparators.checks();
}

TEST(Comparators, EachHoldsUpToItsLimitAndNoFurther) {
    const std::vector<std::vector<float>> actual{{3, 4}, {4.5, 4}, {3, 4.5}, {3, 4}};
    // The signal is 100 and the noise 2.5, which makes 16.02 dB.
    const std::vector<Check> met = checksOf({Closeness{0.75, 0.25}, 3, 16.02, 25}, actual, {3, 4});
    const std::vector<Check> missed =
        checksOf({Closeness{0.7, 0.25}, 2, 16.03, 24}, actual, {3, 4});
    ASSERT_EQ(met.size(), 4);
    for (std::size_t i = 0; i < met.size(); ++i) {
        EXPECT_TRUE(met[i].passed) << met[i].finding.message();
        EXPECT_FALSE(missed[i].passed) << missed[i].finding.message();
        EXPECT_EQ(missed[i].place.value().sample, 1);
    }
}

TEST(Comparators, ManyGoodSamplesDoNotHideAWrongOne) {
    std::vector<std::vector<float>> actual(500, {3, 4});
    actual[7] = {0, 0};
    EXPECT_TRUE(checksOf({.minSnrDb = 20}, actual, {3, 4}).front().passed);
    const Check check = checksOf({.minSnrDb = 20, .minSampleSnrDb = 6}, actual, {3, 4}).front();
    EXPECT_NEAR(check.value, 0, 1e-6);
    EXPECT_EQ(check.place.value().sample, 7);
}

TEST(Comparators, ANanMissesWhateverTheLimits) {
    const std::vector<Check> checks = checksOf({.minSnrDb = -10}, {{1, 2}, {NAN, 2}}, {1, 2});
    EXPECT_EQ(checks.front().kind, Kind::Finite);
    EXPECT_EQ(checks.front().place.value().sample, 1);
    EXPECT_FALSE(checksOf({.minSnrDb = 0}, {{NAN, 2}}, {NAN, 2}).front().passed);
    EXPECT_TRUE(checksOf({Closeness{}}, {{-INFINITY, 2}}, {-INFINITY, 2}).front().passed);
}

}  // namespace
}  // namespace lowerdeck::test
