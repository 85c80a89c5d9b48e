#include <gmock/gmock.h>

#include "app/workbench/deploy/board_faults.h"
#include "app/workbench/deploy/deploy.h"
#include "app/workbench/devices/known_model.h"
#include "compiler_core/base/file_system.h"
#include "device_connectors/registry/connectors.h"
#include "tests/app/sample.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using Rows = std::vector<std::vector<float>>;

SampleTensors samplesOf(const Rows& rows, DType dtype = DType::Float32) {
    return transformed<std::vector<Tensor>>(rows, [&](const std::vector<float>& row) {
        return std::vector{Tensor::of<float>({std::ssize(row)}, row).cast(dtype)};
    });
}

/// With a `step`, the build is quantized and its float model answers `exact`.
std::string faultOf(const Rows& answers, const Rows& simulated, double step = 0,
                    const Rows& exact = {}, DType dtype = DType::Float32) {
    const Expectation expected{
        .simulated = samplesOf(simulated, dtype),
        .inFloat = [&] { return samplesOf(exact.empty() ? simulated : exact, dtype); },
        .isQuantized = step > 0,
        .steps = {step}};
    const std::optional<Message> fault = must(findFault(samplesOf(answers, dtype), expected));
    return fault ? fault->message() : "none";
}

TEST(BoardFaults, AreNotWhatRoundingOrAConstantModelExplains) {
    const Rows right{{1, -2}, {3, 0.5}, {-1, 1}, {2, 2}};
    EXPECT_EQ(faultOf({{1.001, -2}, {3, 0.501}, {-1, 0.999}, {2.002, 2}}, right), "none");
    EXPECT_EQ(faultOf(Rows(4, {0.5, 1e-7}), Rows(4, {0.5, 0})), "none");
    EXPECT_EQ(faultOf(Rows(4, {1e-7}), {{0}, {-1e-7}, {0}, {2e-7}}), "none");
    EXPECT_EQ(faultOf(Rows(4, {0}), {{0}, {0.01}, {0}, {0.01}}, 0.01), "none");
    EXPECT_EQ(faultOf({{-2, 1}, {3, 0.5}, {-1, 1}, {2, 2}}, right), "none") << "one tie";
    const Rows noisy{{1.4, -2.4}, {3.4, 0.1}, {-1.4, 1.4}, {2.4, 1.6}};
    EXPECT_EQ(faultOf(noisy, right, 0.01, {{0.7, -2}, {3, 0.8}, {-1, 0.7}, {2.3, 2}}), "none");
    EXPECT_THAT(faultOf(noisy, right, 0.01), HasSubstr("out0 is at 12.8 dB"));
}

TEST(BoardFaults, AreFoundBehindAnOffsetAndInIntegers) {
    EXPECT_THAT(faultOf(Rows(4, {100}), {{100}, {100.5}, {99.5}, {101}}),
                HasSubstr("do not change with the input"));
    EXPECT_THAT(faultOf({{NAN, 1}}, {{0, 1}}), HasSubstr("1 values of out0 are not finite"));
    const Rows classes{{1}, {2}, {3}, {4}};
    EXPECT_EQ(faultOf({{1}, {2}, {9}, {4}}, classes, 0, {}, DType::Int64), "none");
    EXPECT_THAT(faultOf({{0}, {5}, {9}, {4}}, classes, 0, {}, DType::Int64), HasSubstr("3 of 4"));
}

/// This computer's runtime, passed off as a board that may have a fault.
class FaultyBoard : public Device {
public:
    enum class Fault : std::uint8_t { None, StaleInput, LateOutput };

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo info = LD_TRY(real_->probe(progress));
        info.name = "the board";
        info.local = false;
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        Job own = job;
        own.kernelLibraries.clear();
        std::vector<Bytes> earlier;
        own.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
            std::vector<Bytes> inputs = LD_TRY(job.inputsOf(index));
            if (fault == Fault::StaleInput) inputs[0] = Bytes::zeros(inputs[0].size());
            return inputs;
        };
        own.takeOutputs = [&](std::size_t index, std::vector<Bytes> outputs) {
            answered = index + 1;
            if (fault == Fault::LateOutput && index == 0) earlier = outputs;
            if (fault == Fault::LateOutput) std::swap(earlier, outputs);
            return job.takeOutputs(index, std::move(outputs));
        };
        JobReport report = LD_TRY(real_->run(own, progress));
        report.counters = counters;
        report.traceClockHz = traceClockHz;
        return report;
    }

    Fault fault = Fault::None;
    std::map<std::string, double> counters;
    double traceClockHz = 1e9;
    std::size_t answered = 0;

