#include <csignal>
#include <fstream>
#include <thread>

#include "compiler_core/recipe/recipe_json.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

TEST_F(CommandLine, CompilesAndSaysWhereEachNodeWent) {
    const json built =
        report({"compile", model, "-o", "a.pte", "--quantize", "int8", "--calibration", calibration,
                "--keep-on-cpu", "conv2d_3", "--keep-float", "head"});
    EXPECT_EQ(built["program_bytes"], fs::file_size(folder / "a.pte"));
    EXPECT_EQ(built["partitions"], 2);
    const json kept = nodeNamed(built, "conv2d_3");
    EXPECT_EQ(kept["op"], "conv2d");
    EXPECT_EQ(kept["backend"], "cpu");
    EXPECT_EQ(kept["module"], "block2.first.0");
    EXPECT_TRUE(kept["reason"].is_string());
    const json relu = nodeNamed(built, "relu");
    EXPECT_EQ(relu["backend"], "xnnpack");
    EXPECT_EQ(relu["reason"], nullptr);
    EXPECT_EQ(relu["precision"], "int8");
    EXPECT_EQ(relu["partition"], 0);
    EXPECT_EQ(relu["fused_into"], "conv2d");
    EXPECT_EQ(nodeNamed(built, "linear")["precision"], "float");
    EXPECT_FALSE(built["conversions"].empty());
}

TEST_F(CommandLine, ReplaysASavedRecipeToTheSameBytes) {
    fs::create_directory(folder / "recipes");
    fs::copy_file(calibration, folder / "few.npz");
    succeeds({"compile", model, "-o", "a.pte", "--quantize=int8", "--calibration", "few.npz",
              "--mean", "-1", "--integer-io", "--metadata", "tags=[a,b]", "--save-recipe",
              "recipes/r.json"});
    succeeds({"compile", "--recipe", "recipes/r.json", model, "-o", "b.pte"});
    EXPECT_TRUE(contentOf("a.pte") == contentOf("b.pte"));

    const json program = report({"inspect", "a.pte"});
    const json& operators = program["methods"][0]["delegates"][0]["operators"];
    EXPECT_EQ(std::count_if(operators.begin(), operators.end(),
                            [](const json& item) { return item["op"] == "xnnpack::Add"; }),
              3);
    EXPECT_EQ(program["constant_methods"]["tags"], "[a,b]");
    EXPECT_EQ(program["methods"][0]["inputs"][0]["dtype"], "int8");
    EXPECT_EQ(report({"inspect", model, "--recipe", "recipes/r.json",
                      "--no-integer-io"})["inputs"][0]["dtype"],
              "float32");
}

TEST_F(CommandLine, EvaluatesAModelAsItRunsItsProgram) {
    const json evaluated = report({"evaluate", model, "--data", data, "--limit", "100", "--threads",
                                   "1", "--runs", "4", "--save-outputs", "a.npz"});
    EXPECT_EQ(evaluated["accuracy"]["samples"], 100);
    EXPECT_GT(evaluated["accuracy"]["top1"], 85);
    EXPECT_EQ(evaluated["latency"]["runs"], 4);
    EXPECT_EQ(evaluated["latency"]["provenance"], "measured");

    succeeds({"compile", model, "-o", "a.pte"});
    EXPECT_THAT(succeeds({"run", "a.pte", "--data", data, "--limit", "100", "--threads", "1",
                          "--save-outputs", "b.npz"})
                    .output,
                testing::ContainsRegex("Scores \\(measured on 100 samples\\).*Top-5 +[0-9.]+%"));
    EXPECT_EQ(readFloats(folder / "a.npz", "out0").size(), 1000);
    EXPECT_EQ(readFloats(folder / "a.npz", "out0"), readFloats(folder / "b.npz", "out0"));
}

TEST_F(CommandLine, InspectsTheTraceOfARun) {
    const std::string program = fixtureFile("two_methods.pte");
    const json ran = report({"run", program, "--data", "random", "--threads", "1", "--save-trace",
                             "t.etdp", "--save-outputs", "raw", "--output-format", "raw-files"});
    EXPECT_EQ(fs::file_size(folder / "raw/0000.bin"), 2 * sizeof(float));
    EXPECT_EQ(report({"inspect", "t.etdp", "--program", program})["profile"], ran["profile"]);
    EXPECT_THAT(
        succeeds({"inspect", "t.etdp"}).output,
        testing::AllOf(HasSubstr("Fully Connected"), testing::ContainsRegex("topk[^\n]* ticks"),
                       testing::Not(HasSubstr(" ms"))));
    const json clocked = report({"inspect", "t.etdp", "--clock-hz", "25e6"});
    EXPECT_EQ(clocked["clock_known"], true);
    EXPECT_NEAR(clocked["total_ticks"], report({"inspect", "t.etdp"})["total_ticks"], 1);
    EXPECT_THAT(succeeds({"inspect", "t.etdp", "--clock-hz", "1e9"}).output, HasSubstr(" ms"));
    fails(1, "is not a trace of",
          {"inspect", "t.etdp", "--program", fixtureFile("integer_io.pte")});
}

