// From the command line to a phone, Linux boards and the vendors' simulators, with a real model.

#include <thread>

#include "compiler_core/base/places.h"
#include "device_connectors/transport/shell.h"
#include "tests/app/cli/command_line.h"
#include "tests/device_connectors/batch/rigs/installed_simulator.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"
#include "tests/device_connectors/suite/lab.h"

namespace lowerdeck::test {
namespace {

class Deploying : public CommandLine {
protected:
    static Arguments on(const DeviceSettings& device) {
        Arguments flags{"--device", device.url};
        for (const auto& [key, value] : device.options)
            flags = flags + Arguments{"--device-option", fmt::format("{}={}", key, value)};
        return flags;
    }

    /// A script reports its build first.
    json runOf(const Arguments& script) {
        const std::string output = succeeds(script + Arguments{"--json"}).output;
        return json::parse(output.substr(output.find('\n')));
    }

    void isRefused(const std::string& reason, const Arguments& script) {
        const Finished finished = must(runCommand(command(script)));
        EXPECT_EQ(finished.exitCode, 1);
        EXPECT_THAT(finished.errors, HasSubstr(reason));
    }

    /// The share of the profile's time that is on nodes of this kind.
    static double shareOf(const json& run, const std::string& op) {
        double all = 0;
        double part = 0;
        for (const json& row : run["profile"]) {
            all += row["ms"].get<double>();
            if (row["op"] == op) part += row["ms"].get<double>();
        }
        return part / all;
    }

