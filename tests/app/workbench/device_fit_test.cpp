#include <gmock/gmock.h>

#include <numeric>

#include "app/workbench/deploy/deploy.h"
#include "device_connectors/registry/connectors.h"
#include "device_connectors/shared_samples.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// This computer, passed off as a board.
class Disguised : public Device {
public:
    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo info = LD_TRY(real_->probe(progress));
        info.name = "the board";
        info.local = false;
        changeInfo(info);
        return info;
    }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        samples.push_back(job.sampleCount);
        JobReport report = LD_TRY(real_->run(job, progress));
        LD_TRY(changeReport(report));
        return report;
    }

    std::function<void(DeviceInfo&)> changeInfo = [](DeviceInfo&) {};
    std::function<Result<void>(JobReport&)> changeReport = [](JobReport&) {
        return Result<void>();
    };
    std::vector<std::size_t> samples;  // of each job

private:
    std::unique_ptr<Device> real_ = must(openDevice("local"));
};

double totalOf(const std::vector<OperatorTime>& profile) {
    return std::transform_reduce(profile.begin(), profile.end(), 0.0, std::plus(),
                                 std::mem_fn(&OperatorTime::milliseconds));
}

class OnABoard : public testing::Test {
protected:
    std::string refusalWith(std::function<void(DeviceInfo&)> change) {
        board->changeInfo = std::move(change);
        std::string error = errorOf(deploy(*build, *board, options));
        EXPECT_THAT(board->samples, ElementsAre()) << "something was sent";
        return error;
    }
    void buildFor(const std::string& target) {
        build = must(builder.finish(
            must(builder.build({.target = target,
                                .precision = schemes::a8w8,
                                .calibration = DataSource{sampleFile("calibration.npz")}}))));
    }

    Builder builder{{sampleFile("fashion.pt2")}};
    BuildPtr build = must(builder.build({}));
    std::shared_ptr<Disguised> board = std::make_shared<Disguised>();
    DeployOptions options{.data = DataSource{.location = sampleFile("test.npz"), .limit = 51},
                          .threads = 1,
                          .timedRuns = 3};
};

TEST_F(OnABoard, TooLittleMemoryOrAnOlderRuntimeIsExplainedFirst) {
    EXPECT_THAT(refusalWith([](DeviceInfo& info) { info.storageBytes = 4096; }),
                HasSubstr("and the board has room for 4 KiB"));
    EXPECT_THAT(refusalWith([](DeviceInfo& info) { info.memoryBytes = 1024; }),
                HasSubstr("of memory, and the board has 1 KiB"));
    EXPECT_THAT(refusalWith([](DeviceInfo& info) { info.runtime = "1.5.0"; }),
                HasSubstr("has ExecuTorch 1.5.0, and the program is for 1.6.0; set the oldest"));
    board->changeInfo = [](DeviceInfo& info) { info.runtime = "0.7.0"; };
    EXPECT_THAT(toStrings(must(deploy(*build, *board, options)).warnings),
                ElementsAre(HasSubstr("tested from 1.5.1 on")));
}

TEST_F(OnABoard, AnotherChipOrAnOlderSdkIsExplainedFirst) {
    if (!hasTool("qnn")) GTEST_SKIP() << "needs `lowerdeck-cli install qnn`";
    const auto phone = [](const std::string& target) {
        return [=](DeviceInfo& info) {
            info.chip = "its chip";
            info.targets = {target};
            info.backends.emplace_back("QnnBackend");
            info.sdks["QNN"] = "2.9";
        };
    };
    const BuildPtr forAnyChip = build;
    buildFor("sm8650");
    EXPECT_THAT(refusalWith(phone("sm8550")), HasSubstr("but the board (its chip) runs sm8550"));
    EXPECT_THAT(refusalWith(phone("sm8650")), HasSubstr("the board would run it with 2.9"));
    EXPECT_TRUE(deploy(*forAnyChip, *board, options));
}

TEST_F(OnABoard, ABoardFileForAnotherChipIsFoundOut) {
    const auto probeAs = [](const std::string& chip) {
        auto device = std::make_unique<Disguised>();
        device->changeInfo = [=](DeviceInfo& info) { info.chip = chip; };
        return must(configuredDevice(std::move(device), {"pi", "", {{"board", "raspberry-pi-5"}}}))
            ->probe({});
    };
    EXPECT_TRUE(probeAs("bcm2712"));
    EXPECT_THAT(errorOf(probeAs("bcm2711")), HasSubstr("but its chip is bcm2711"));
}

TEST_F(OnABoard, TheStepsComeInOrder) {
    std::vector<Step> steps;
    options.onStep = [&](Step step) { steps.push_back(step); };
    must(deploy([this](const DeviceInfo&, const Progress&) { return build; }, *board, options));
    EXPECT_THAT(steps, ElementsAre(Step::Probe, Step::Build, Step::Send, Step::Run, Step::Fetch,
                                   Step::Score));
}

TEST_F(OnABoard, TicksFollowTheBoardsClockAndThrottlingIsFlagged) {
    Bytes trace;
    double clockHz = 1e9;
    board->changeReport = [&](JobReport& report) {
        if (trace.empty()) trace = report.etdump;
        report.etdump = trace;
        report.traceClockHz = clockHz;
        report.conditions = Conditions{.throttling = "it was hot"};
        return Result<void>();
    };
    const RunResult inNanoseconds = must(deploy(*build, *board, options));
    clockHz = 25e6;
    const RunResult inTicks = must(deploy(*build, *board, options));
    EXPECT_GT(totalOf(inNanoseconds.profile), 0);
    EXPECT_NEAR(totalOf(inTicks.profile) / totalOf(inNanoseconds.profile), 40, 1e-6);
    EXPECT_EQ(inTicks.board.traceClockHz, 25e6);
    EXPECT_THAT(toStrings(inTicks.warnings), ElementsAre(HasSubstr("was throttled")));
}

TEST_F(OnABoard, ASimulatorsFiguresAreNeverCalledMeasured) {
    board->changeInfo = [](DeviceInfo& info) { info.simulator = "a model of the chip"; };
    const RunResult result = must(deploy(*build, *board, options));
    EXPECT_EQ(result.accuracy->provenance, Provenance::Simulated);
    EXPECT_EQ(result.latency->provenance, Provenance::Simulated);
}

TEST_F(OnABoard, SplitDataScoresAsOnOneDevice) {
    const RunResult alone = must(deploy(*build, *must(openDevice("local")), options));
    const auto other = std::make_shared<Disguised>();
    const std::unique_ptr<Device> both = splitAcross({board, other});
    const RunResult split = must(deploy(*build, *both, options));
    EXPECT_EQ(split.accuracy, alone.accuracy);
    EXPECT_EQ(split.latency->runs, 3);
    EXPECT_THAT(board->samples, ElementsAre(26, 1));
    EXPECT_THAT(other->samples, ElementsAre(25));

    other->changeReport = [](JobReport&) { return Result<void>(fail("unplugged")); };
    EXPECT_EQ(errorOf(deploy(*build, *both, options)), "on the board: unplugged");
    other->changeInfo = [](DeviceInfo& info) { info.chip = "another"; };
    EXPECT_THAT(errorOf(deploy(*build, *both, options)), HasSubstr("differ in chip"));
}

}  // namespace
}  // namespace lowerdeck::test
