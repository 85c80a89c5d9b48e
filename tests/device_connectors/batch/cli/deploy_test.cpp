// From the command line to a phone and to the vendors' simulators, with a real model.

#include "compiler_core/base/places.h"
#include "tests/app/cli/command_line.h"
#include "tests/device_connectors/batch/rigs/installed_simulator.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"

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