private:
    std::unique_ptr<Device> real_ = must(openDevice("local"));
};

class CheckedBoards : public testing::Test {
protected:
    using enum FaultyBoard::Fault;

    Builder builder{{sampleFile("fashion.pt2")}};
    BuildPtr build = must(builder.build({}));
    FaultyBoard board;
    TemporaryFolder folder;
    DeployOptions options{.data = DataSource{.location = sampleFile("test.npz"), .limit = 20},
                          .threads = 1,
                          .timedRuns = 3,
                          .profile = false};
};

TEST_F(CheckedBoards, AreScoredOnlyIfTheyAgreeWithTheSimulation) {
    const BuildPtr int8 = must(builder.build(
        {.precision = schemes::a8w8, .calibration = DataSource{sampleFile("calibration.npz")}}));
    for (const BuildPtr& each : {build, int8}) {
        board.fault = None;
        EXPECT_EQ(must(deploy(*each, board, options)).accuracy->provenance, Provenance::Measured);
        EXPECT_TRUE(must(deploy(each->program, board, options)).accuracy);
        board.fault = StaleInput;
        const char* stale = "the board is faulty, so nothing is scored: its outputs do not change";
        EXPECT_THAT(errorOf(deploy(*each, board, options)), testing::StartsWith(stale));
        EXPECT_EQ(board.answered, checkedSamples);
        EXPECT_THAT(errorOf(deploy(each->program, board, options)), HasSubstr(stale));
        board.fault = LateOutput;
        EXPECT_THAT(errorOf(deploy(*each, board, options)), HasSubstr("dB against the simulation"));
    }
}

TEST_F(CheckedBoards, StillGiveTheirOutputsToBeSavedOrDiagnosed) {
    board.fault = StaleInput;
    options.saveOutputs = folder / "out.npz";
    EXPECT_THAT(errorOf(deploy(*build, board, options)), HasSubstr("is faulty"));
    EXPECT_EQ(board.answered, 20);
    EXPECT_TRUE(pathExists(*options.saveOutputs));
    options.data.reset();
    options.observer = [](auto /*inputs*/, auto /*outputs*/) { return Result<void>(); };
    EXPECT_TRUE(deploy(*build, board, options));
}

TEST_F(CheckedBoards, AreNotScoredForEqualAnswersToAProgramThatOnlyTheyCanRun) {
    options.kernelLibraries = {folder / "only on the board.so"};
    EXPECT_TRUE(must(deploy(build->program, board, options)).accuracy);
    board.fault = StaleInput;
    const RunResult result = must(deploy(build->program, board, options));
    EXPECT_FALSE(result.accuracy);
    EXPECT_THAT(toStrings(result.warnings), Contains(HasSubstr("same outputs for all 20 samples")));
}

TEST_F(CheckedBoards, AreDoubtedForACounterThatSleepsOrAnUnknownClock) {
    board.counters = {{"CPU cycles", 90'000}, {"NPU cycles", 80'000}};
    EXPECT_THAT(must(deploy(*build, board, options)).warnings, testing::IsEmpty());
    board.counters["CPU cycles"] = 3000;
    board.traceClockHz = 0;
    options.profile = true;
    options.saveTrace = folder / "run.etdp";
    const RunResult result = must(deploy(*build, board, options));
    EXPECT_THAT(toStrings(result.warnings),
                testing::ElementsAre(HasSubstr("leave out the NPU's"), HasSubstr("see its ticks")));
    EXPECT_THAT(result.profile, testing::IsEmpty());
    EXPECT_TRUE(pathExists(*options.saveTrace));
}

TEST_F(CheckedBoards, FailTheKnownModelAtTheStepThatShowsIt) {
    const auto steps = [&] {
        return transformed<std::string>(tryKnownModel(board, {"b"}, {}), [](const Finding& each) {
            return each.subject + (each.state == Finding::State::Fine ? "" : "!");
        });
    };
    EXPECT_THAT(steps(),
                testing::ElementsAre("b", "b: build", "b: send", "b: run", "b: fetch", "b: score"));
    board.fault = StaleInput;
    EXPECT_THAT(steps(), testing::ElementsAre("b", "b: build", "b: send", "b: run!"));
}

}  // namespace
}  // namespace lowerdeck::test
