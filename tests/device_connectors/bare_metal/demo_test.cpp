#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/bare_metal/pty_board.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// The lines are those that the demos' sources print.
class Demo : public testing::Test {
protected:
    [[nodiscard]] std::string nxpRun(int microseconds, std::size_t extraBytes = 0) const {
        return fmt::format(
            "CIFARNET example using a ExecuTorch model\r\nCore/NPU Frequency: 324 MHz\r\n"
            "Model Size: 0x{0:x} ({0} B)\r\n     Inference time: {1} us\r\n"
            "Output[0][0]: -128\r\nOutput[0][1]: 117\r\nOutput[0][2]: -120\r\n"
            "Program complete, exiting.\r\n",
            sums.job.program[0].size() + extraBytes, microseconds);
    }

    /// The board prints once the job waits for it.
    Result<JobReport> run(const std::string& printed) {
        sums.job.onStep = [&](Step step) {
            if (step == Step::Run) pty.write(printed);
        };
        return must(openDeviceWith(settings))->run(sums.job, {});
    }

    AwkwardFolder folder;
    Pty pty{folder.path / "tty"};
    Sums sums;
    DeviceSettings settings{.url = "serial://" + (folder.path / "tty").native(),
                            .options = {{"board", "mimxrt700-evk"},
                                        {"firmware", "demo"},
                                        {"project", folder.path},
                                        {"flash", "test -s \"$LOWERDECK_EXPORT/model_pte.h\""}}};
};

TEST_F(Demo, GivesItsTimeAndScoresNothing) {
    pty.write(nxpRun(999));  // from before
    const JobReport report = must(run(nxpRun(1840)));
    EXPECT_THAT(report.latencies, ElementsAre(1840us));
    EXPECT_FALSE(report.gaveOutputs);
    EXPECT_THAT(sums.outputs, testing::IsEmpty());
    EXPECT_THAT(report.warnings.at(0).message(), HasSubstr("highest output is number 1 of 3"));
    EXPECT_THAT(report.log, HasSubstr("Inference time: 1840 us\n"));
}

TEST_F(Demo, IsHeardWhileTheFlashCommandStillRunsAndItsLastStartCounts) {
    settings.options["flash"] = ": >flashing; until test -e printed; do sleep 0.01; done";
    const std::jthread board([&] {
        while (!exists(folder.path / "flashing")) std::this_thread::sleep_for(1ms);
        pty.write(nxpRun(999) + std::string(20'000, '\n') + nxpRun(1840));
        must(writeFileAtomically(folder.path / "printed", ""));
    });
    EXPECT_THAT(must(run("")).latencies, ElementsAre(1840us));
}

TEST_F(Demo, ReadsZephyrsColouredLog) {
    settings.options["board"] = "alif-e8-hp";
    const JobReport report =
        must(run("*** Booting Zephyr OS build v4.3.0 ***\r\n"
                 "\x1B[0mI [executorch:main.cpp:410] Inference completed in 19 ms\x1B[0m\r\n"
                 "I [executorch:main.cpp:440] Inference time: 19 ms\r\n"));
    EXPECT_THAT(report.latencies, ElementsAre(19ms));
}

TEST_F(Demo, KnowsTheSizeLinesOfExecuTorchsRunnerAndItsZephyrSample) {
    const auto printed = [&](std::size_t extraBytes) {
        return fmt::format(
            "*** Booting Zephyr OS ***\nI [executorch:main.cpp:1] PTE @ 0x70000000\n"
            "I [executorch:main.cpp:2] PTE Model data loaded. Size: {} bytes.\n"
            "I [executorch:main.cpp:3] SUCCESS: Program complete, exiting.\n",
            sums.job.program[0].size() + extraBytes);
    };
    settings.options.erase("flash");
    for (const char* board : {"cortex-m", "corstone-300", "zephyr"}) {
        settings.options["board"] = board;
        EXPECT_THAT(toStrings(must(run(printed(0))).warnings),
                    testing::Contains(HasSubstr("printed no time")));
    }
    EXPECT_THAT(errorOf(run(printed(16))), HasSubstr("holds another program"));
}

TEST_F(Demo, MustShowThatItHoldsThisProgram) {
    EXPECT_THAT(errorOf(run(nxpRun(5, 16))), HasSubstr("holds another program"));
    settings.options.erase("flash");
    EXPECT_THAT(must(run(nxpRun(5))).warnings.at(0).message(), HasSubstr("only its size"));
    settings.options["board"] = "zephyr";
    EXPECT_THAT(
        errorOf(run("Booting Zephyr OS\nInference completed in 1 ms\nInference time: 1 ms\n")),
        HasSubstr("does not show which program ran"));
}

/// NXP's demo prints a time even after a failure.
TEST_F(Demo, GivesNoTimeOfARunThatFailedOrBrokeOff) {
    std::string failed = nxpRun(3);
    failed.insert(failed.find("Core"), "Execution of method forward failed with status 0x12\r\n");
    EXPECT_THAT(errorOf(run(failed)),
                HasSubstr("its console says: Execution of method forward failed"));
    settings.options["timeout"] = "1";
    EXPECT_THAT(errorOf(run(nxpRun(1840).substr(0, 120))), HasSubstr("did not finish in 1 s"));
    EXPECT_THAT(errorOf(run("\xFE\x80\xF0 noise")),
                HasSubstr("did not start in 1 s; check the baud"));
}

TEST_F(Demo, CanBeCancelledAndNoticesALostPort) {
    std::stop_source source;
    sums.job.onStep = [&](Step step) {
        if (step == Step::Run) source.request_stop();
    };
    const auto cancelled = must(openDeviceWith(settings))->run(sums.job, {source.get_token()});
    EXPECT_EQ(cancelled.error().kind, ErrorKind::Cancelled);
    settings.options["timeout"] = "1";
    sums.job.onStep = [&](Step step) {
        if (step == Step::Run) pty.unplug();
    };
    EXPECT_THAT(errorOf(must(openDeviceWith(settings))->run(sums.job, {})),
                HasSubstr("no serial port"));
}

}  // namespace
}  // namespace lowerdeck::test