    const Arguments few{"--data", data, "--limit", "20", "--save-outputs"};
};

TEST_F(Deploying, APhoneGivesWhatThisComputerGives) {
    const LoopbackPhone phone;
    phone.addRunner("executor_runner");
    const json here = report(Arguments{"evaluate", model} + few + Arguments{"here.npz"});
    const json there =
        report(Arguments{"evaluate", model} + few + Arguments{"there.npz"} + on(phone.settings()));
    EXPECT_THAT(
        readFloats(folder / "there.npz", "out0"),
        testing::Pointwise(testing::FloatNear(1e-4), readFloats(folder / "here.npz", "out0")));
    EXPECT_EQ(there["accuracy"], here["accuracy"]);
    EXPECT_EQ(there["latency"]["provenance"], "measured");
    EXPECT_GT(shareOf(there, "conv2d"), 0);
}

TEST_F(Deploying, QualcommsFlagsReachThePhonesHtp) {
    if (!hasTool("qnn")) GTEST_SKIP() << "qnn is not installed";
    const LoopbackPhone phone;
    phone.addRunner("qnn_executor_runner");
    phone.set("htp", "75");
    fs::create_directory_symlink(must(dataFolder()) / "tools/qnn/onnxruntime_qnn",
                                 LoopbackPhone::home() / "emulator");
    const Arguments script{"qualcomm", model, "--quantize",          "8a8w", "-d", data,
                           "--limit",  "3",   "--calibration-limit", "8"};
    const Arguments onPhone{"-s",
                            LoopbackPhone::serial(),
                            "-H",
                            "127.0.0.1:" + LoopbackPhone::serverPort(),
                            "-b",
                            phone.buildFolder(),
                            "--skip_push",
                            "--runs",
                            "3",
                            "--warm-up",
                            "1",
                            "--device-option",
                            "qnn-sdk=" + phone.sdk().native(),
                            "--device-option",
                            "folder=" + phone.settings().option("folder")};
    phone.addSdk("2.40");
    isRefused("would run it with 2.40", script + onPhone);
    phone.addSdk("2.51");
    isRefused("SM8650", script + onPhone + Arguments{"-m", "SM8550"});
    EXPECT_TRUE(is_empty(phone.storage()));

    const json ran = runOf(script + onPhone + Arguments{"-z", "--profile_level", "2"});
    EXPECT_EQ(ran["accuracy"]["provenance"], "measured");
    EXPECT_THAT(phone.take("calls"), HasSubstr("--shared_buffer"));
    EXPECT_TRUE(fs::exists(folder / "fashion/etdump.etdp"));
    int convolutions = 0;
    for (const json& row : ran["profile"])
        convolutions += row["op"] == "conv2d" && row.value("cycles", 0.0) > 0 ? 1 : 0;
    EXPECT_GE(convolutions, 7);

    const std::string fromPhone = contentOf("fashion/outputs/output_2_0.raw");
    succeeds(script + Arguments{"-s", LoopbackPhone::serial(), "-x", "-m", "SM8650"});
    EXPECT_EQ(phone.take("calls"), "");
    EXPECT_EQ(contentOf("fashion/outputs/output_2_0.raw"), fromPhone);

    succeeds(script + onPhone +
             Arguments{"--dump_intermediate_outputs", "--device-option", "debug-bytes=2000000"});
    EXPECT_NE(contentOf("fashion/debug_output.bin").find_first_not_of('\0'), std::string::npos);
    EXPECT_THAT(contentOf("fashion/etdump.etdp"), HasSubstr("_conv2d_3"));
    isRefused("debug-bytes",
              script + onPhone +
                  Arguments{"--dump_intermediate_outputs", "--device-option", "debug-bytes=4096"});
}

/// The board is this computer, where Qualcomm's library emulates the HTP and needs no others.
TEST_F(Deploying, ALinuxBoardIsSentTheSdksLibraries) {
    if (!hasTool("qnn")) GTEST_SKIP() << "qnn is not installed";
    const Path wheel = must(dataFolder()) / "tools/qnn";
    const Path libraries = folder / "sdk/lib/board";
    create_directories(libraries);
    for (const char* name : {"libQnnHtp.so", "libQnnSystem.so"})
        create_symlink(wheel / "onnxruntime_qnn" / name, libraries / name);
    must(writeFileAtomically(libraries / "libQnnHtpV68Stub.so", "stub"));
    const SshServer server;
    server.setLoginScript("export LD_LIBRARY_PATH=" +
                          shellQuoted((wheel / "onnxruntime_qnn.libs").native()));
    DeviceSettings board = server.settings();
    const Path seen = folder / "seen";
    board.options.insert({{"qnn-sdk", folder / "sdk"},
                          {"platform", "board"},
                          {"qnn-backend", Path(WHEEL) / "lib/libexecutorch_backend_qnn.so"},
                          {"launcher", fmt::format(R"(cat "$ADSP_LIBRARY_PATH"/*Skel.so >{} 2>&1;)",
                                                   shellQuoted(seen.native()))}});
    succeeds(Arguments{"compile", model, "--target", "qcm6490", "--calibration-limit", "8", "-o",
                       "htp.pte"} +
             int8);
    const Arguments run{"run", "htp.pte", "--data", data,           "--limit",
                        "2",   "--runs",  "0",      "--no-profile", "--save-outputs"};
    fails(1, "Qualcomm's SDK lacks", run + Arguments{"there.npz"} + on(board));

    const Path skeleton = folder / "sdk/lib/hexagon-v68/unsigned/libQnnHtpV68Skel.so";
    create_directories(skeleton.parent_path());
    must(writeFileAtomically(skeleton, "for the DSP"));
    succeeds(run + Arguments{"there.npz"} + on(board));
    succeeds(run + Arguments{"here.npz"});
    EXPECT_EQ(contentOf("seen"), "for the DSP");
    EXPECT_EQ(readFloats(folder / "there.npz", "out0"), readFloats(folder / "here.npz", "out0"));
}

TEST_F(Deploying, DirectDriveMakesAProgramForLinuxAlone) {
    if (!hasTool("vela")) GTEST_SKIP() << "vela is not installed";
    const Arguments compile =
        Arguments{"compile", model, "--target", "ethos-u85-256", "--calibration-limit", "8"} + int8;
    succeeds(compile + Arguments{"-o", "firmware.pte"});
    succeeds(compile + Arguments{"--option", "direct_drive=true", "-o", "linux.pte"});
    EXPECT_THAT(contentOf("firmware.pte"),
                testing::AllOf(HasSubstr("COP1"), HasSubstr("cortex_m::")));
    EXPECT_THAT(contentOf("linux.pte"),
                testing::AllOf(HasSubstr("COP2"), testing::Not(HasSubstr("cortex_m::"))));
    for (const std::string name : {"firmware", "linux"})
        succeeds(Arguments{"run", name + ".pte"} + few + Arguments{name + ".npz"});
    EXPECT_EQ(readFloats(folder / "linux.npz", "out0"),
              readFloats(folder / "firmware.npz", "out0"));
    fails(1, "no microcontroller has",
          {"firmware", "linux.pte", "--board", "corstone-320", "-o", "app"});
}

TEST_F(Deploying, AFarmScoresAsThisComputerDoesAndIsFreedIfWeAreKilled) {
    const SshLab farm;
    const Arguments evaluate{"evaluate", model, "--data", data, "--runs", "3"};
    const json there = report(evaluate + on(farm.settings()));
    EXPECT_EQ(there["accuracy"], report(evaluate)["accuracy"]);
    EXPECT_EQ(there["latency"]["provenance"], "measured");
    EXPECT_THAT(farm.lab.claims(), testing::IsEmpty());

    // This runner never answers, so the places stay held.
    DeviceSettings stuck = farm.settings();
    stuck.options["launcher"] = "cat >/dev/null;";
    stuck.options["timeout"] = "600";
    std::optional host = must(ChildProcess::start(command(evaluate + on(stuck))));
    while (farm.lab.claims().size() < 6) ASSERT_TRUE(host->running()) << host->takeErrors();
    host.reset();  // by SIGKILL
    for (int look = 0; look < 3000 && !farm.lab.agents().empty(); ++look)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_THAT(farm.lab.claims(), testing::IsEmpty());
}

TEST_F(Deploying, ASimulatorsFiguresAreLabelledSo) {
    for (const char* url : {"fvp://corstone-300", "nsys://imxrt700"}) {
        const InstalledSimulator simulator(url);
        const json ran = runOf(Arguments{"arm", "-m", model, "--data", data, "--limit", "2"} +
                               on(simulator.settings));
        EXPECT_EQ(ran["accuracy"]["provenance"], "simulated") << url;
        EXPECT_TRUE(ran["latency"].is_null());
        EXPECT_EQ(ran["board"]["counters"].contains("NPU cycles"), url[0] == 'f');
        EXPECT_THAT(ran["profile"], testing::IsEmpty());
    }
}

}  // namespace
}  // namespace lowerdeck::test
