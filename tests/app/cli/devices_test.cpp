#include "compiler_core/base/parallel.h"
#include "compiler_core/base/text.h"
#include "tests/app/cli/command_line.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/device_connectors/suite/ssh_server.h"

namespace lowerdeck::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

class Devices : public CommandLine {
protected:
    Devices() { environment["XDG_CONFIG_HOME"] = folder / "config"; }

    void addBoard(const std::string& name, const SshServer& server, const Arguments& more = {}) {
        const DeviceSettings settings = server.settings();
        succeeds(Arguments{"devices", "add", name, settings.url, "--ssh-config",
                           settings.option("ssh-config"), "--device-option",
                           "folder=" + settings.option("folder")} +
                 more);
    }

    const Arguments evaluate{"evaluate", model, "--data", data, "--limit", "40", "--threads", "1"};
};

TEST_F(Devices, AreAddedListedAndRemoved) {
    succeeds({"devices", "add", awkwardName, "local://", "--device-option", "threads=2"});
    fails(2, "already", {"devices", "add", awkwardName, "local://"});
    succeeds(
        {"devices", "add", awkwardName, "local://", "--replace", "--device-option", "threads=3"});
    const json listed = report({"devices"});
    EXPECT_EQ(listed["devices"],
              json::array(
                  {{{"name", awkwardName}, {"url", "local://"}, {"options", {{"threads", "3"}}}}}));
    const json run = report({"evaluate", model, "--data", data, "--limit", "2", "--runs", "1",
                             "--no-profile", "--device", awkwardName});
    EXPECT_EQ(run["device"], awkwardName);
    EXPECT_EQ(run["latency"]["threads"], 3);
    EXPECT_THAT(succeeds({"devices", "kinds"}).output, HasSubstr("ssh-config"));
    EXPECT_EQ(report({"devices", "remove", awkwardName})["devices"], json::array());
}

TEST_F(Devices, AddedAndRemovedAtTheSameTimeAreAllRecorded) {
    const auto atOnce = [&](const std::function<Arguments(std::size_t)>& call) {
        runWorkers(
            20, [&](std::size_t i) { EXPECT_EQ(must(runCommand(command(call(i)))).exitCode, 0); });
        std::set<std::string> names;
        const json listed = report({"devices"});
        for (const json& device : listed["devices"])
            names.insert(device["name"].get<std::string>());
        return names;
    };
    const auto add = [](std::size_t i) {
        return Arguments{"devices", "add", std::to_string(i), "local://"};
    };
    EXPECT_EQ(atOnce(add).size(), 20);

    const auto removeOrAdd = [&](std::size_t i) {
        return i < 10 ? Arguments{"devices", "remove", std::to_string(i)} : add(i + 10);
    };
    std::set<std::string> expected;
    for (int i = 10; i < 30; ++i) expected.insert(std::to_string(i));
    EXPECT_EQ(atOnce(removeOrAdd), expected);
}

TEST_F(Devices, AreCleanedOfTheirSamples) {
    const SshServer server;
    addBoard("pi", server);
    succeeds(evaluate + Arguments{"--device", "pi", "--runs", "1", "--no-profile"});
    const Path store = server.boardFolder() / "lowerdeck-board/store";
    ASSERT_FALSE(is_empty(store));
    EXPECT_EQ(report({"devices", "clean", "pi"})["folder"], store.native());
    EXPECT_FALSE(exists(store));
    EXPECT_THAT(succeeds({"devices", "clean", "pi"}).output, HasSubstr("stored no samples on pi"));
    EXPECT_EQ(report({"devices", "clean", "local"})["folder"], nullptr);
}

TEST_F(Devices, WrongCallsExitWithTwo) {
    fails(2, "devices add NAME URL", {"devices", "add", "pi"});
    fails(2, "not 'delete'", {"devices", "delete", "pi"});
    fails(2, "no saved device named 'pi'", {"devices", "remove", "pi"});
    fails(2, "is no device's URL", evaluate + Arguments{"--device", "ftp://pi"});
    fails(2, "no option 'ssh-config'", evaluate + Arguments{"--ssh-config", "x"});
    fails(2, "KEY=VALUE", evaluate + Arguments{"--device-option", "cores"});
    fails(2, "--split needs", evaluate + Arguments{"--split"});
    fails(2, "twice", evaluate + Arguments{"--device", "local", "--device", "local"});
    fails(2, "into one file",
          evaluate +
              Arguments{"--device", "local", "--device", "libtorch", "--save-outputs", "o.npz"});
}

