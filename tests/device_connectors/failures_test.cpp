#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "device_connectors/registry/connectors.h"
#include "device_connectors/runner/framing.h"
#include "device_connectors/transport/transport.h"
#include "runner/protocol_generated.h"
#include "tests/device_connectors/local_device_fixture.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

bool exists(int process) {
    return ::kill(process, 0) == 0;
}

std::ptrdiff_t openDescriptors() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

Path scriptIn(const TemporaryFolder& folder, const std::string& body) {
    Path path = folder / "fake runner";
    must(writeFileAtomically(path, "#!/bin/sh\n" + body));
    permissions(path, std::filesystem::perms::owner_all);
    return path;
}

TEST(OpenDevice, RefusesAnUnknownName) {
    EXPECT_THAT(errorOf(openDevice("pi")), StartsWith("there is no saved device named 'pi'"));
}

TEST(OpenDevice, ObeysTheEnvironment) {
    ::setenv("LOWERDECK_RUNNER", "/no/such/runner", 1);
    const std::string error = errorOf(openDevice(""));
    ::unsetenv("LOWERDECK_RUNNER");
    EXPECT_EQ(error, "LOWERDECK_RUNNER names no runner: '/no/such/runner' does not exist");
}

TEST_F(LocalDevice, NamesWhatTheProgramNeedsAndTheDeviceLacks) {
    TinyMethod method = unaryMethod("acme::warp");
    method.calls.insert(method.calls.end(), {{"acme::warp", {0, 1}}, {"acme::weft", {0, 1}}});
    EXPECT_EQ(failureOf(jobFor(method)),
              "the device has no kernel for acme::warp.out, acme::weft.out");
    method.backends = {"EthosUBackend"};
    EXPECT_EQ(failureOf(jobFor(method)),
              "the program needs the back end EthosUBackend, and the device has only "
              "XnnpackBackend");
    expectToWork();
}

TEST_F(LocalDevice, RefusesWhatIsNotAWholeProgram) {
    Job job = jobFor(addMethod());
    const Bytes whole = job.program[0];
    for (const Bytes& bad :
         {Bytes(), Bytes::own(std::string(500, 'x')), whole.slice(0, whole.size() / 2)}) {
        job.program = {bad};
        EXPECT_THAT(failureOf(job), StartsWith("the runtime cannot load the program: it is damaged "
                                               "or not an ExecuTorch program: "));
    }
    TinyMethod greedy = addMethod();
    greedy.arenaSize = std::int64_t{1} << 60;
    EXPECT_EQ(failureOf(jobFor(greedy)), "the device has too little memory for the program");
}

TEST_F(LocalDevice, RefusesInputsAndOutputsThatDoNotFit) {
    EXPECT_EQ(failureOf(jobFor(addMethod(), {{{1, 2}}})),
              "the number of the program's tensor inputs is 2, but a sample has 1");
    EXPECT_EQ(failureOf(jobFor(addMethod(), {{{1, 2}, {3, 4}}, {{1, 2}, {3, 4, 5}}})),
              "input 1 of the program takes 8 bytes, but the sample has 12");
    TinyMethod method = unaryMethod("aten::neg");
    method.values.emplace_back(TinyIndices{});
    method.outputs.push_back(2);
    EXPECT_EQ(failureOf(jobFor(method)),
              "output 1 of the program is not a tensor, a number or a string");
    method.inputs.push_back(2);
    EXPECT_EQ(failureOf(jobFor(method)),
              "input 1 of the program is not a tensor, a number or a string");
}

TEST_F(LocalDevice, RefusesImpossibleCountsAndLibraries) {
    Job job = jobFor(unaryMethod("aten::neg"));
    job.kernelLibraries = {sourceDir() / "CMakeLists.txt"};
    EXPECT_EQ(failureOf(job), "cannot load the kernel library '" + job.kernelLibraries[0] +
                                  "': invalid ELF header");
    job.kernelLibraries = {"nowhere.so"};
    EXPECT_EQ(failureOf(job), "'nowhere.so' does not exist");
    job.timedRuns = -1;
    EXPECT_EQ(failureOf(job), "cannot make -1 runs; the range is 0 to 1000000");
    job.threads = 5000;
    EXPECT_EQ(failureOf(job), "cannot run on 5000 threads; the range is 1 to 1024");
}

TEST_F(LocalDevice, QuotesAKernelThatFails) {
    EXPECT_EQ(failureOf(jobFor(unaryMethod("test::refuse"))),
              "the program failed while running: an argument is invalid: the input is not to my "
              "taste");
    EXPECT_THAT(failureOf(jobFor(unaryMethod("test::fail_check"))),
                AllOf(StartsWith("'lowerdeck-runner' crashed (Aborted): "),
                      HasSubstr("nobody expected arguments")));
}

TEST_F(LocalDevice, SurvivesCrashesWithSamplesStillToSend) {
    const std::ptrdiff_t before = openDescriptors();
    Job job = jobFor(unaryMethod("test::crash"), {{{1, 2}}, {Floats(2'000'000)}});
    for (int round = 0; round < 3; ++round) {
        EXPECT_THAT(failureOf(job), StartsWith("'lowerdeck-runner' crashed (Segmentation fault)"));
    }
    EXPECT_EQ(openDescriptors(), before);
    expectToWork();
}

