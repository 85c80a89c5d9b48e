#include "compiler_core/base/child_process.h"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;

Command shell(const std::string& script) {
    return {"sh", {"-c", script}};
}

/// A killed orphan may linger as a zombie until it is adopted.
bool endsSoon(const std::string& process) {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        std::string status;
        std::getline(std::ifstream("/proc/" + process + "/stat"), status);
        if (status.empty() || status.find(") Z ") != std::string::npos) return true;
        std::this_thread::sleep_for(10ms);
    }
    return false;
}

TEST(RunCommand, PassesArgumentsFolderAndEnvironmentAsTheyAre) {
    const TemporaryFolder folder;
    const Finished finished = must(runCommand({
        .program = "sh",
        .arguments = {"-c", R"(cat; printf '%s|' "$0" "$HOME" "$PWD"; echo oh >&2; exit 4)",
                      "$(a) 'b' *"},
        .workingFolder = folder.path(),
        .environment = {{"HOME", "x=y z"}},
    }));
    EXPECT_EQ(finished.output, "$(a) 'b' *|x=y z|" + canonical(folder.path()).string() + "|");
    EXPECT_EQ(finished.errors, "oh\n");
    EXPECT_EQ(finished.exitCode, 4);
}

TEST(RunCommand, KeepsAllOutputAndTheEndOfTheErrors) {
    const Finished finished = must(runCommand(
        shell("head -c 9000000 /dev/zero >&2; head -c 5000000 /dev/zero; echo end >&2")));
    EXPECT_EQ(finished.output.size(), 5'000'000);
    EXPECT_LT(finished.errors.size(), 3'000'000);
    EXPECT_TRUE(finished.errors.ends_with("end\n"));
}

TEST(RunCommand, SaysWhyACommandDidNotComplete) {
    EXPECT_EQ(errorOf(runCommand({"no-such-program"})),
              "cannot start 'no-such-program': No such file or directory");
    EXPECT_EQ(errorOf(runCommand({.program = "true", .workingFolder = "/no/such"})),
              "cannot start 'true': '/no/such' is not a folder");
    EXPECT_EQ(errorOf(runCommand(shell("kill -SEGV $$"))), "'sh' crashed (Segmentation fault)");
    EXPECT_EQ(errorOf(runCommand({.program = "yes", .timeout = 10ms})),
              "'yes' did not finish within 0.01 s");
    const std::stop_source source;
    source.request_stop();
    EXPECT_EQ(runCommand({"sleep", {"600"}}, source.get_token()).error().kind,
              ErrorKind::Cancelled);
}

TEST(RunCommand, LeavesNothingRunning) {
    const std::string grandchild = must(runCommand(shell("sleep 600 & printf $!"))).output;
    ASSERT_FALSE(grandchild.empty());
    EXPECT_TRUE(endsSoon(grandchild));
}

TEST(ChildProcess, ReadsWhileItWrites) {
    ChildProcess cat = must(ChildProcess::start({"cat"}));
    std::string text(8'000'000, 'a');
    text.back() = 'z';
    cat.send(Bytes::own(text));
    EXPECT_TRUE(must(cat.receive(text.size() - 1, 60s)).text() == text.substr(0, text.size() - 1));
    EXPECT_EQ(must(cat.receive(1, 60s)).text(), "z");
    EXPECT_EQ(errorOf(cat.receive(1, 50ms)), "'cat' did not answer for 0.05 s");
    EXPECT_TRUE(cat.running());
}

TEST(ChildProcess, OutlivesAChildThatStopsReading) {
    ChildProcess child = must(ChildProcess::start(shell("exec <&-; printf ok; sleep 0.1; exit 5")));
    EXPECT_EQ(must(child.receive(2, 60s)).text(), "ok");
    child.send(Bytes::zeros(1'000'000));
    EXPECT_EQ(errorOf(child.receive(1, 60s)), "'sh' exited with code 5");
}

TEST(RunCommand, DiesWithAKilledParent) {
    const Finished finished = must(runCommand({"setpriv", {"--dump"}}));
    EXPECT_NE(finished.output.find("Parent death signal: KILL"), std::string::npos)
        << finished.output;
}

}  // namespace
}  // namespace lowerdeck::test
