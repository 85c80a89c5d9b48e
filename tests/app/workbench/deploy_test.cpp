#include "app/workbench/deploy/deploy.h"

#include <gmock/gmock.h>

#include <set>

#include "app/workbench/models/finished_files.h"
#include "device_connectors/resident/local_device.h"
#include "tests/app/sample.h"
#include "tests/support/parse_graph.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

/// Says what it has, and answers every sample with the same outputs.
class ScriptedDevice : public Device {
public:
    Result<DeviceInfo> probe(const Progress& /*progress*/) override { return info; }
    Result<JobReport> run(const Job& job, const Progress& /*progress*/) override {
        ++jobs;
        for (std::size_t i = 0; i < std::min(answers, job.sampleCount); ++i) {
            LD_TRY(job.inputsOf(i));
            LD_TRY(job.takeOutputs(i, outputs));
        }
        return JobReport();
    }

    DeviceInfo info{.name = "the board"};
    std::vector<Bytes> outputs{Bytes::zeros(2 * sizeof(float))};
    std::size_t answers = 100;
    int jobs = 0;
};

class DeployTest : public testing::Test {
protected:
    RunResult deployed(const Recipe& recipe) {
        build = must(builder.build(recipe));
        return must(deploy(*build, *device, options));
    }

    Result<RunResult> runFixture(const std::string& name, Device& target) {
        writeNpy(folder / "x.npy", Tensor::of<float>({2, 4}, {1, 0.5, 0, -1, -1, -0.5, 0.25, 0}));
        options.data = DataSource{folder / "x.npy"};
        options.saveOutputs = folder / "out.npz";
        return deploy(must(openProgram(fixtureFile(name))).program, target, options);
    }

    TemporaryFolder folder;
    std::unique_ptr<Device> device = openLocalDevice(binaryDir() / "bin/lowerdeck-runner");
    Builder builder{{sampleFile("fashion.pt2")}};
    BuildPtr build;
    const Recipe int8{.precision = schemes::a8w8,
                      .calibration = DataSource{sampleFile("calibration.npz")}};
    DeployOptions options{.data = DataSource{.location = sampleFile("test.npz"), .limit = 200},
                          .threads = 1,
                          .warmUpRuns = 1,
                          .timedRuns = 3};
};

TEST_F(DeployTest, ScoresAndTimesTheSample) {
    options.profile = false;
    const RunResult result = deployed({});
    EXPECT_EQ(result.accuracy->samples, 200);
    EXPECT_GT(result.accuracy->top1, 88);
    EXPECT_GT(result.accuracy->top5, result.accuracy->top1);
    EXPECT_EQ(result.latency->runs, 3);
    EXPECT_EQ(result.latency->threads, 1);
    EXPECT_EQ(result.programBytes, build->program.size());
    EXPECT_EQ(result.arenaBytes, build->plan.memory.arenaSize);
    EXPECT_THAT(toStrings(result.warnings), ElementsAre());
}

TEST_F(DeployTest, ConvertsSamplesForIntegerChannelsLastPrograms) {
    options.saveOutputs = folder / "out.npz";
    deployed(int8);
    const std::vector<float> expected = readFloats(folder / "out.npz", "out0");
    ASSERT_EQ(expected.size(), 2000);

    Recipe recipe = int8;
    recipe.integerIo = true;
    recipe.dimOrder = DimOrder::ChannelsLast;
    const Program program = must(builder.build(recipe))->program;
    EXPECT_GT(must(deploy(program, *device, options)).accuracy->top1, 88);
    EXPECT_THAT(readFloats(folder / "out.npz", "out0"), Pointwise(FloatNear(0.5), expected));
}

TEST_F(DeployTest, TiesTimesToEveryConvolution) {
    options.data.reset();
    Recipe recipe = int8;
    recipe.rules = {{.match = "conv2d_3", .delegate = false}};
    const RunResult result = deployed(recipe);
    EXPECT_EQ(result.accuracy, std::nullopt);
    std::set<std::string> timed;
    for (const OperatorTime& row : result.profile) {
        if (row.op != "conv2d") continue;
        timed.insert(row.name);
        EXPECT_EQ(row.backend, row.name == "conv2d_3" ? "cpu" : "xnnpack");
        EXPECT_EQ(build->plan.graph[row.node.value()].origins.at(0)->name, row.origins.at(0));
    }
    EXPECT_EQ(timed.size(), 9);
}

