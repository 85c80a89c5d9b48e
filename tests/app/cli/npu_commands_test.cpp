#include <csignal>
#include <thread>

#include "compiler_core/recipe/recipe_json.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

TEST_F(CommandLine, ListsTargetsAndTheirOptions) {
    const std::string all = succeeds({"list-targets"}).output;
    for (const char* name : {"xnnpack", "tosa", "ethos-u85-2048", "imxrt700", "sm8650"}) {
        EXPECT_THAT(all, HasSubstr(name));
    }
    const json target = report({"list-targets", "Ethos-U55-128"})["targets"][0];
    EXPECT_EQ(target["precisions"], json({"int8", "int16"}));
    EXPECT_EQ(target["options"][1]["name"], "memory_mode");
    EXPECT_EQ(target["options"][1]["default"], "Shared_Sram");
    fails(2, "there is no target 'gpu'", {"list-targets", "gpu"});
}

TEST_F(CommandLine, ShowsALicenceBeforeInstallingAnything) {
    const Path tools = hideTools();
    environment["PIP_NO_INDEX"] = "1";
    for (const json& tool : report({"install"})["tools"].get<std::vector<json>>()) {
        EXPECT_EQ(tool["installed"], false);
    }
    fails(2, "Qualcomm's own licence", {"install", "vela", "qnn"});
    fails(2, "there is no tool 'neutron'", {"install", "neutron"});
    EXPECT_FALSE(fs::exists(tools));
    fails(1, "pip ended with code 1", {"install", "qnn", "--accept-licence"});
    EXPECT_FALSE(fs::exists(tools / "qnn"));
}

TEST_F(CommandLine, AppliesPrecisionsInTheOrderGiven) {
    const json built = report(Arguments{"inspect", model, "--target", "tosa"} + int8 +
                              Arguments{"--keep-float", "block1", "--precision", "block1=a16w8",
                                        "--precision", "head=int16", "--keep-float", "head"});
    EXPECT_EQ(nodeNamed(built, "conv2d")["precision"], "int8");
    EXPECT_EQ(nodeNamed(built, "conv2d_1")["precision"], "int16");
    EXPECT_EQ(nodeNamed(built, "linear")["precision"], "float");
    EXPECT_THAT(succeeds({"inspect", model, "--target", "ethos-u55-128"}).errors,
                HasSubstr("runs no float; quantize the model to int8"));
}

TEST_F(CommandLine, ExploresAndSimulatesWithNoVendorsCompilerButWritesNoProgram) {
    hideTools();
    const Arguments arm = Arguments{model, "--target", "ethos-u55-128"} + int8;
    const json inspected = report(Arguments{"inspect", "--model-explorer", "g.json"} + arm);
    EXPECT_EQ(inspected["partitions"], 1);
    EXPECT_EQ(inspected["program_bytes"], nullptr);
    EXPECT_THAT(inspected["missing_tool"], HasSubstr("lowerdeck-cli install vela"));
    EXPECT_THAT(contentOf("g.json"), HasSubstr("conv2d_3"));

    const json ran = report(Arguments{"evaluate", "--data", data, "--limit", "10"} + arm);
    EXPECT_EQ(ran["accuracy"]["provenance"], "simulated");
    EXPECT_EQ(ran["simulator"], "the TOSA reference model");
    EXPECT_EQ(ran["latency"], nullptr);
    EXPECT_EQ(ran["estimate"], nullptr);

    fails(1, "install vela", Arguments{"compile", "-o", "a.pte", "--intermediates", "in"} + arm);
    EXPECT_FALSE(fs::exists(folder / "a.pte"));
    EXPECT_EQ(contentOf("in/partition_1.tosa").substr(4, 4), "TOSA");

    const Arguments htp{"evaluate", model, "--target", "sm8650", "--data", data, "--limit", "10"};
    fails(1, "install qnn", htp);
    EXPECT_THAT(succeeds(htp + Arguments{"--device", "libtorch"}).output,
                HasSubstr("(simulated by LibTorch on 10 samples)"));
}

