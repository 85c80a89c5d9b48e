#include <gmock/gmock.h>

#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

class Fitting : public CommandLine {
protected:
    void writeBoard(const std::string& members) {
        must(writeFileAtomically(
            folder / "node.json",
            R"({"format": "lowerdeck-board", "version": 1, "title": "Node", )" + members + "}"));
    }

    /// Whether it fails or not.
    json reportOf(const Arguments& arguments) {
        return json::parse(must(runCommand(command(arguments + Arguments{"--json"}))).output);
    }

    const Arguments compile =
        Arguments{"compile", sampleFile("shapes/shapes.pt2"), "--quantize", "int8", "--calibration",
                  "random",  "--calibration-limit",           "4",          "-o",   "m.pte"};
    const Arguments node{"--board", "node.json"};
};

TEST_F(Fitting, ABoardGivesTheTargetItsKernelsAndItsClock) {
    writeBoard(
        R"("cpu": "Cortex-M7", "targets": ["cortex-m7"], "cortex_m_kernels": "1.1", "clock_mhz": 100)");
    const json built = report(compile + node + Arguments{"--save-recipe", "r.json"});
    EXPECT_EQ(built["target"], "cortex-m7");
    EXPECT_EQ(built["estimate"]["clock_hz"], 1e8);
    const std::string program = contentOf("m.pte");
    succeeds(compile + Arguments{"--target", "cortex-m7", "--option", "cortex_m_kernels=1.1"});
    EXPECT_EQ(contentOf("m.pte"), program);

    must(writeFileAtomically(
        folder / "typed.json",
        R"({"format": "lowerdeck-recipe", "version": 1, "board": "node.json", "max_ram": "4 MiB"})"));
    succeeds(compile + Arguments{"--recipe", "typed.json"});
    EXPECT_EQ(contentOf("m.pte"), program);
    fails(2, "Node runs cortex-m7", compile + node + Arguments{"--target", "ethos-u55-128"});
    fails(2, "would be overwritten", compile + node + Arguments{"--save-recipe", "node.json"});

    fs::remove(folder / "node.json");
    succeeds(compile + Arguments{"--recipe", "r.json"});
    EXPECT_EQ(contentOf("m.pte"), program);
    succeeds({"firmware", sampleFile("shapes/shapes.pt2"), "--recipe", "r.json", "-o", "out"});
    EXPECT_EQ(report(compile + Arguments{"--recipe", "r.json", "--board", "none"})["board"],
              nullptr);
}

TEST_F(Fitting, AMisfitIsNotWrittenAndItsCureWorks) {
    writeBoard(R"("targets": ["cortex-m55"], "memory": {"ram": "100 KiB", "program": "4 MiB"})");
    const Finished failed = must(runCommand(command(compile + node)));
    EXPECT_EQ(failed.exitCode, 1);
    EXPECT_THAT(failed.errors,
                testing::ContainsRegex(
                    "bytes of RAM, and Node has 102400, so it is [0-9]+ KiB over.*--integer-io"));
    EXPECT_FALSE(fs::exists(folder / "m.pte"));

    const json memory = report(compile + node + Arguments{"--integer-io"})["memory"];
    EXPECT_EQ(memory["fits"], true);
    EXPECT_EQ(report(Arguments{"inspect", "m.pte"} + node)["methods"][0]["memory"], memory);
    EXPECT_EQ(reportOf({"inspect", "m.pte", "--max-ram", "20K"})["methods"][0]["memory"]["fits"],
              false);
    succeeds(Arguments{"firmware", "m.pte", "-o", "out"} + node);
    EXPECT_THAT(contentOf("out/model_config.h"),
                HasSubstr("MODEL_METHOD_POOL_SIZE " + memory["method_pool_bytes"].dump() + '\n'));
    fails(1, "bytes of flash, and the limit has 4096",
          {"firmware", "m.pte", "-o", "out", "--max-flash", "4K"});
    writeBoard(R"("memory": {"ram": "20 KiB"})");
    fails(1, "Node has 20480", Arguments{"run", "m.pte", "--data", "random"} + node);
}

TEST_F(Fitting, VelaIsHeldToWhatTheBoardLeaves) {
    if (!hasTool("vela")) GTEST_SKIP() << "needs `lowerdeck-cli install vela`";
    const Arguments u55 = compile + Arguments{"--target", "ethos-u55-128", "--integer-io"};
    const json free = report(u55);
    const json smallest = reportOf(u55 + Arguments{"--max-ram", "1"});
    const std::size_t most = free["memory"]["ram_bytes"];
    const std::size_t least = smallest["memory"]["ram_bytes"];
    ASSERT_LT(least, most);
    for (const std::size_t limit : {least, (least + most) / 2, most}) {
        const json fitted = report(u55 + Arguments{"--max-ram", std::to_string(limit)});
        EXPECT_LE(fitted["memory"]["ram_bytes"], limit);
        EXPECT_LE(fitted["estimate"]["cycles"],
                  (limit == most ? free : smallest)["estimate"]["cycles"]);
    }
}

TEST_F(Fitting, EachMemoryModeHasItsOwnAccount) {
    if (!hasTool("vela")) GTEST_SKIP() << "needs `lowerdeck-cli install vela`";
    const auto partsIn = [&](const std::string& mode) {
        const json built = report(
            compile + Arguments{"--target", "ethos-u85-256", "--option", "memory_mode=" + mode});
        EXPECT_EQ(report({"inspect", "m.pte"})["methods"][0]["memory"], built["memory"]);
        return built["memory"]["parts"];
    };
    const json inSram = partsIn("Sram_Only");
    EXPECT_EQ(inSram["program"], contentOf("m.pte").size());
    EXPECT_FALSE(partsIn("Shared_Sram").contains("program"));
    const std::size_t fast = partsIn("Dedicated_Sram_384KB").at("fast_scratch");
    EXPECT_THAT(fast, testing::AllOf(testing::Gt(1000), testing::Lt(384 * 1024)));
}

TEST_F(Fitting, XnnpacksOwnMemoryIsMeasured) {
    const json ran = report({"evaluate", model, "--data", data, "--limit", "2", "--runs", "3"});
    EXPECT_EQ(ran["build"]["memory"]["complete"], false);
    // Its packed weights, and at least the largest tensor.
    const std::size_t least = ran["program_bytes"].get<std::size_t>() * 9 / 10 + 16UL * 28 * 28 * 4;
    EXPECT_THAT(ran["heap_bytes"].get<std::size_t>(),
                testing::AllOf(testing::Gt(least), testing::Lt(3 * least)));
}

}  // namespace
}  // namespace lowerdeck::test
