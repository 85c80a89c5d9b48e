#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

class AccuracyCommands : public CommandLine {
protected:
    const Arguments few =
        int8 + Arguments{"--calibration-limit", "32", "--data", data, "--limit", "9"};
};

TEST_F(AccuracyCommands, LayersNamesWhereEachFigureCameFrom) {
    const json all = report(Arguments{"layers", model} + few);
    EXPECT_EQ(all["samples"], 9);
    EXPECT_EQ(all["device"]["provenance"], "measured");
    const json& last = all["layers"].back();
    EXPECT_EQ(last["name"], "linear");
    EXPECT_NEAR(last["device"]["snr_db"], last["simulated"]["snr_db"], 2);
    EXPECT_LE(last["own"]["max_steps"], 1);

    const Finished simulated = succeeds(Arguments{"layers", model, "--device", "libtorch"} + int8);
    EXPECT_THAT(simulated.output, HasSubstr("on 16 samples"));
    EXPECT_THAT(simulated.output, testing::Not(testing::ContainsRegex("[Dd]evice")));
    EXPECT_THAT(simulated.errors, HasSubstr("come from the calibration data"));
    fails(2, "no samples to run", {"layers", model});
}

TEST_F(AccuracyCommands, SensitivityGivesLeadersEarlyAndThenAllLayers) {
    const Finished text = succeeds(Arguments{"sensitivity", model, "--top", "2"} + few);
    EXPECT_THAT(text.errors, HasSubstr("costliest after 8 of 9 samples"));
    EXPECT_THAT(text.output, HasSubstr("the costliest 2 of 15"));
    const json weights = report(Arguments{"sensitivity", model, "--only", "weights"} + few);
    EXPECT_EQ(weights["layers"].size(), 10);
    EXPECT_EQ(weights["provenance"], "simulated");
    fails(2, "weights or activations", {"sensitivity", model, "--only", "biases"});
}

TEST_F(AccuracyCommands, CompareExitsWithOneAndNamesSampleOutputAndLayer) {
    const json met = report(Arguments{"compare", model, "--reference", "cpu", "--max-steps", "2",
                                      "--expect-partitions", "1", "--expect-delegated", "conv2d",
                                      "--save-recipe", "int8.json"} +
                            few);
    EXPECT_EQ(met["passed"], true);
    EXPECT_EQ(met["checks"].size(), 3);

    const Arguments tooStrict =
        Arguments{"compare", model, "--reference", "float", "--min-snr", "60"} + few;
    const Finished missed = must(runCommand(command(tooStrict)));
    EXPECT_EQ(missed.exitCode, 1);
    EXPECT_THAT(missed.output, testing::ContainsRegex("Missed .* sample [0-9]+ +out0 +conv2d · "));
    const Finished asJson = must(runCommand(command(tooStrict + Arguments{"--json"})));
    EXPECT_EQ(asJson.exitCode, 1);
    EXPECT_EQ(json::parse(asJson.output)["checks"][0]["layer"]["name"], "conv2d");

    const json other =
        report({"compare", model, "--reference", "int8.json", "--data", data, "--limit", "4"});
    EXPECT_EQ(other["reference"]["kind"], "recipe");
    EXPECT_LT(other["checks"][0]["value"], 60);
    fails(2, "'flaot' is none", {"compare", model, "--reference", "flaot"});
    fails(2, "overwritten",
          {"compare", model, "--reference", "int8.json", "--save-recipe", "int8.json"});
}

}  // namespace
}  // namespace lowerdeck::test