TEST_F(CommandLine, InspectsForPeople) {
    const Finished inspected = succeeds({"inspect", model, "--keep-on-cpu", "conv2d"});
    EXPECT_THAT(inspected.output, HasSubstr("Not on XNNPACK"));
    EXPECT_THAT(inspected.errors, HasSubstr("all 9 nodes of that kind"));
    EXPECT_THAT(inspected.errors, HasSubstr("'node:conv2d'"));
    EXPECT_THAT(succeeds({"inspect", model, "--ir"}).output, HasSubstr(" = conv2d %"));
    EXPECT_THAT(succeeds({"inspect", fixtureFile("two_methods.pte")}).output,
                HasSubstr("FullyConnected"));
    EXPECT_THAT(succeeds({"compile", "--help"}).output, HasSubstr("--keep-on-cpu NAME"));
}

TEST_F(CommandLine, KeepsOddNamesFromBreakingItsOutput) {
    const std::string name = "a \xFF\x1b[2J\"$.pte";
    EXPECT_EQ(report({"compile", model, "-o", name})["output"], "a \xEF\xBF\xBD\x1b[2J\"$.pte");
    EXPECT_THAT(succeeds({"inspect", name}).output, HasSubstr("\\x1b[2J"));
}

TEST_F(CommandLine, ExitsWith2ForAWrongCall) {
    fails(2, "name a command", {});
    fails(2, "did you mean 'compile'", {"compil", model});
    fails(2, "with --recipe", {"inspect", model, "r.json"});
    fails(2, "--output", {"compile", model});
    fails(2, "--data", {"evaluate", model});
    fails(2, "did you mean '--quantize'", {"inspect", model, "--quantise", "int8"});
    fails(2, "--calibration", {"inspect", model, "--quantize", "int8"});
    fails(2, "gpu", {"inspect", model, "--target", "gpu"});
    fails(2, "--threads needs a number", {"evaluate", model, "--data", data, "--threads", "-1"});
    fails(2, "apply to a model", {"inspect", fixtureFile("integer_io.pte"), "--target", "cpu"});
}

