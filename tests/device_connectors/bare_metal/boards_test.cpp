#include "compiler_core/boards/board.h"

#include "tests/device_connectors/bare_metal/support.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Boards : public testing::Test {
protected:
    [[nodiscard]] Path fileOf(const std::string& name) const { return own.path / (name + ".json"); }
    void write(const std::string& name, const std::string& keys) const {
        must(writeFileAtomically(fileOf(name),
                                 R"({"format": "lowerdeck-board", "version": 1, )" + keys + "}"));
    }
    [[nodiscard]] std::string problemWith(const std::string& keys) const {
        write("bad", keys);
        return errorOf(loadBoard(fileOf("bad").native(), folders));
    }

    AwkwardFolder own;
    std::vector<Path> folders{own.path, boardFolders().back()};
};

TEST_F(Boards, AllThatAreBuiltInCanBeRead) {
    const BoardList list = listBoards(folders);
    EXPECT_THAT(list.problems, testing::IsEmpty());
    EXPECT_GE(list.boards.size(), 14);
    const Board board = must(loadBoard("Corstone-320"));
    EXPECT_TRUE(board.builtIn);
    EXPECT_EQ(board.cpu, "Cortex-M85");
    EXPECT_EQ(board.debug->inputs.address, 0x92000000);
    EXPECT_EQ(board.memory.tempPool, 32 << 20);
    EXPECT_EQ(must(loadBoard("galaxy-s25")).memory.ram, 12ULL << 30U);
}

TEST_F(Boards, OfTheUserExtendAndHideOthers) {
    write("corstone-300", R"("extends": "corstone-300", "memory": {"method_pool": "1.5MB"},
                             "debug": {"firmware": "out/runner.elf", "inputs": {"size": "0x1_000"}})");
    write("broken", R"("kind": "phone")");
    const Board board = must(loadBoard("corstone-300", folders));
    EXPECT_FALSE(board.builtIn);
    EXPECT_EQ(board.memory.methodPool, 3 << 19);
    EXPECT_EQ(board.memory.program, 32 << 20);
    EXPECT_EQ(board.debug->inputs.size, 4096);
    EXPECT_EQ(board.debug->firmware, canonical(own.path) / "out/runner.elf");
    EXPECT_EQ(board.debug->tool, "");
    const BoardList list = listBoards(folders);
    ASSERT_EQ(list.problems.size(), 1);
    EXPECT_THAT(list.problems[0].message(), HasSubstr("broken.json': \"kind\" must be"));
}

TEST_F(Boards, SayWhatIsWrongWithThem) {
    const std::string corstone = R"("extends": "corstone-300", )";
    for (const auto& [keys, expected] : std::vector<std::pair<std::string, std::string>>{
             {R"("targest": [])", R"(did you mean "targets"?)"},
             {R"("memory": {"methodpool": 1})",
              R"(in "memory": the key "methodpool" is unknown; did)"},
             {R"("memory": {"ram": "2 apples"})", R"("ram" must be a number)"},
             {R"("memory": {"ram": -1})", R"("ram" must be a number)"},
             {R"("memory": 5)", "an object was expected"},
             {R"("clock_mhz": "fast")", "must be a number"},
             {R"("extends": "corstone300")", "did you mean 'corstone-300'?"},
             {R"("extends": "bad.json")", "in a circle"},
             {R"("qemu_machine": "virt,dumpdtb=x")", "plain name"},
             {R"("console": {"times": "took {seconds}"})", "must hold {s} or {ms}"},
             {R"("console": {"times": "took {ms"})", "is not closed"},
             {R"("console": {"failures": "*"})", "would match every line"},
             {R"("console": {"counters": [{"name": "x"}]})", R"(needs a "name" and a "pattern")"},
             {R"("debug": {"finished": "end"})", "lacks an address and a size"},
             {corstone + R"("debug": {"inputs": {"address": "0x91FFFFFF"}})", "overlap"},
             {corstone + R"("debug": {"inputs": {"address": "0x100000000"}})", "32 bits"},
             {corstone + R"("debug": {"inputs": {"address": "0xFFFFFF00"}})", "ends beyond"}}) {
        EXPECT_THAT(problemWith(keys), HasSubstr(expected)) << keys;
    }
    must(writeFileAtomically(own.path / "new.json",
                             R"({"format": "lowerdeck-board", "version": 2})"));
    EXPECT_THAT(errorOf(loadBoard("new", folders)), HasSubstr("format version 2"));
}

TEST(Console, ReadsArmsRunner) {
    const ConsoleReport report = parseConsole(
        "I [executorch:arm_executor_runner.cpp:1 main()] PTE @ 0x70000000 [----ET12]\n"
        "Ethos-U rev 136b7d75\n"
        "I [executorch:arm_perf_monitor.cpp:2] Inference runtime: 5000000000 CPU cycles total\n"
        "I [executorch:arm_perf_monitor.cpp:3] ethosu_pmu_cycle_cntr : 109132\n"
        "I [executorch:arm_perf_monitor.cpp:4] ethosu_pmu_cntr2 : 77\n"
        "Output[0][0]: (float) -1.5e-3\nOutput[0][1]: (float) -inf\nOutput[1][0]: (bool) true  "
        "(0x1)\n"
        "echo \"QUJD\" | base64 -d >debug_buffer.bin\necho \"RUQwMA==\" | base64 -d >etdump.bin\n"
        "I [executorch:arm_executor_runner.cpp:5] Program complete, exiting.\n",
        must(loadBoard("corstone-320")).console);
    EXPECT_TRUE(report.started && report.finished && report.failures.empty());
    EXPECT_THAT(report.cycles, ElementsAre(5'000'000'000));
    ASSERT_EQ(report.counters.size(), 2);
    EXPECT_EQ(report.counters[0].value, 109132);
    EXPECT_EQ(report.counters[1].name, "External read");
    EXPECT_EQ(report.outputs.at(0).at(0), -1.5e-3);
    EXPECT_EQ(report.outputs.at(0).at(1), -INFINITY);
    EXPECT_EQ(report.outputs.at(1).at(0), 1);
    EXPECT_EQ(report.etdump.text(), "ED00");
}

TEST(Console, TakesOnlyWholeLinesAndSurvivesNonsense) {
    const ConsolePatterns patterns{.times = {must(LinePattern::parse("^took \\* {ms}"))}};
    const std::string nonsense = "took * " + std::string(100'000, '9') + '\n';
    EXPECT_THAT(parseConsole(nonsense + "it took * 1\ntook \t* 2.5\r\ntook * 3", patterns).times,
                ElementsAre(2500us));
}

}  // namespace
}  // namespace lowerdeck::test
