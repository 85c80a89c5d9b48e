#include <gmock/gmock.h>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/export/intermediates.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/resident/local_device.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

class Simulation : public testing::Test {
protected:
    std::vector<float> outputs() { return readFloats(folder / "out.npz", "out0"); }

    static Recipe int8On(const std::string& target) {
        return {.target = target,
                .precision = schemes::a8w8,
                .calibration = DataSource{.location = sampleFile("calibration.npz"), .limit = 32}};
    }

    TemporaryFolder folder;
    std::unique_ptr<Device> device = openLocalDevice(binaryDir() / "bin/lowerdeck-runner");
    Builder builder{{sampleFile("fashion.pt2")}};
    DeployOptions options{.data = DataSource{.location = sampleFile("test.npz"), .limit = 21},
                          .saveOutputs = folder / "out.npz"};
};

class EachSimulator : public Simulation,
                      public testing::WithParamInterface<std::array<std::string, 3>> {};

INSTANTIATE_TEST_SUITE_P(, EachSimulator,
                         testing::Values(std::array<std::string, 3>{"ethos-u55-128", "vela",
                                                                    "Ethos-U simulator"},
                                         std::array<std::string, 3>{"imxrt700", "litert", "LiteRT"},
                                         std::array<std::string, 3>{"sm8650", "qnn", "HTP"}));

TEST_P(EachSimulator, GivesSimulatedScoresInOrderAndNoTimes) {
    const auto& [target, tool, simulator] = GetParam();
    if (!hasTool(tool)) GTEST_SKIP() << tool << " is not installed";
    const BuildPtr build = must(builder.finishIfInstalled(must(builder.build(int8On(target)))));
    options.threads = 2;
    const RunResult result = must(deploy(*build, *device, options));
    EXPECT_THAT(result.simulator, HasSubstr(simulator));
    EXPECT_EQ(result.accuracy->provenance, Provenance::Simulated);
    EXPECT_GT(result.accuracy->top1, 80);
    EXPECT_FALSE(result.latency);
    EXPECT_TRUE(result.profile.empty());
    EXPECT_EQ(result.programBytes, build->program.size());
    EXPECT_GT(result.estimate.value().milliseconds(), 0);

    const std::vector<float> shared = outputs();
    options.threads = 1;
    must(deploy(*build, *device, options));
    EXPECT_EQ(outputs(), shared);

    const RunResult fast = must(simulateWithLibTorch(*build, options));
    EXPECT_EQ(fast.simulator, "LibTorch");
    EXPECT_EQ(fast.accuracy->provenance, Provenance::Simulated);
    EXPECT_FALSE(fast.latency);
    EXPECT_THAT(outputs(), Pointwise(FloatNear(1), shared));

    options.saveTrace = folder / "t.etdp";
    EXPECT_THAT(errorOf(deploy(*build, *device, options)), HasSubstr("no trace to save"));
}

TEST_F(Simulation, RoundsInLibTorchAsTheRecipeSays) {
    options.data = DataSource{.location = "random", .limit = 5};
    EXPECT_GT(must(simulateWithLibTorch(*must(builder.build({})), options)).accuracy->snrDb, 80);
    Recipe recipe = int8On("xnnpack");
    recipe.integerIo = true;
    recipe.dimOrder = DimOrder::ChannelsLast;
    EXPECT_LT(must(simulateWithLibTorch(*must(builder.build(recipe)), options)).accuracy->snrDb,
              60);
}

TEST_F(Simulation, KeepsStateInOneRunner) {
    Builder stateful({binaryDir() / "tests/cases/state/model.pt2"});
    const BuildPtr build = must(stateful.build({.target = "tosa"}));
    ASSERT_FALSE(build->plan.graph.updates.empty());
    ASSERT_FALSE(build->plan.partitions.empty());
    options = {.data = DataSource{.location = "random", .limit = 6}, .threads = 2};
    EXPECT_GT(must(deploy(*build, *device, options)).accuracy->snrDb, 80);
    EXPECT_GT(must(simulateWithLibTorch(*build, options)).accuracy->snrDb, 80);
}