TEST_F(LocalDevice, EndsARunnerThatHangs) {
    const int runner = runnerId();
    Job job = jobFor(unaryMethod("test::hang"));
    job.timeout = 200ms;
    EXPECT_EQ(failureOf(job), "'lowerdeck-runner' did not answer for 0.2 s");
    EXPECT_FALSE(exists(runner));
    expectToWork();
}

TEST_F(LocalDevice, CanBeCancelledInsideAKernel) {
    const int runner = runnerId();
    std::stop_source source;
    std::jthread canceller;
    const auto cancelSoon = [&](std::string_view step, std::size_t, std::size_t) {
        if (step != "Running the samples") return;
        canceller = std::jthread([&] {
            std::this_thread::sleep_for(50ms);
            source.request_stop();
        });
    };
    const auto result =
        device->run(jobFor(unaryMethod("test::hang")), {source.get_token(), cancelSoon});
    EXPECT_EQ(result.error().kind, ErrorKind::Cancelled);
    EXPECT_FALSE(exists(runner));
    expectToWork();
}

TEST_F(LocalDevice, NeverPassesOnOutputsOfAnAbandonedJob) {
    Job job = jobFor(addMethod(), std::vector<Sample>(50, {{5, 5}, {5, 5}}));
    job.takeOutputs = [](std::size_t, const std::vector<Bytes>&) -> Result<void> {
        return fail("the disk is full");
    };
    EXPECT_EQ(failureOf(job), "the disk is full");
    expectToWork();
}

TEST_F(LocalDevice, ReplacesARunnerThatWasKilledWhileIdle) {
    const int runner = runnerId();
    ::kill(runner, SIGKILL);
    siginfo_t ended{};
    ::waitid(P_PID, runner, &ended, WEXITED | WNOWAIT);
    const int next = runnerId();
    EXPECT_NE(next, runner);
    device.reset();
    EXPECT_FALSE(exists(next));
}

TEST(FakeRunner, IsFoundOut) {
    const TemporaryFolder folder;
    const auto probe = [&](const std::string& script) {
        return errorOf(openLocalDevice(scriptIn(folder, script))->probe({}));
    };
    const std::string garbled = "the runner sent something that is not part of its protocol";
    EXPECT_EQ(probe("echo Welcome to the board; sleep 600"), garbled);
    EXPECT_EQ(probe(R"(printf 'LDRP\010\0\0\0nonsense'; sleep 600)"), garbled);
    EXPECT_EQ(probe("echo libexecutorch.so is missing >&2; exit 127"),
              "'fake runner' exited with code 127: libexecutorch.so is missing");

    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(protocol::CreateReply(builder, protocol::ReplyBody::Hello,
                                         protocol::CreateHello(builder, 999).Union()));
    const protocol::FrameHeader header{.messageSize = builder.GetSize()};
    const std::vector frame{Bytes::copyOf(std::as_bytes(std::span(&header, 1))),
                            Bytes::own(builder.Release())};
    must(writeFileAtomically(folder / "fake runner.hello", frame));
    EXPECT_EQ(probe(R"(cat "$0.hello")"),
              "the runner speaks version 999 of the protocol, and this program version 4");
}

TEST(Runner, ExitsOnGarbageAndAtTheEndOfItsInput) {
    const auto exitCode = [](const std::string& input) {
        const std::string script = R"(printf %s "$1" | "$0")";
        return must(runCommand({"sh", {"-c", script, must(findLocalRunner()), input}})).exitCode;
    };
    EXPECT_EQ(exitCode(""), 0);
    EXPECT_EQ(exitCode("GET / HTTP/1.1"), 1);
}

TEST(Runner, ExitsOnceNobodyListensThoughItsInputStaysOpen) {
    const std::string script = R"(exec 3>&1; { "$0"; printf ended >&3; } | head -c 8 >/dev/null)";
    ChildProcess shell = must(ChildProcess::start({"sh", {"-c", script, must(findLocalRunner())}}));
    EXPECT_EQ(must(shell.receive(5, 60s)).text(), "ended");
}

TEST(LocalTransport, PushesRunsAndPullsFilesWithAwkwardNames) {
    const TemporaryFolder folder;
    const auto transport = localTransport();
    const std::string pushed = folder / "it's \"$HOME\" ü";
    must(transport->push(scriptIn(folder, R"(printf %s "$1" > "$0.out"; exit 3)"), pushed, {}));
    EXPECT_EQ(must(transport->run({pushed, {"$(a b)"}}, {})).exitCode, 3);
    must(transport->pull(pushed + ".out", folder / "result", {}));
    EXPECT_EQ(must(readFile(folder / "result")).text(), "$(a b)");
    EXPECT_THAT(errorOf(transport->pull(folder / "absent", folder / "result", {})),
                testing::ContainsRegex("cannot read .*absent'.*No such file"));
}

}  // namespace
}  // namespace lowerdeck::test
