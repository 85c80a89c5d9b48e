#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "device_connectors/registry/connectors.h"
#include "device_connectors/transport/shell.h"
#include "device_connectors/transport/ssh.h"
#include "tests/device_connectors/local_device_fixture.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/device_connectors/suite/ssh_server.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

std::string contentOf(const Path& file) {
    std::string text;
    std::getline(std::ifstream(file), text, '\1');
    return text;
}

class SshBoard : public LocalDevice {
protected:
    SshBoard() { reopen(); }
    ~SshBoard() override { device.reset(); }

    void reopen() {
        device.reset();
        device = must(openDeviceWith(settings));
    }
    [[nodiscard]] Path ourFolder() const { return server.boardFolder() / "lowerdeck-board"; }
    std::string refusal() { return errorOf(device->probe({})); }

    SshServer server;
    DeviceSettings settings = server.settings();
};

TEST(SshAddress, TakesUserPortAndBrackets) {
    const auto parts = [](const char* address) {
        const SshHost host = must(parseSshAddress(address));
        return host.destination + '|' + host.port;
    };
    EXPECT_EQ(parts("bench-pi.local/"), "bench-pi.local|");
    EXPECT_EQ(parts("pi@bench:2222"), "pi@bench|2222");
    EXPECT_EQ(parts("a@corp@[fe80::1%eth0]:22"), "a@corp@fe80::1%eth0|22");
    EXPECT_EQ(parts("[::1]"), "::1|");
    for (const char* bad : {"", "-oProxyCommand=id", "-x@host", "a b", "`id`", "host:0", "host:x",
                            "host:99999", "pi:secret@host", "host/path", "::1"}) {
        EXPECT_THAT(errorOf(parseSshAddress(bad)), HasSubstr("should read ssh://host")) << bad;
    }
}

TEST_F(SshBoard, RunsFromWhatItInstalledAndInstallsOnce) {
    const DeviceInfo info = must(device->probe({}));
    EXPECT_EQ(info.runtime, "1.6.0");
    EXPECT_FALSE(info.local);
    EXPECT_GT(info.memoryBytes, 0);
    const std::string maps = contentOf(fmt::format("/proc/{}/maps", server.runners().at(0)));
    EXPECT_THAT(maps, testing::ContainsRegex("lowerdeck-board/runner-[0-9a-f]*/libexecutorch.so"));
    EXPECT_THAT(maps, Not(HasSubstr("executorch/lib/")));

    reopen();
    std::string steps;
    must(device->probe({{}, [&](std::string_view step, auto, auto) { steps += step; }}));
    EXPECT_EQ(steps, "ConnectingStarting the runner");
}

TEST_F(SshBoard, RemembersProgramsAndSamplesFromOneConnectionToTheNext) {
    const Job job = jobFor(addMethod(), {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}});
    const JobReport first = run(job);
    EXPECT_EQ(first.programBytesSent, job.program[0].size());
    EXPECT_EQ(first.dataBytesSent, 32);
    reopen();
    const JobReport second = run(job);
    EXPECT_EQ(second.programBytesSent + second.dataBytesSent, 0);
    EXPECT_EQ(floatsOf(outputs.at(1).at(0)), Floats({12, 14}));
}

TEST_F(SshBoard, CleaningRemovesItsSamplesAndProgramsAlone) {
    EXPECT_EQ(must(device->clean({})), "");
    EXPECT_FALSE(exists(ourFolder()));
    const Job job = jobFor(addMethod(), {{{1, 2}, {3, 4}}});
    run(job);
    must(writeFileAtomically(ourFolder() / "mine", "notes"));
    ASSERT_FALSE(fs::is_empty(ourFolder() / "store"));

    // From another connection, while the first one's runner is alive.
    EXPECT_EQ(must(must(openDeviceWith(settings))->clean({})), ourFolder() / "store");
    EXPECT_FALSE(exists(ourFolder() / "store"));
    EXPECT_EQ(contentOf(ourFolder() / "mine"), "notes");
    must(device->probe({}));
    EXPECT_EQ(run(job).dataBytesSent, 16);
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({4, 6}));
}

