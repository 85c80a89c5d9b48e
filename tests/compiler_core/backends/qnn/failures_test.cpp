// Missing or wrong libraries, and a worker or an emulator that dies.

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/backends/qnn/libraries.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/resident/local_device.h"
#include "tests/compiler_core/backends/qnn/fixture.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class HtpFailures : public Htp {
protected:
    Result<Plan> finish(const Toolbox& tools = toolbox(), const Progress& progress = {}) {
        return runVendorCompilers(plan, recipe, tools, cache, progress);
    }

    /// An SDK folder whose libraries hold nothing but this text.
    [[nodiscard]] Path sdkOf(std::string_view text) const {
        const Path libraries = files / "sdk/lib/x86_64-linux-clang";
        create_directories(libraries);
        for (const char* name : {"libQnnHtp.so", "libQnnSystem.so"})
            must(writeFileAtomically(libraries / name, text));
        return files / "sdk";
    }

    /// The real worker, with a statement put in just before it compiles.
    [[nodiscard]] Toolbox workerThatFirst(std::string_view statement) const {
        Toolbox tools = toolbox();
        std::string script(must(readFile(tools.scripts / "qnn_worker.py")).text());
        script.insert(script.find("    binary = manager.Compile"),
                      fmt::format("    {}\n", statement));
        tools.scripts = files.path();
        must(writeFileAtomically(files / "qnn_worker.py", script));
        return tools;
    }

    TemporaryFolder files;
    TemporaryFolder scratch;
    ScopedVariable temporary{"TMPDIR", scratch.path()};
    Recipe recipe = onHtp(schemes::fp32);
    Plan plan = must(planFor(twoLayers(), recipe));
    VendorCache cache;
};

TEST_F(HtpFailures, MissingLibrariesSayHowToGetThem) {
    const ScopedVariable noSdk("QNN_SDK_ROOT", "");
    Toolbox tools = toolbox();
    tools.installed = files.path();
    const Result<Plan> result = finish(tools);
    EXPECT_THAT(errorOf(result), HasSubstr("`lowerdeck-cli install qnn`"));
    EXPECT_EQ(result.error().kind, ErrorKind::MissingTool);

    const ScopedVariable empty("QNN_SDK_ROOT", files.path());
    EXPECT_THAT(errorOf(finish()), HasSubstr("QNN_SDK_ROOT names no SDK"));
}

TEST_F(HtpFailures, AnSdkRootServesInsteadOfTheInstalledLibraries) {
    const Bytes usual = bytesOf(finished(plan, recipe));
    create_directories(files / "sdk/lib");
    create_directory_symlink(must(qnn::findLibraries(toolbox())).folder,
                             files / "sdk/lib/x86_64-linux-clang");
    const ScopedVariable root("QNN_SDK_ROOT", files / "sdk");
    Toolbox tools = toolbox();
    tools.installed = files.path();
    EXPECT_EQ(bytesOf(must(finish(tools))), usual);
}

TEST_F(HtpFailures, BadPairsAreNamedBeforeAnythingRuns) {
    Toolbox tools = toolbox();
    tools.python = "/nonexistent";
    {
        // The identifier lies across two of the blocks that the library is read in.
        const ScopedVariable root("QNN_SDK_ROOT",
                                  sdkOf(std::string((1 << 18) - 9, 'v') + "2.49.0.260729120000"));
        const auto named = HasSubstr("ExecuTorch 1.6.0 does not work with QAIRT 2.49");
        EXPECT_THAT(errorOf(finish(tools)), named);
        EXPECT_THAT(errorOf(findSimulator("QnnBackend")->setUp(tools, {})), named);
    }
    const ScopedVariable wheel("QNN_SDK_ROOT", "");
    recipe.runtime = "1.5.1";
    EXPECT_THAT(errorOf(finish(tools)),
                HasSubstr("ExecuTorch 1.5.1 does not work with QAIRT 2.51"));
}

TEST_F(HtpFailures, LibrariesThatDoNotLoadAreNamed) {
    const ScopedVariable root("QNN_SDK_ROOT", sdkOf("not a library"));
    EXPECT_THAT(errorOf(finish()), AllOf(HasSubstr("the QNN worker"), HasSubstr("libQnnHtp.so")));
    EXPECT_TRUE(is_empty(scratch.path()));
}

