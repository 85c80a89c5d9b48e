// NXP's executorch_modelrunner, on a cable and in a farm.

#include <numeric>

#include "compiler_core/base/text.h"
#include "tests/device_connectors/bare_metal/modelrunner_board.h"
#include "tests/device_connectors/local_device_fixture.h"
#include "tests/device_connectors/suite/lab.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

/// The firmware takes one input, so this adds it to itself. The values have bytes of every kind,
/// among them the frames' marks and telnet's escape.
Workload doubling(int seed, std::int32_t size = 2, std::size_t samples = 3) {
    const auto sampleOf = [=](std::size_t index, float factor) {
        Floats values(size);
        std::iota(values.begin(), values.end(), static_cast<float>(seed * 8 + index));
        values[0] = std::bit_cast<float>(0x3FFFAA55);
        values.back() += std::bit_cast<float>(0x3F0A0DFF);
        for (float& value : values) value *= factor;
        return std::vector{Bytes::own(values)};
    };
    TinyMethod method = addMethod(size);
    method.inputs = {0};
    method.calls[0].arguments[1] = 0;
    const Port port{.shape = {size}, .bytes = size * sizeof(float)};
    Workload work{
        .job = {.program = {serialize({method})},
                .facts = {.inputs = {port}, .outputs = {port}, .kernels = {"aten::add.out"}},
                .sampleCount = samples,
                .timedRuns = 3},
        .expected = [=](std::size_t index) { return sampleOf(index, 2); }};
    work.job.inputsOf = [=](std::size_t index) { return sampleOf(index, 1); };
    return work;
}

/// Each answer must be right. `before` is called ahead of taking it.
Result<JobReport> runChecked(const DeviceSettings& settings, Workload work,
                             const std::function<void(std::size_t)>& before = {},
                             const Progress& progress = {}) {
    std::size_t answered = 0;
    work.job.takeOutputs = [&](std::size_t index, const std::vector<Bytes>& outputs) {
        if (before) before(index);
        EXPECT_EQ(index, answered++);
        EXPECT_TRUE(outputs == work.expected(index)) << "sample " << index;
        return Result<void>();
    };
    JobReport report = LD_TRY(LD_TRY(openDeviceWith(settings))->run(work.job, progress));
    EXPECT_EQ(answered, work.job.sampleCount);
    return report;
}

class ModelrunnerRig : public Rig {
public:
    DeviceSettings settings() override { return board_.settings(); }
    Workload workload(int seed) override { return doubling(seed); }

    std::string symptom(Fault fault, Step step) override {
        if (step == Step::Fetch || fault == Fault::FullDisk) return "";
        if (fault == Fault::DroppedLink) return step == Step::Run ? "was lost" : "no serial port";
        if (fault == Fault::KilledRunner) return step == Step::Run ? "may have restarted" : "";
        return "executorch_modelrunner did not answer";
    }

    void inject(Fault fault, Step /*step*/) override {
        if (fault == Fault::DroppedLink) board_.pty.unplug();
        board_.restart = fault == Fault::KilledRunner;
        board_.silent = fault == Fault::Hang;
        board_.garbles = fault == Fault::Garbage;
    }

    void mend() override {
        board_.pty.plug();
        board_.silent = board_.garbles = false;
    }

    std::vector<int> processes() override { return {}; }

private:
    ModelrunnerBoard board_;
};

INSTANTIATE_TEST_SUITE_P(Modelrunner, DeviceSuite, testing::Values(rigOf<ModelrunnerRig>()));

TEST(Modelrunner, ReportsTheFirmwaresOwnTimes) {
    const ModelrunnerBoard board;
    Workload work = doubling(1);
    work.job.tracedRuns = 1;
    const JobReport report = must(runChecked(board.settings(), work));
    EXPECT_EQ(report.latencies, std::vector<std::chrono::nanoseconds>(
                                    3, std::chrono::microseconds(board.microseconds)));
    EXPECT_THAT(toStrings(report.warnings), testing::ElementsAre(HasSubstr("no profile")));
}

TEST(Modelrunner, SendsAgainWhatWasLostOrDamaged) {
    ModelrunnerBoard board;
    DeviceSettings settings = board.settings();
    settings.options["timeout"] = "2";
    Workload work = doubling(1, 1000, 5);
    work.job.timedRuns = 0;
    must(runChecked(settings, work, [&](std::size_t index) {
        if (index == 0) board.loseReceivedIn = 100;
        if (index == 1) board.alterReceivedIn = 100;
        if (index == 2) board.alterSentIn = 100;
    }));
    EXPECT_EQ(board.runs, 6);

    work.job.facts.hasState = true;
    EXPECT_THAT(errorOf(runChecked(settings, work, [&](std::size_t) { board.alterSentIn = 100; })),
                HasSubstr("a program with state cannot run twice"));
}