TEST_F(DeployTest, KnowsTheTraceNameOfEachElementwiseOperator) {
    std::string text = "%v0 = input : float32[1,8]\n";
    int count = 0;
    for (const std::string_view name : Unary::names) {
        text += fmt::format("%v{0} = {1} %v0 from {1}\n", ++count, name);
    }
    text += "return";
    for (int i = 1; i <= count; ++i) text += fmt::format(" %v{}", i);
    const Plan plan = must(compile({must(parseGraph(text))}, {}, {}));
    options.data.reset();
    int delegated = 0;
    for (const OperatorTime& row : must(deploy(must(link(plan)), *device, options)).profile) {
        EXPECT_NE(row.op, "unattributed") << row.name;
        delegated += row.backend == "xnnpack" ? 1 : 0;
    }
    EXPECT_GE(delegated, 12);
}

TEST_F(DeployTest, ComparesWithFloatWhenThereAreNoLabels) {
    options.profile = false;
    options.data = DataSource{.location = "random", .limit = 8};
    const RunResult exact = deployed({});
    EXPECT_EQ(exact.accuracy->top1, std::nullopt);
    EXPECT_EQ(exact.accuracy->agreement, 100);
    EXPECT_GT(exact.accuracy->snrDb, 80);
    EXPECT_THAT(toStrings(exact.warnings), ElementsAre(HasSubstr("random")));
    EXPECT_LT(deployed(int8).accuracy->snrDb, 60);
}

TEST_F(DeployTest, NamesALabelOutOfRangeAndKeepsEarlierOutputs) {
    writeNpy(folder / "x.npy", Tensor::zeros(DType::Float32, {2, 1, 28, 28}));
    writeNpy(folder / "y.npy", Tensor::of<std::int64_t>({2}, {9, 10}));
    must(writeFileAtomically(folder / "out.npz", "earlier"));
    options.data = DataSource{.location = folder / "x.npy", .labels = folder / "y.npy"};
    options.saveOutputs = folder / "out.npz";
    EXPECT_THAT(errorOf(deploy(*must(builder.build({})), *device, options)),
                HasSubstr("x.npy': sample 1 has the label 10"));
    EXPECT_EQ(must(readFile(folder / "out.npz")).text(), "earlier");
}

TEST_F(DeployTest, RunsExecuTorchsOwnPrograms) {
    const RunResult result = must(runFixture("two_methods.pte", *device));
    EXPECT_THAT(readFloats(folder / "out.npz", "out0"), ElementsAre(3, 2, -0.5, -1));
    EXPECT_EQ(result.profile.at(0).name, "FullyConnected");

    must(runFixture("integer_io.pte", *device));
    EXPECT_THAT(readFloats(folder / "out.npz", "out0"),
                Pointwise(FloatNear(0.03), std::vector<float>{-2, 0, 1, 2, 0, 0.5, -1, -2}));

    options.method = "times";
    must(runFixture("two_methods.pte", *device));
    EXPECT_THAT(readFloats(folder / "out.npz", "out0"),
                ElementsAre(3, 1.5, 0, -3, -3, -1.5, 0.75, 0));
}

TEST_F(DeployTest, ChecksTheDeviceBeforeSendingAnything) {
    ScriptedDevice board;
    board.info.backends = {"EthosUBackend"};
    EXPECT_EQ(
        errorOf(runFixture("two_methods.pte", board)),
        "the program needs the delegate XnnpackBackend, and the board has only EthosUBackend");
    board.info.backends = {"XnnpackBackend"};
    board.info.kernels = {"aten::add.out"};
    EXPECT_THAT(errorOf(runFixture("two_methods.pte", board)),
                HasSubstr("the board has no kernel for aten::topk.values"));
    EXPECT_EQ(board.jobs, 0);
}

TEST_F(DeployTest, DoesNotTrustTheDevicesAnswers) {
    ScriptedDevice board;
    EXPECT_THAT(errorOf(runFixture("two_methods.pte", board)), HasSubstr("the board is faulty"));
    board.info = {.backends = {"XnnpackBackend"}, .local = true};  // which is not simulated again
    EXPECT_THAT(toStrings(must(runFixture("two_methods.pte", board)).warnings),
                ElementsAre(HasSubstr("gives no profile")));
    board.answers = 1;
    EXPECT_EQ(errorOf(runFixture("two_methods.pte", board)), "the device answered 1 of 2 samples");
    board.outputs = {Bytes::zeros(2)};
    EXPECT_THAT(errorOf(runFixture("two_methods.pte", board)), HasSubstr("output 0 has 2 bytes"));
}

}  // namespace
}  // namespace lowerdeck::test