TEST_F(CommandLine, NamesABadFileAndLeavesTheOutputAlone) {
    must(writeFileAtomically(folder / "a.pte", "earlier"));
    must(writeFileAtomically(folder / "cut.pt2", must(readFile(model)).text().substr(0, 9999)));
    writeNpy(folder / "small.npy", Tensor::zeros(DType::Float32, {2, 1, 8, 8}));
    fails(1, "'absent.pt2' does not exist", {"compile", "absent.pt2", "-o", "a.pte"});
    fails(1, "cut.pt2", {"compile", "cut.pt2", "-o", "a.pte"});
    fails(1, "small.npy",
          {"compile", model, "-o", "a.pte", "--quantize", "int8", "--calibration", "small.npy"});
    fails(1, "'cut.pt2'", {"compile", model, "-o", "a.pte", "--recipe", "cut.pt2"});
    fails(1, "its folder does not exist", {"compile", model, "-o", "nowhere/a.pte"});
    fails(1, "'a.pte': it is not an ExecuTorch program", {"run", "a.pte", "--data", data});
    fails(1, "use evaluate", {"run", model, "--data", data});
    fails(2, "overwritten", {"compile", "cut.pt2", "-o", "./cut.pt2"});
    fails(2, "overwritten",
          {"evaluate", model, "--data", "small.npy", "--save-outputs", "small.npy"});
    EXPECT_EQ(contentOf("a.pte"), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
}

TEST_F(CommandLine, LeavesTheOutputWholeWhenTheWriteFailsHalfway) {
    must(writeFileAtomically(folder / "a.pte", "earlier"));
    Command limited = command({"compile", model, "-o", "a.pte"});
    limited.arguments.insert(limited.arguments.begin(), {"--fsize=4096", limited.program});
    limited.program = "prlimit";
    const Finished finished = must(runCommand(limited));
    EXPECT_EQ(finished.exitCode, 1);
    EXPECT_THAT(finished.errors, HasSubstr("cannot write 'a.pte'"));
    EXPECT_EQ(contentOf("a.pte"), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

class Watch : public CommandLine {
protected:
    void start(const std::string& recipe) {
        fs::copy_file(model, folder / "m.pt2");
        child.emplace(must(ChildProcess::start(command(
            {"compile", "m.pt2", "--recipe", recipe, "-o", "a.pte", "--watch", "--json"}))));
        EXPECT_EQ(next()["partitions"], 1);
    }

    json nextLine() {
        std::string line;
        while (!line.ends_with('\n')) line += must(child->receive(1, replyTimeout)).text();
        return json::parse(line);
    }

    /// The next object, whose program must be in place by the time it is printed.
    json next() {
        json built = nextLine();
        EXPECT_EQ(built["program_bytes"], fs::file_size(folder / "a.pte")) << built;
        return built;
    }

    void awaitError(const std::string& text) {
        EXPECT_THAT(nextLine().at("error").at("message").get<std::string>(), HasSubstr(text));
    }

    void writeInPlace(const std::string& name, std::string_view text) {
        std::ofstream(folder / name, std::ios::binary) << text;
    }

    const Recipe split{.rules = {{.match = "conv2d_3", .delegate = false}}};
    std::optional<ChildProcess> child;
};

TEST_F(Watch, FollowsEveryWayOfSavingAndSurvivesBadEdits) {
    must(saveRecipe({}, folder / "r.json"));
    const std::string plain = contentOf("r.json");
    start("r.json");
    const std::string first = contentOf("a.pte");

    must(saveRecipe(split, folder / "r.json"));
    EXPECT_EQ(next()["partitions"], 2);
    const std::string second = contentOf("a.pte");

    writeInPlace("r.json", "{ oops");
    awaitError("line 1 is not valid JSON");
    must(saveRecipe({.rules = {{"conv2d_99", false}}}, folder / "r.json"));
    awaitError("conv2d_99");
    EXPECT_TRUE(contentOf("a.pte") == second);

    writeInPlace("r.json", plain);
    EXPECT_EQ(next()["partitions"], 1);
    EXPECT_TRUE(contentOf("a.pte") == first);

    writeInPlace("m.pt2", "half a model");
    awaitError("m.pt2");
    writeInPlace("m.pt2", must(readFile(model)).text());
    EXPECT_EQ(next()["partitions"], 1);
}

TEST_F(Watch, FollowsTheFilesInTheCalibrationFolderThatTheRecipeNames) {
    const auto writeSample = [&](const std::string& name, float value) {
        const std::vector pixels(28 * 28, value);
        fs::create_directories((folder / name).parent_path());
        writeInPlace(name,
                     {reinterpret_cast<const char*>(pixels.data()), sizeof(float) * pixels.size()});
    };
    const auto inputScale = [&] { return next()["inputs"][0]["scale"].get<double>() * 255; };
    writeSample("first/0.bin", 1);
    writeSample("second/0.bin", 4);
    Recipe recipe{.precision = schemes::a8w8};
    recipe.integerIo = true;
    recipe.calibration = {.location = folder / "first"};
    must(saveRecipe(recipe, folder / "r.json"));
    start("r.json");

    writeSample("first/0.bin", 2);
    EXPECT_NEAR(inputScale(), 2, 0.05);
    recipe.calibration->location = folder / "second";
    must(saveRecipe(recipe, folder / "r.json"));
    EXPECT_NEAR(inputScale(), 4, 0.05);
    writeSample("second/1.bin", 8);
    EXPECT_NEAR(inputScale(), 8, 0.05);
}

TEST_F(Watch, EndsWithSuccessOnAnInterrupt) {
    for (const Arguments& verb : {Arguments{"compile", model, "-o", "a.pte"},
                                  Arguments{"targets", model, "--on", "cpu", "--json"}}) {
        Command watch = command(verb + Arguments{"--watch"});
        watch.arguments =
            Arguments{"-c", R"(echo $$ > cli; exec "$@")", "sh", watch.program} + watch.arguments;
        watch.program = "sh";
        child.emplace(must(ChildProcess::start(watch)));
        while (must(child->receive(1, replyTimeout)).text() != "\n") continue;
        ::kill(std::stoi(contentOf("cli")), SIGINT);
        EXPECT_FALSE(child->receive(1, replyTimeout));
        EXPECT_EQ(child->exitCode(), 0) << verb[0];
        EXPECT_THAT(child->takeErrors(), testing::Not(HasSubstr("error")));
    }
}

TEST_F(Watch, FollowsLinksAndFoldersThatAreMadeAgain) {
    fs::create_directory(folder / "real");
    must(saveRecipe({}, folder / "real/r.json"));
    fs::create_symlink("real/r.json", folder / "link.json");
    start("link.json");
    must(saveRecipe(split, folder / "real/r.json"));
    EXPECT_EQ(next()["partitions"], 2);

    fs::create_directory(folder / "new");
    must(saveRecipe({.target = "cpu"}, folder / "new/r.json"));
    fs::remove_all(folder / "real");
    fs::rename(folder / "new", folder / "real");
    EXPECT_EQ(next()["partitions"], 0);
}

}  // namespace
}  // namespace lowerdeck::test
