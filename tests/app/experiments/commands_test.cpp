#include "tests/app/cli/command_line.h"
#include "tests/app/experiments/fixture.h"

namespace lowerdeck::test {
namespace {

class ExperimentCommands : public CommandLine {
protected:
    ExperimentCommands() { environment["XDG_CACHE_HOME"] = folder / "cache"; }

    const std::string strided = modelFolder("two_faults") / "model.pt2";
    const Arguments onU55{"--target",          "ethos-u55-128",
                          "--quantize",        "int8",
                          "--calibration",     modelFolder("two_faults") / "inputs.npz",
                          "--no-auto-remedies"};
    const Arguments searching{"search", model, "--data", data, "--limit", "120"};
};

TEST_F(ExperimentCommands, RemediesGiveFlagsAndARecipeThatWork) {
    const json found = report(Arguments{"remedies", strided, "--save-recipe", "best.json"} + onU55);
    EXPECT_EQ(found["before"]["operators_left"], 2);
    const json& best = found["remedies"][0];
    EXPECT_EQ(best["kind"], "exact");
    EXPECT_EQ(best["after"]["operators_left"], 0);
    succeeds(Arguments{"compile", strided, "-o", "flags.pte"} + onU55 +
             best["flags"].get<Arguments>());
    EXPECT_EQ(
        report({"compile", strided, "--recipe", "best.json", "-o", "saved.pte"})["partitions"], 1);
    EXPECT_EQ(contentOf("flags.pte"), contentOf("saved.pte"));

    EXPECT_THAT(succeeds({"remedies", model}).output, HasSubstr("As it is"));
    fails(2, "--apply needs --save-recipe", {"remedies", model, "--apply", "1"});
    fails(2, "there is no rewrite 'split'", {"inspect", model, "--rewrite", "conv2d=split"});
}

TEST_F(ExperimentCommands, SearchSavesItsWinner) {
    const json found = report(
        searching + Arguments{"--max-loss", "4", "--max-flash", "1M", "--save-recipe", "won.json"});
    EXPECT_EQ(found["score"], "top1");
    EXPECT_EQ(found["held_out_samples"], 30);
    const json& winner = found["candidates"][found["winner"].get<std::size_t>()];
    EXPECT_EQ(winner["result"]["latency"]["provenance"], "measured");
    EXPECT_LE(winner["held_out_loss"], 4);
    succeeds({"compile", model, "--recipe", "won.json", "-o", "won.pte"});
    EXPECT_EQ(contentOf("won.pte").size(), winner["result"]["program_bytes"]);
}

TEST_F(ExperimentCommands, SearchSavesNothingIfNoRecipeMeetsTheLimits) {
    const Finished missed = must(runCommand(
        command(searching + Arguments{"--max-loss", "4", "--max-flash", "2 KiB", "--max-builds",
                                      "3", "--save-recipe", "won.json"})));
    EXPECT_EQ(missed.exitCode, 1);
    EXPECT_THAT(missed.errors, HasSubstr("no recipe that was tried meets the limits"));
    EXPECT_THAT(missed.output, HasSubstr("missed"));
    EXPECT_FALSE(fs::exists(folder / "won.json"));

    const Arguments limited = searching + Arguments{"--max-loss", "1"};
    fails(2, "--max-loss is required", searching);
    fails(2, "a size such as", limited + Arguments{"--max-ram", "12 bananas"});
    fails(2, "it gives top1", limited + Arguments{"--score", "auc"});
    fails(1, "8 samples or more", limited + Arguments{"--limit", "5"});
}

TEST_F(ExperimentCommands, BisectFindsNoFaultOnThisComputer) {
    const json found = report(Arguments{"bisect", model, "-o", "fault"} + int8);
    EXPECT_EQ(found["verdict"], "agrees");
    EXPECT_FALSE(fs::exists(folder / "fault"));
    fails(2, "name another device", Arguments{"bisect", model, "--device", "libtorch"} + int8);
    fails(2, "would be overwritten", Arguments{"bisect", model, "-o", model} + int8);
    fs::create_directories(folder / "taken/by something");
    fails(1, "is in the way", Arguments{"bisect", model, "-o", "taken"} + int8);
}

TEST_F(ExperimentCommands, TargetsAgreeWithEvaluateAndSayWhereFiguresCameFrom) {
    const Arguments few = int8 + Arguments{"--data", data, "--limit", "20"};
    const json rows = report(Arguments{"targets", model} + few)["targets"];
    ASSERT_EQ(rows.size(), 5);
    EXPECT_EQ(rows[0]["result"]["latency"]["provenance"], "measured");
    EXPECT_THAT(rows[3]["trouble"].dump(), HasSubstr("Neutron"));
    EXPECT_EQ(rows[3]["result"]["accuracy"]["provenance"], "simulated");
    const json alone = report(
        Arguments{"evaluate", model, "--target", "ethos-u55-128", "--device", "libtorch"} + few);
    for (const char* key : {"program_bytes", "arena_bytes", "estimate"})
        EXPECT_EQ(rows[1]["result"].at(key), alone.at(key));
    EXPECT_EQ(rows[1]["result"]["accuracy"]["top1"], alone["accuracy"]["top1"]);

    const std::string text =
        succeeds({"targets", model, "--on", "cpu=local", "--on", "tosa,imxrt700"}).output;
    EXPECT_THAT(text, HasSubstr("ms, measured"));
    EXPECT_THAT(text, HasSubstr("needs calibration data"));
    fails(2, "ethos", {"targets", model, "--on", "ethos-u55-12"});
}

}  // namespace
}  // namespace lowerdeck::test
