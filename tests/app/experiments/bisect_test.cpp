#include "app/workbench/experiments/bisect.h"

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/recipe/recipe_json.h"
#include "tests/app/experiments/faulty_chip.h"
#include "tests/app/sample.h"
#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t maxRuns = 12;

class MobileNetZoo : public Zoo {};

TEST_P(MobileNetZoo, AFaultIsNamedWhereverItSits) {
    Workload workload(load(GetParam()).folder);
    const BuildPtr build = workload.build();
    workload.data.limit = 1;
    EXPECT_EQ(must(bisect(workload.builder, build, runtime(), {workload.data})).verdict,
              Bisection::Verdict::Agrees);
    std::size_t places = 0;
    std::size_t runs = 0;
    for (ValueId id = 0; id < build->plan.graph.size(); ++id) {
        const Node& node = build->plan.graph[id];
        if (!node.hasWeights() && !node.is<Binary, Reduce>()) continue;
        SCOPED_TRACE(layerAt(build->plan, id).name);
        RiggedDevice chip = faultyChip(build->plan, {id});
        const Bisection found = must(bisect(workload.builder, build, chip, {workload.data}));
        EXPECT_EQ(found.culprit, layerAt(build->plan, id));
        EXPECT_TRUE(found.reproducer && found.reproducer->showsFault);
        EXPECT_EQ(found.runs, chip.runs);
        runs = std::max(runs, chip.runs);
        ++places;
    }
    RecordProperty("places", places);
    RecordProperty("most_runs", runs);
    EXPECT_GE(places, 64);
    EXPECT_LE(runs, maxRuns);
}

TEST_P(MobileNetZoo, AFaultThatTapsHideIsFoundByMoving) {
    Workload workload(load(GetParam()).folder);
    const BuildPtr build = workload.build();
    workload.data.limit = 1;
    for (const char* name : {"conv2d", "conv2d_29", "add_8"}) {
        SCOPED_TRACE(name);
        const ValueId id = nodeNamed(build->plan, name);
        RiggedDevice chip = faultyChip(build->plan, {id, 1000, true});
        const Bisection found = must(bisect(workload.builder, build, chip, {workload.data}));
        EXPECT_EQ(found.verdict, Bisection::Verdict::Moved);
        EXPECT_EQ(found.culprit, layerAt(build->plan, id));
        EXPECT_TRUE(found.reproducer && found.reproducer->showsFault);
        RecordProperty(name, chip.runs);
        EXPECT_LE(chip.runs, maxRuns);
    }
}

INSTANTIATE_TEST_SUITE_P(Bisecting, MobileNetZoo, testing::Values("mobilenet_v2"));

class Bisecting : public testing::Test {
protected:
    Workload workload{modelFolder("two_faults")};
    BuildPtr build = workload.build();
    ValueId layer = nodeNamed(build->plan, "conv2d_1");
    RiggedDevice chip = faultyChip(build->plan, {layer});
    TemporaryFolder folder;
};

TEST_F(Bisecting, ItsEditGoesRoundTheFault) {
    for (const std::size_t taps : {0, 2, 100}) {
        const Bisection found = must(bisect(workload.builder, build, chip, {{}, taps}));
        EXPECT_EQ(found.verdict,
                  taps == 0 ? Bisection::Verdict::Moved : Bisection::Verdict::Tapped);
        EXPECT_THAT(flagsOf(found.edit), testing::ElementsAre("--keep-on-cpu", "node:conv2d_1"));
        const BuildPtr mended = must(
            workload.builder.build(edited(workload.recipe, found.edit, build->model->origins)));
        EXPECT_EQ(must(bisect(workload.builder, mended, chip, {})).verdict,
                  Bisection::Verdict::Agrees);
    }
}

TEST_F(Bisecting, TheSavedProgramAndModelEachShowTheFault) {
    const Reproducer made = must(bisect(workload.builder, build, chip, {})).reproducer.value();
    const Path saved = folder / "for the vendor";
    must(saveReproducer(made, saved));
    EXPECT_THAT(errorOf(saveReproducer(made, saved)), HasSubstr("is in the way"));
    const std::vector<float> actual = readFloats(saved / "actual.npz", "out0");
    const std::vector<float> expected = readFloats(saved / "expected.npz", "out0");
    const auto worstGap = [&](const std::vector<float>& values) {
        Difference difference;
        difference.add(values, expected);
        return difference.maxAbsoluteError / made.gap.step.value();
    };
    EXPECT_NEAR(worstGap(actual), 20, 1.1);

    const DeployOptions options{.data = DataSource{.location = saved / "input.npz"},
                                .saveOutputs = folder / "again.npz"};
    const auto outputsOf = [&](const auto& program, Device& device) {
        must(deploy(program, device, options));
        return readFloats(folder / "again.npz", "out0");
    };
    const Program program{{must(readFile(saved / "program.pte"))}};
    EXPECT_EQ(outputsOf(program, chip), actual);
    EXPECT_LT(worstGap(outputsOf(program, runtime())), 1.1);

    Builder again({saved / "model.py"}, resolveModel);
    const BuildPtr rebuilt = must(again.build(must(loadRecipe(saved / "recipe.json"))));
    EXPECT_EQ(outputsOf(*rebuilt, chip), actual);
    EXPECT_LT(worstGap(outputsOf(*rebuilt, runtime())), 1.1);
}

TEST_F(Bisecting, AFaultOutsideAnyOperatorBlamesNone) {
    RiggedDevice garbling([](Job job, const Progress& progress) {
        job.inputsOf = [inputsOf = job.inputsOf](std::size_t index) {
            return inputsOf(index ^ 1U);
        };
        return runtime().run(job, progress);
    });
    const Bisection found = must(bisect(workload.builder, build, garbling, {{}, 0}));
    EXPECT_EQ(found.verdict, Bisection::Verdict::Unexplained);
    EXPECT_EQ(found.culprit, std::nullopt);
}

TEST_F(Bisecting, ADeviceLostUnderTapsIsNoVerdict) {
    RiggedDevice loose([&](const Job& job, const Progress& progress) {
        loose.unplugged = true;
        return runtime().run(job, progress);
    });
    EXPECT_THAT(errorOf(bisect(workload.builder, build, loose, {})), HasSubstr("the cable is out"));
}

TEST_F(Bisecting, EachSoundSimulatorAgrees) {
    for (const char* target : {"cpu", "ethos-u55-128", "imxrt700", "sm8650"}) {
        workload.recipe.target = target;
        const Bisection found = must(bisect(workload.builder, workload.build(), runtime(), {}));
        EXPECT_EQ(found.verdict, Bisection::Verdict::Agrees) << target;
        EXPECT_EQ(found.runs, 2);
    }
}

TEST_F(Bisecting, AnyNodeCanBeCutOutOnAnyTarget) {
    for (const char* target : {"xnnpack", "ethos-u85-256", "imxrt700"}) {
        workload.recipe.target = target;
        const BuildPtr whole = workload.build();
        const Graph& graph = whole->plan.graph;
        const std::vector samples{Sample{loadCase(modelFolder("two_faults")).inputs[0]}};
        const auto source = [&](const ValueIds& wanted) {
            return SimulatedExecutor(graph).run(samples, wanted, {});
        };
        for (const ValueId id : computedValues(graph)) {
            const Reproducer made =
                must(makeReproducer(workload.builder, *whole, {id}, source, runtime(), {}));
            EXPECT_FALSE(made.showsFault) << target << ": " << layerAt(whole->plan, id).name;
        }
    }
}

}  // namespace
}  // namespace lowerdeck::test