TEST_F(SshBoard, KeepsItsSamplesFromOtherUsers) {
    create_directories(ourFolder());
    permissions(ourFolder(), fs::perms::all);
    expectToWork();
    EXPECT_EQ(status(ourFolder()).permissions(), fs::perms::owner_all);

    must(device->clean({}));
    settings.options["store"] = "memory";
    reopen();
    expectToWork();
    EXPECT_FALSE(exists(ourFolder() / "store"));
}

TEST(Dropbear, RunsOurScriptsInBusyBoxAndCleans) {
    const SshServer server(SshServer::Kind::Dropbear);
    const auto transport = sshTransport({"board", "", server.folder() / "config"});
    const Command where = transport->script("readlink /proc/$$/exe; readlink /proc/self/exe; true");
    EXPECT_THAT(must(transport->run(where, {})).output, testing::MatchesRegex("(.*/busybox\n){2}"));

    const std::unique_ptr<Device> device = must(openDeviceWith(server.settings()));
    must(device->probe({}));
    const Path store = server.boardFolder() / "lowerdeck-board/store";
    EXPECT_EQ(must(device->clean({})), store);
    EXPECT_FALSE(exists(store));
}

TEST_F(SshBoard, SendsAndKeepsImagesPacked) {
    constexpr int size = 500;
    Floats pixels;
    Floats doubled;
    for (int i = 0; i < size; ++i) {
        pixels.push_back(static_cast<float>(i % 16) / 255);
        doubled.push_back(2 * pixels.back());
    }
    const Job job = jobFor(addMethod(size), {{pixels, pixels}});
    EXPECT_LT(run(job).dataBytesSent, size * sizeof(float) / 3);
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), doubled);
    reopen();
    EXPECT_EQ(run(job).dataBytesSent, 0);
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), doubled);
}

TEST_F(SshBoard, NeverUsesADamagedFile) {
    expectToWork();
    for (const fs::directory_entry& file : fs::directory_iterator(ourFolder() / "store")) {
        if (file.file_size() == 8) std::fstream(file.path()) << "rot";
    }
    EXPECT_THAT(failureOf(jobFor(addMethod(), {{{1, 2}, {10, 20}}})), HasSubstr("was damaged"));
    expectToWork();
}

TEST_F(SshBoard, ServesTwoHostsAtOnce) {
    expectToWork();
    const std::unique_ptr<Device> first = std::exchange(device, must(openDeviceWith(settings)));
    expectToWork();
    must(first->run(jobFor(addMethod(), {{{1, 1}, {2, 2}}}), {}));
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({3, 3}));
}

TEST_F(SshBoard, ReconnectsUnaskedAfterAnIdleLinkDied) {
    must(device->probe({}));
    for (const int connection : server.connections()) ::kill(connection, SIGKILL);
    must(device->probe({}));
    expectToWork();
}

TEST_F(SshBoard, SendsKernelLibrariesAndKeepsWhatTheyPrint) {
    EXPECT_THAT(run(jobFor(unaryMethod("test::swap_loudly"))).log, HasSubstr("swapping"));
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({2, 1}));
    EXPECT_EQ(std::distance(fs::directory_iterator(ourFolder() / "libraries"), {}), 1);
    EXPECT_THAT(failureOf(jobFor(unaryMethod("test::crash"))),
                HasSubstr("the runner crashed (Segmentation fault)"));
}