TEST(Modelrunner, NeedsNoResetAfterACancelInMidFrame) {
    const ModelrunnerBoard board;
    Workload large = doubling(1);
    large.job.program.push_back(Bytes::zeros(100 << 10));
    std::stop_source stop;
    const auto cancelHalfway = [&](std::string_view step, std::size_t done, std::size_t total) {
        if (step == "Sending the program" && done > total / 2) stop.request_stop();
    };
    EXPECT_EQ(
        runChecked(board.settings(), large, {}, {stop.get_token(), cancelHalfway}).error().kind,
        ErrorKind::Cancelled);
    must(runChecked(board.settings(), doubling(2)));
}

TEST(Modelrunner, RefusesWhatTheFirmwareCannotRun) {
    const ModelrunnerBoard board;
    DeviceSettings settings = board.settings();
    const auto refusal = [&](const std::function<void(Job&)>& change) {
        Workload work = doubling(1);
        change(work.job);
        return errorOf(runChecked(settings, work));
    };
    EXPECT_THAT(refusal([](Job& job) { job.facts.inputs.resize(2); }), HasSubstr("one input"));
    EXPECT_THAT(refusal([](Job& job) { job.facts.methodIndex = 1; }), HasSubstr("first method"));
    EXPECT_THAT(refusal([](Job& job) { job.facts.outputs[0].planned = false; }),
                HasSubstr("planned memory"));
    EXPECT_THAT(refusal([](Job& job) { job.facts.kernels = {"aten::erf.out"}; }),
                HasSubstr("no kernel for aten::erf.out"));
    EXPECT_THAT(refusal([](Job& job) { job.program.push_back(Bytes::zeros(384 << 10)); }),
                HasSubstr("has 393216"));
    settings.options["board"] = "mimxrt700-evk";  // which knows nothing of this firmware
    EXPECT_THAT(refusal([](Job& job) { job.facts.memory.scratch = 96 << 10; }),
                HasSubstr("temp pool"));
    EXPECT_THAT(refusal([](Job& job) { job.program = {serialize({unaryMethod("no::such")})}; }),
                HasSubstr("it may lack a kernel"));
    EXPECT_THAT(errorOf(runChecked(settings, doubling(1, 70'000))), HasSubstr("up to 256 KiB"));
    EXPECT_EQ(board.runs, 0);
}

/// ser2net as labgrid's exporter starts it, but on loopback alone.
struct SerialServer {
    explicit SerialServer(const ModelrunnerBoard& board, const char* protocol) {
        const Path terminal = canonical(board.folder.path / "tty");
        process = must(ChildProcess::start(
            {"/usr/sbin/ser2net",
             {"-d", "-n", "-Y",
              fmt::format("connection: &con01#  accepter: {}tcp,127.0.0.1,{}", protocol, port),
              "-Y",
              fmt::format("  connector: serialdev(nouucplock=true),{},115200n81,local",
                          terminal.native())}}));
    }

    int port = freePort();
    std::optional<ChildProcess> process;
};

TEST(SerialFarm, RunsThroughSer2netAndOutlivesALostPort) {
    const std::array<ModelrunnerBoard, 3> boards;
    std::array servers{SerialServer(boards[0], "telnet(rfc2217,mode=server),"),
                       SerialServer(boards[1], "telnet(rfc2217,mode=server),"),
                       SerialServer(boards[2], "")};
    const auto portOf = [&](std::size_t i, const char* protocol) {
        return fmt::format("NetworkSerialPort: {{host: 127.0.0.1, port: {}, protocol: {}}}",
                           servers.at(i).port, protocol);
    };
    const Lab lab({{"evk-0", portOf(0, "rfc2217")},
                   {"evk-1", portOf(1, "rfc2217")},
                   {"evk-2", portOf(2, "raw")}});
    DeviceSettings settings = lab.settings();
    settings.options["firmware"] = "modelrunner";
    const JobReport report =
        must(runChecked(settings, doubling(1, 300, 60), [&](std::size_t index) {
            if (index == 10) servers[0].process.reset();
        }));
    EXPECT_THAT(toStrings(report.warnings), testing::ElementsAre(HasSubstr("evk-0 was left out")));
    EXPECT_EQ(report.latencies.size(), 3);
    EXPECT_GT(boards[0].runs, 3);
    EXPECT_GT(boards[1].runs, 20);
    EXPECT_GT(boards[2].runs, 20);
    EXPECT_THAT(lab.claims(), testing::IsEmpty());
}

}  // namespace
}  // namespace lowerdeck::test