TEST_F(Devices, DoctorSaysHowToMendWhatIsBroken) {
    const SshServer server;
    addBoard("pi", server);
    hideTools();
    const std::string healthy = succeeds({"doctor"}).output;
    EXPECT_THAT(healthy, HasSubstr("to mend: lowerdeck-cli install vela"));
    EXPECT_THAT(healthy, testing::ContainsRegex("ok +pi .*ExecuTorch 1.6.0"));

    must(writeFileAtomically(server.folder() / "known_hosts", ""));
    const Finished sick = must(runCommand(command({"doctor", "--json"})));
    EXPECT_EQ(sick.exitCode, 1);
    const json last = json::parse(sick.output)["findings"].back();
    EXPECT_EQ(last["state"], "broken");
    EXPECT_EQ(last["detail"], "the host key of board is not known");
    EXPECT_THAT(last["remedy"].get<std::string>(), HasSubstr("check the key there"));
}

TEST_F(Devices, DoctorGivesItsOptionsToTheSavedDevices) {
    const SshServer server;
    addBoard("pi", server);
    const Finished finished =
        must(runCommand(command({"doctor", "--ssh-config", "absent", "--json"})));
    EXPECT_EQ(finished.exitCode, 1);
    const json last = json::parse(finished.output)["findings"].back();
    EXPECT_EQ(last["subject"], "pi");
    EXPECT_THAT(last["detail"].get<std::string>(), HasSubstr("absent"));
}

TEST_F(Devices, OverSshAnswerAsThisComputerDoesAndGetOnlyWhatChanged) {
    const SshServer server;
    addBoard("pi", server);
    const json here = report(evaluate + int8 + Arguments{"--save-outputs", "here.npz"});
    const Arguments onBoard = evaluate + int8 + Arguments{"--device", "pi"};
    const json there = report(onBoard + Arguments{"--save-outputs", "there.npz"});
    EXPECT_EQ(readFloats(folder / "there.npz", "out0"), readFloats(folder / "here.npz", "out0"));
    EXPECT_EQ(there["accuracy"], here["accuracy"]);
    EXPECT_EQ(there["latency"]["provenance"], "measured");
    EXPECT_EQ(there["profile"][1]["name"], here["profile"][1]["name"]);
    EXPECT_GT(there["board"]["data_bytes_sent"], 0);

    const json edited = report(onBoard + Arguments{"--keep-on-cpu", "conv2d_1"});
    EXPECT_EQ(edited["board"]["data_bytes_sent"], 0);
    EXPECT_LT(edited["board"]["program_bytes_sent"], edited["program_bytes"].get<int>() / 2);
}

TEST_F(Devices, Arm64UnderQemuAnswersAsThisComputerDoes) {
    const SshServer server;
    server.pretendToBe("Linux aarch64");
    addBoard(
        "pi", server,
        {"--device-option", "launcher=qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu"});
    const Arguments few = evaluate + Arguments{"--limit", "4", "--runs", "0", "--no-profile"};
    report(few + Arguments{"--save-outputs", "here.npz"});
    const json there = report(few + Arguments{"--device", "pi", "--save-outputs", "there.npz"});
    EXPECT_THAT(readFloats(folder / "there.npz", "out0"),
                Pointwise(FloatNear(1e-4F), readFloats(folder / "here.npz", "out0")));
    EXPECT_EQ(there["accuracy"]["provenance"], "simulated");
    EXPECT_EQ(there["latency"], nullptr);
}

TEST_F(Devices, RunSideBySideOrShareTheData) {
    SshServer server;
    addBoard("pi", server);
    const Arguments both = evaluate + Arguments{"--device", "pi", "--device", "local", "--json"};
    const std::string output = succeeds(both).output;
    const std::vector<std::string_view> lines = split(trimmed(output), '\n');
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(json::parse(lines[0])["device"], "pi");
    const json shared = report(both + Arguments{"--split"});
    EXPECT_EQ(shared["device"], "pi + this computer");
    EXPECT_EQ(shared["accuracy"], json::parse(lines[1])["accuracy"]);

    server.stop();
    const Finished half = must(runCommand(command(both)));
    EXPECT_EQ(half.exitCode, 1);
    EXPECT_THAT(half.errors, HasSubstr("on pi: the connection to board failed"));
    const std::vector<std::string_view> objects = split(trimmed(half.output), '\n');
    ASSERT_EQ(objects.size(), 3);
    EXPECT_THAT(json::parse(objects[0])["error"]["message"].get<std::string>(), HasSubstr("on pi"));
    EXPECT_EQ(json::parse(objects[1])["device"], "this computer");
    EXPECT_EQ(json::parse(objects[2])["error"]["message"], "1 of 2 devices failed");
}

}  // namespace
}  // namespace lowerdeck::test