TEST_F(SshBoard, LeavesNoRunnerStuckInAKernel) {
    Job job = jobFor(unaryMethod("test::hang"));
    must(device->probe({}));
    job.timeout = std::chrono::seconds(2);
    EXPECT_THAT(failureOf(job), HasSubstr("did not answer"));
    for (int look = 0; look < 3000 && !server.runners().empty(); ++look) ::usleep(10'000);
    EXPECT_THAT(server.runners(), testing::IsEmpty());
}

TEST_F(SshBoard, PinsCoresAndSetsThreads) {
    const std::string core = std::to_string(::sched_getcpu());
    settings.options.insert({{"cores", core}, {"threads", "3"}});
    reopen();
    Job job = jobFor(addMethod(), {{{1, 2}, {3, 4}}});
    job.threads = 0;
    const JobReport report = run(job);
    EXPECT_EQ(report.threads, 3);
    EXPECT_EQ(report.conditions.value().cores, core);
    for (const auto& thread :
         fs::directory_iterator(fmt::format("/proc/{}/task", server.runners().at(0)))) {
        EXPECT_THAT(contentOf(thread.path() / "status"),
                    HasSubstr("Cpus_allowed_list:\t" + core + '\n'));
    }
    settings.options["cores"] = core + ",1023";
    reopen();
    EXPECT_THAT(refusal(), HasSubstr("cannot run on the cores " + core + ",1023"));
}

TEST_F(SshBoard, GoesThroughAJumpHost) {
    settings.url = "ssh://behind";
    settings.options["ssh-config"] = server.folder() / "config";
    reopen();
    expectToWork();
    EXPECT_GE(server.connections().size(), 2);
}

TEST_F(SshBoard, TrustsNoHostOnItsOwnAndAsksForNoPassword) {
    const Path known = server.folder() / "known_hosts";
    const std::string rightKey = contentOf(known);
    must(writeFileAtomically(known, ""));
    EXPECT_THAT(refusal(), HasSubstr("the host key of board is not known; run `ssh -F"));
    EXPECT_EQ(contentOf(known), "");
    must(writeFileAtomically(known, "board " + contentOf(server.folder() / "user_key.pub")));
    EXPECT_THAT(refusal(), HasSubstr("the host key of board has changed"));
    must(writeFileAtomically(known, rightKey));
    must(writeFileAtomically(server.folder() / "user_key.pub", ""));
    EXPECT_THAT(refusal(), HasSubstr("accepts none of your keys"));
    EXPECT_FALSE(exists(ourFolder()));
}

TEST_F(SshBoard, ExplainsAProcessorThatItHasNoRunnerFor) {
    server.pretendToBe("Linux armv7l");
    EXPECT_THAT(refusal(), HasSubstr("the board is 'Linux armv7l'"));
    EXPECT_TRUE(is_empty(ourFolder()));
    settings.options["runner"] = must(findLocalRunner());
    reopen();
    expectToWork();
}

/// This "board" has no arm64 C library at all, so ours are installed too.
TEST_F(SshBoard, RunsTheArm64RunnerUnderQemu) {
    server.pretendToBe("Linux aarch64");
    settings.options["launcher"] = "qemu-aarch64 -cpu cortex-a53 -L /nonexistent";
    reopen();
    const DeviceInfo info = must(device->probe({}));
    EXPECT_EQ(info.simulator, "qemu-aarch64");
    EXPECT_THAT(info.backends, testing::Contains("XnnpackBackend"));
    Job job = jobFor(addMethod(), {{{1, 2}, {10, 20}}});
    job.timedRuns = 3;
    EXPECT_THAT(run(job).latencies, testing::IsEmpty());
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({11, 22}));
    EXPECT_THAT(failureOf(jobFor(unaryMethod("test::nap"))),
                HasSubstr("was built for another processor"));
}

TEST_F(SshBoard, CarriesAwkwardFilesAndArguments) {
    const auto transport = sshTransport({"board", "", server.folder() / "config"});
    const Path original = server.folder() / "bytes";
    const std::string content = std::string("\0\r\n~.\xff", 6) + std::string(3 << 20, 'x');
    must(writeFileAtomically(original, content));
    const std::string there = server.boardFolder() / awkwardName;
    must(transport->push(original, there, {}));
    must(transport->pull(there, server.folder() / "back", {}));
    EXPECT_TRUE(must(readFile(server.folder() / "back")).text() == content);
    EXPECT_THAT(errorOf(transport->pull(there + "?", original, {})), HasSubstr("No such file"));

    Command echo =
        transport->script(R"(printf '%s|%s' "$1" "$NAME"; exit 3)", {awkwardName + '\n'});
    echo.environment = {{"NAME", awkwardName}};
    const Finished finished = must(transport->run(echo, {}));
    EXPECT_EQ(finished.output, awkwardName + "\n|" + awkwardName);
    EXPECT_EQ(finished.exitCode, 3);
}

}  // namespace
}  // namespace lowerdeck::test
