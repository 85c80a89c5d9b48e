#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

class Scores : public CommandLine {
protected:
    [[nodiscard]] Arguments evaluate(const std::string& limit = "200") const {
        return {"evaluate", model, "--data", data, "--limit", limit, "--runs", "0", "--no-profile"};
    }

    std::string scorer(const std::string& name, const std::string& source) {
        must(writeFileAtomically(folder / name, source));
        return fmt::format("'{}' '{}'", python().string(), name);
    }
};

TEST_F(Scores, TheFloatModelRunsOnlyOnRequestWhereThereAreLabels) {
    const json plain = report(evaluate() + int8 + Arguments{"--top-k", "2"}).at("accuracy");
    EXPECT_EQ(plain.at("against_float"), nullptr);
    EXPECT_EQ(plain.at("snr_db"), nullptr);
    EXPECT_GT(plain.at("top_k").at("2"), plain.at("top1"));
    EXPECT_GT(plain.at("compression_ratio"), 3);
    EXPECT_EQ(plain.at("classes").size(), 10);

    const json both = report(evaluate() + int8 + Arguments{"--against", "float"}).at("accuracy");
    const json& paired = both.at("against_float");
    const json& top1 = paired.at("scores").at("top1");
    EXPECT_EQ(top1.at("value"), plain.at("top1"));
    EXPECT_EQ(top1.at("baseline"), report(evaluate()).at("accuracy").at("top1"));
    EXPECT_EQ(top1.at("verdict"), "within noise");
    EXPECT_LT(top1.at("low"), top1.at("change"));
    EXPECT_GT(top1.at("high"), top1.at("change"));
    EXPECT_DOUBLE_EQ(both.at("agreement"), 100 - paired.at("changed").size() / 2.0);
    EXPECT_GT(both.at("cosine"), 0.99);
    EXPECT_GT(both.at("max_absolute_error"), both.at("mean_absolute_error"));
}

TEST_F(Scores, PairsARunWithAnEarlierReport) {
    must(writeFileAtomically(folder / "float.json", report(evaluate()).dump()));
    // Ranges from one blank image ruin the model.
    const Arguments ruined{"--quantize", "int8", "--calibration", "blank.npy"};
    writeNpy(folder / "blank.npy", Tensor::of({1, 1, 28, 28}, std::vector<float>(784, 0.01F)));
    const Arguments against{"--against", "float.json"};
    const json paired = report(evaluate() + ruined + against).at("accuracy").at("against_run");
    EXPECT_EQ(paired.at("scores").at("top1").at("verdict"), "worse");
    const json& first = paired.at("changed").at(0);
    EXPECT_EQ(first.at("baseline"), first.at("label"));
    EXPECT_NE(first.at("answer"), first.at("label"));

    const Arguments named{"--by-class", "--classes", sampleFile("classes.txt")};
    EXPECT_THAT(succeeds(evaluate() + ruined + against + named).output,
                AllOf(ContainsRegex("Top-1 .* to .* worse"), HasSubstr("Confusion matrix"),
                      HasSubstr("9 Ankle boot"), HasSubstr(first.at("name").get<std::string>())));
    fails(1, "it ran 200 samples, and this run has 20", evaluate("20") + against);
    fails(1, "sample 0, its label or its preprocessing has changed",
          evaluate() + against + Arguments{"--scale", "2"});
}

TEST_F(Scores, TheUsersScorerGetsOutputsLabelsAndNames) {
    const std::string command = scorer("my scorer.py", R"(import os, sys, numpy as np
assert os.path.isfile(os.environ["LOWERDECK_DATA"])
os.chdir(sys.argv[1])
print("scoring ...")
print("hits:", 100 * np.mean(np.load("outputs.npz")["out0"].argmax(-1) == np.load("labels.npy")))
print("names =", len(open("names.txt").readlines()))
)");
    const json accuracy =
        report(evaluate("50") + int8 + Arguments{"--scorer", command, "--against", "float"})
            .at("accuracy");
    const json& paired = accuracy.at("against_float");
    EXPECT_DOUBLE_EQ(accuracy.at("scorer").at("hits"), accuracy.at("top1"));
    EXPECT_EQ(accuracy.at("scorer").at("names"), 50);
    EXPECT_DOUBLE_EQ(paired.at("scorer").at("hits").at("baseline"),
                     paired.at("scores").at("top1").at("baseline"));
    EXPECT_EQ(paired.at("scorer").at("hits").at("verdict"), nullptr);
}

TEST_F(Scores, SaysWhatIsWrongWithTheCall) {
    const auto failsWith = [&](int status, const std::string& text, const Arguments& flags) {
        fails(status, text, evaluate("2") + flags);
    };
    failsWith(1, "status 1: no boxes", {"--scorer", scorer("s.py", "exit('no boxes')")});
    failsWith(1, "it printed no figure", {"--scorer", "true"});
    failsWith(1, "write './s.py', or put its interpreter before it", {"--scorer", "s.py"});
    failsWith(1, "the labels are classes, not masks", {"--task", "segmentation"});
    failsWith(2, "--task needs", {"--task", "tracking"});
    failsWith(2, "--top-k needs", {"--top-k", "3,0"});
    fails(2, "a finished program has no float model",
          {"run", fixtureFile("two_methods.pte"), "--data", "random", "--against", "float"});
}

}  // namespace
}  // namespace lowerdeck::test