TEST_F(HtpFailures, ContradictoryOptionsAreRefused) {
    recipe.options = {{"online_prepare", "true"}, {"dump_intermediate_outputs", "true"}};
    EXPECT_THAT(errorOf(finish()),
                HasSubstr("cannot dump intermediate outputs with online prepare"));
}

TEST_F(HtpFailures, TheSdksValidationNamesOurNode) {
    // A mistake such as our rules might let through: operators in fp16 for a chip without it.
    recipe = onHtp(schemes::a8w8);
    recipe.rules = {{"gate", {}, schemes::fp32}};
    const Model model = twoLayers();
    plan = must(planFor(model, recipe, randomSamples(model.graph, 2)));
    recipe.target = "sm7675";
    const Result<Plan> result = finish();
    ASSERT_THAT(errorOf(result), HasSubstr("the SDK refuses 'gate' (sigmoid to float32"));
    EXPECT_EQ(result.error().origin, "gate");
}

TEST_F(HtpFailures, ACrashedWorkerLeavesNothingAndTheNextCompileWorks) {
    const Toolbox crashing = workerThatFirst(
        "import tempfile; tempfile.mkstemp(); Path('stray').touch(); os.kill(os.getpid(), 11)");
    EXPECT_EQ(errorOf(finish(crashing)),
              "QNN could not compile partition 1: the QNN worker crashed (Segmentation fault)");
    EXPECT_TRUE(is_empty(scratch.path()));
    EXPECT_FALSE(exists(Path("stray")));
    EXPECT_FALSE(awaitsVendor(must(finish())));
    EXPECT_TRUE(is_empty(scratch.path()));
}

TEST_F(HtpFailures, AHungWorkerCanBeCancelled) {
    const Path started = files / "started";
    const Toolbox hanging = workerThatFirst(
        fmt::format("Path({:?}).touch(); os.read(os.pipe()[0], 1)", started.native()));
    std::stop_source stop;
    std::jthread user([&](const std::stop_token& givenUp) {
        while (!exists(started) && !givenUp.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        stop.request_stop();
    });
    const Result<Plan> result = finish(hanging, {.stop = stop.get_token()});
    ASSERT_EQ(errorOf(result), "cancelled");
    EXPECT_TRUE(is_empty(scratch.path()));
}

TEST_F(HtpFailures, ACrashedEmulatorLeavesNothingAndTheNextRunWorks) {
    // The runner notes its process number, and works in a folder that must stay empty.
    const Path launcher = files / "runner";
    must(writeFileAtomically(
        launcher, fmt::format("#!/bin/sh\necho $$ >\"$0.pid\"\ncd \"$TMPDIR\" && exec '{}'\n",
                              must(findLocalRunner()).native())));
    permissions(launcher, std::filesystem::perms::owner_all);
    const auto device = openLocalDevice(launcher);
    const SimulatorSetup setup = must(findSimulator("QnnBackend")->setUp(toolbox(), {}));
    bool crashes = true;
    const Job job{.program = {bytesOf(must(finish()))},
                  .kernelLibraries = setup.libraries,
                  .environment = setup.environment,
                  .sampleCount = 300,
                  .inputsOf = [](std::size_t sample) -> Result<std::vector<Bytes>> {
                      return std::vector{randomTensor({1, 3, 6, 5}, sample).bytes()};
                  },
                  .takeOutputs = [&](std::size_t /*sample*/,
                                     const std::vector<Bytes>& /*outputs*/) -> Result<void> {
                      pid_t runner = 0;
                      std::ifstream(files / "runner.pid") >> runner;
                      if (std::exchange(crashes, false) && runner > 0) ::kill(runner, SIGSEGV);
                      return {};
                  },
                  .warmUpRuns = 0,
                  .timedRuns = 0};
    EXPECT_THAT(errorOf(device->run(job, {})), HasSubstr("crashed (Segmentation fault)"));
    EXPECT_TRUE(is_empty(scratch.path()));
    Job again = job;
    again.sampleCount = 1;
    EXPECT_EQ(errorOf(device->run(again, {})), "no error");
    EXPECT_TRUE(is_empty(scratch.path()));
}

}  // namespace
}  // namespace lowerdeck::test