TEST_F(CommandLine, ShowsVelasEstimatesAndTheFactsOfItsProgram) {
    if (!hasTool("vela")) GTEST_SKIP() << "vela is not installed";
    const json built =
        report(Arguments{"compile", model, "-o", "a.pte", "--target", "ethos-u55-128", "--option",
                         "memory_mode=sram_only", "--intermediates", "in"} +
               int8);
    EXPECT_EQ(built["program_bytes"], fs::file_size(folder / "a.pte"));
    const json& estimate = built["estimate"];
    EXPECT_EQ(estimate["provenance"], "estimated");
    EXPECT_EQ(estimate["cpu_operators"], 2);  // quantize and dequantize
    double cycles = 0;
    for (const json& node : estimate["nodes"]) cycles += node["cycles"].get<double>();
    EXPECT_NEAR(estimate["ms"], 1000 * cycles / estimate["clock_hz"].get<double>(), 1e-6);
    EXPECT_THAT(contentOf("in/partition_1_summary.csv"), HasSubstr("Sram_Only"));

    EXPECT_THAT(succeeds({"inspect", "a.pte"}).output, HasSubstr("Scratch"));
    const json delegate = report({"inspect", "a.pte"})["methods"][0]["delegates"][0];
    EXPECT_FALSE(delegate["facts"].empty());
    EXPECT_EQ(delegate["operators"], nullptr);
    EXPECT_EQ(report({"run", "a.pte", "--data", "random"})["simulator"], "the Ethos-U simulator");
    fails(2, "use evaluate", {"run", "a.pte", "--data", "random", "--device", "libtorch"});
}

/// With a Vela that says where it is, and then hangs.
class HangingVela : public CommandLine {
protected:
    void SetUp() override {
        const Path tool = hideTools() / "vela";
        fs::create_directories(tool / "ethosu/vela");
        fs::create_directory(folder / "tmp");
        environment["TMPDIR"] = folder / "tmp";
        environment["PID_FILE"] = folder / "pid";
        must(writeFileAtomically(tool / ".receipt", "stand-in"));
        must(writeFileAtomically(tool / "ethosu/vela/vela.py", R"(import os, pathlib, time
def main(arguments):
    name = os.environ["PID_FILE"]
    pathlib.Path(name + "~").write_text(str(os.getpid()))
    os.rename(name + "~", name)
    time.sleep(600)
)"));
    }

    static void await(const std::function<bool()>& condition) {
        const auto deadline = std::chrono::steady_clock::now() + replyTimeout;
        while (!condition()) {
            ASSERT_LT(std::chrono::steady_clock::now(), deadline);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }

    int awaitVela() {
        await([&] { return fs::exists(folder / "pid"); });
        const int id = std::stoi(contentOf("pid"));
        fs::remove(folder / "pid");
        return id;
    }

    /// A process that nobody has reaped has no program any more.
    static void awaitEnd(int id) {
        std::error_code gone;
        await([&] { return !fs::exists(fmt::format("/proc/{}/exe", id), gone); });
    }

    static json next(ChildProcess& child) {
        std::string line;
        while (!line.ends_with('\n')) line += must(child.receive(1, replyTimeout)).text();
        return json::parse(line);
    }
};

TEST_F(HangingVela, IsCancelledByANewerEditAndByAnInterrupt) {
    Recipe recipe{.target = "ethos-u55-128",
                  .precision = schemes::a8w8,
                  .calibration = DataSource{calibration}};
    must(saveRecipe(recipe, folder / "r.json"));
    Command watch = command(
        {"compile", model, "--recipe", "r.json", "-o", "a.pte", "--watch", "--early-placement"});
    watch.arguments =
        Arguments{"-c", R"(echo $$ > cli; exec "$@")", "sh", watch.program} + watch.arguments;
    watch.program = "sh";
    ChildProcess child = must(ChildProcess::start(watch));
    const json placed = next(child);
    EXPECT_EQ(placed["early"], true);
    EXPECT_EQ(placed["output"], nullptr);
    const int first = awaitVela();

    must(saveRecipe({}, folder / "r.json"));
    EXPECT_EQ(next(child)["early"], true);
    const json finished = next(child);
    EXPECT_EQ(finished["program_bytes"], fs::file_size(folder / "a.pte"));
    awaitEnd(first);
    const std::string good = contentOf("a.pte");

    recipe.rules = {{.match = "conv2d_3", .delegate = false}};
    must(saveRecipe(recipe, folder / "r.json"));
    EXPECT_EQ(next(child)["partitions"], 2);
    const int second = awaitVela();
    ::kill(std::stoi(contentOf("cli")), SIGINT);
    await([&] { return !child.running(); });
    awaitEnd(second);
    EXPECT_THAT(child.takeErrors(), testing::Not(HasSubstr("error")));
    EXPECT_TRUE(contentOf("a.pte") == good);
    EXPECT_TRUE(fs::is_empty(folder / "tmp"));
}

}  // namespace
}  // namespace lowerdeck::test
