#include "compiler_core/base/places.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

std::size_t numberAfter(const std::string& text, const std::string& key) {
    return std::stoul(text.substr(text.find(key) + key.size()));
}

TEST_F(CommandLine, ListsBoardsWithTheUsersOwn) {
    environment["XDG_CONFIG_HOME"] = folder.path();
    create_directories(folder / "lowerdeck/boards");
    const std::string head = R"({"format": "lowerdeck-board", "version": 1, )";
    must(writeFileAtomically(folder / "lowerdeck/boards/mine.json",
                             head + R"("extends": "zephyr", "memory": {"ram": "64 KiB"}})"));
    must(writeFileAtomically(folder / "lowerdeck/boards/slip.json", head + R"("chipp": "x"})"));
    const Finished listed = succeeds({"boards"});
    EXPECT_THAT(listed.output, testing::ContainsRegex("mimxrt700-evk.*mine +mine +yours"));
    EXPECT_THAT(listed.errors, HasSubstr("did you mean \"chip\"?"));
    EXPECT_EQ(report({"boards", "mine"})["boards"][0]["ram_bytes"], 65536);
    fails(2, "did you mean 'zephyr'?", {"boards", "zepyr"});
    fails(1, "bytes of RAM, and mine has 65536",
          {"firmware", model, "--target", "cpu", "--board", "mine", "-o", "out"});
    EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST_F(CommandLine, ExportsFirmwareFilesFromAModelOrAProgram) {
    const Arguments cpu = Arguments{model, "--target", "cpu"} + int8;
    EXPECT_EQ(report(Arguments{"firmware", "-o", "a b"} + cpu)["files"].size(), 10);
    succeeds(Arguments{"compile", "-o", "m.pte"} + cpu);
    EXPECT_EQ(contentOf("a b/model.pte"), contentOf("m.pte"));
    EXPECT_THAT(contentOf("a b/kernels.txt"), HasSubstr("aten::convolution.out,"));
    EXPECT_THAT(contentOf("a b/model_config.h"), HasSubstr("MODEL_INPUT0_SHAPE {1, 1, 28, 28}"));
    succeeds({"firmware", "m.pte", "-o", "c"});
    EXPECT_EQ(contentOf("c/model_config.h"), contentOf("a b/model_config.h"));
    fails(2, "apply to a model", {"firmware", "m.pte", "--target", "cpu", "-o", "d"});
    fails(1, "no microcontroller has the delegate XnnpackBackend", {"firmware", model, "-o", "d"});
}

/// Arm's prebuilt firmware in QEMU.
class EmulatedBoard : public CommandLine {
protected:
    void SetUp() override {
        const bool hasQemu = findProgram("qemu-system-arm") || std::getenv("CI") != nullptr;
        if (!hasQemu || !hasTool("corstone") || !hasTool("vela")) {
            GTEST_SKIP() << "it needs qemu-system-arm, and the tools corstone and vela";
        }
    }

    const Arguments npu = Arguments{model, "--target", "ethos-u55-128"} + int8;
    const Arguments samples{"--data", data, "--limit", "3"};
    const Arguments board{"--device", "qemu://corstone-300"};
};

TEST_F(EmulatedBoard, ComputesAFloatModelAsThisComputerDoes) {
    const Arguments evaluate{"evaluate", model, "--target", "cpu", "--data", data, "--limit", "1"};
    succeeds(evaluate + Arguments{"--save-outputs", "here.npz", "--runs", "0", "--no-profile"});
    const json ran = report(evaluate + board + Arguments{"--save-outputs", "there.npz"});
    EXPECT_THAT(
        readFloats(folder / "there.npz", "out0"),
        testing::Pointwise(testing::FloatNear(1e-4), readFloats(folder / "here.npz", "out0")));
    EXPECT_EQ(ran["latency"], nullptr);
    EXPECT_EQ(ran["accuracy"]["provenance"], "simulated");
}

TEST_F(EmulatedBoard, RunsTwoPartitionsToTheBit) {
    const Arguments evaluate =
        Arguments{"evaluate"} + npu + samples + Arguments{"--keep-on-cpu", "max_pool2d"};
    succeeds(evaluate + Arguments{"--save-outputs", "here.npz"});
    const json ran = report(evaluate + board + Arguments{"--save-outputs", "there.npz"});
    EXPECT_EQ(readFloats(folder / "there.npz", "out0"), readFloats(folder / "here.npz", "out0"));
    EXPECT_THAT(ran["simulator"], HasSubstr("Ethos-U simulator"));
    EXPECT_EQ(ran["latency"], nullptr);
}

TEST_F(EmulatedBoard, RunsAFinishedProgramInItsExportedPools) {
    succeeds(Arguments{"firmware", "-o", "out", "--board", "corstone-300"} + npu);
    const Arguments run = Arguments{"run", "out/model.pte"} + samples;
    succeeds(run + Arguments{"--save-outputs", "here.npz"});
    const json ran = report(run + board + Arguments{"--save-outputs", "there.npz"});
    EXPECT_EQ(readFloats(folder / "there.npz", "out0"), readFloats(folder / "here.npz", "out0"));
    EXPECT_EQ(ran["accuracy"]["provenance"], "simulated");

    // The firmware prints what it really took of its pools.
    const std::string log = ran["log"];
    const std::string config = contentOf("out/model_config.h");
    const std::size_t used = numberAfter(log, "Method memory: Used: ");
    EXPECT_LE(used, numberAfter(config, "#define MODEL_METHOD_POOL_SIZE "));
    EXPECT_GE(used + 4096, numberAfter(config, "#define MODEL_METHOD_POOL_SIZE "));
    const std::size_t peak = numberAfter(log.substr(log.rfind("Temp memory")), "Peak: ");
    EXPECT_LE(peak, numberAfter(config, "#define MODEL_TEMP_POOL_SIZE "));
    EXPECT_GE(peak, numberAfter(config, "#define MODEL_NPU_SCRATCH_SIZE "));
}

TEST_F(EmulatedBoard, StopsAtCommandsThatNoNpuKnows) {
    succeeds(Arguments{"compile", "-o", "a.pte"} + npu);
    std::string program = contentOf("a.pte");
    constexpr std::size_t pastHeaders = 128;
    program.replace(program.find("cmd_data") + pastHeaders, 8,
                    std::string("\xfe\0\0\0\xfe\0\0\0", 8));
    must(writeFileAtomically(folder / "a.pte", program));
    for (const Arguments& device : {Arguments(), board})
        fails(1, "simulator stopped: a command is unknown",
              Arguments{"run", "a.pte"} + samples + device);
}

TEST_F(EmulatedBoard, ExplainsWhatItCannotRun) {
    succeeds(Arguments{"compile", model, "--target", "ethos-u85-256", "-o", "u85.pte"} + int8);
    fails(1, "ethos-u85-256", Arguments{"run", "u85.pte"} + samples + board);
    fails(1, "XnnpackBackend", Arguments{"evaluate", model} + samples + board);
    hideTools();
    fails(1, "lowerdeck-cli install corstone", Arguments{"run", "u85.pte"} + samples + board);
}

}  // namespace
}  // namespace lowerdeck::test