TEST_F(Simulation, SendsABoardNothingButTheFinishedProgram) {
    struct Board : Device {
        Result<DeviceInfo> probe(const Progress& /*progress*/) override { return DeviceInfo(); }
        Result<JobReport> run(const Job& job, const Progress& /*progress*/) override {
            return fail("{} libraries", job.kernelLibraries.size());
        }
    } board;
    EXPECT_THAT(errorOf(deploy(*must(builder.build(int8On("ethos-u55-128"))), board, options)),
                HasSubstr("has not been through its vendor's compiler"));
    EXPECT_EQ(errorOf(deploy(*must(builder.build(int8On("tosa"))), board, options)), "0 libraries");
}

TEST_F(Simulation, AddsUpThePartitionsEstimatesAndWhatRunsBetweenThem) {
    Recipe recipe = int8On("ethos-u55-128");
    recipe.integerIo = true;
    recipe.rules = {{.match = "conv2d_3", .delegate = false}};
    Plan plan = must(builder.build(recipe))->plan;
    ASSERT_EQ(plan.partitions.size(), 2);
    EXPECT_FALSE(costOf(plan));

    const ValueId last = plan.partitions[1].nodes.back();
    plan.reports[0].estimate = Estimate{"V", 2e6, 1000, 70, 5};
    plan.reports[1].estimate = Estimate{"V", 2e6, 3000, 40, 6, {{last, 3000, 40, 6}}};
    const CostEstimate cost = costOf(plan).value();
    EXPECT_DOUBLE_EQ(cost.cycles, 4000 + cost.cpuCycles);
    EXPECT_GT(cost.cpuCycles, 1000);
    EXPECT_DOUBLE_EQ(cost.milliseconds(), cost.cycles / 2000);
    EXPECT_EQ(cost.sramBytes, 70);
    EXPECT_EQ(cost.flashBytes, 11);
    EXPECT_GE(cost.cpuOperators, 1);
    EXPECT_EQ(cost.nodes.front().name, "conv2d_3");
    EXPECT_EQ(cost.nodes.back().name, displayName(plan.graph, plan.graph[last]));
}

TEST_F(Simulation, DrawsACommandStreamAsOneBox) {
    if (!hasTool("vela")) GTEST_SKIP() << "vela is not installed";
    const BuildPtr build = must(builder.finish(must(builder.build(int8On("ethos-u85-256")))));
    const ProgramContents contents = must(readProgram(Bytes::join(build->program.pieces)));
    const Plan plan = presentMethod(*must(contents.method("forward")));
    const Partition& partition = plan.partitions.at(0);
    ASSERT_EQ(partition.nodes.size(), 1);
    EXPECT_EQ(partition.inputs.size(), 1);
    EXPECT_EQ(plan.graph[partition.outputs.at(0)].type.shape, Shape({1, 10}));
    const RunResult finished = must(deploy(build->program, *device, options));
    EXPECT_EQ(finished.simulator, "the Ethos-U simulator");
    EXPECT_EQ(finished.accuracy->top1, must(deploy(*build, *device, options)).accuracy->top1);
}

TEST_F(Simulation, LeavesNoStaleIntermediatesAndKeepsTheUsersFiles) {
    Recipe recipe = int8On("ethos-u55-128");
    recipe.rules = {{.match = "conv2d_3", .delegate = false}};
    const BuildPtr split = must(builder.build(recipe));
    EXPECT_EQ(must(writeIntermediates(*split, folder / "a/b")).size(), 3);
    EXPECT_THAT(delegationInfo(*split), HasSubstr("Total delegated subgraphs: 2\n"));
    EXPECT_THAT(delegationInfo(*split), testing::ContainsRegex("\nconv2d +8 +1\n"));

    must(writeFileAtomically(folder / "a/b/partition_2_mine.txt", "mine"));
    must(writeIntermediates(*must(builder.build(int8On("ethos-u55-128"))), folder / "a/b"));
    EXPECT_TRUE(fs::exists(folder / "a/b/partition_1.tosa"));
    EXPECT_FALSE(fs::exists(folder / "a/b/partition_2.tosa"));
    EXPECT_TRUE(fs::exists(folder / "a/b/partition_2_mine.txt"));
}

}  // namespace
}  // namespace lowerdeck::test
