#include <cmath>

#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

class Tuned : public CommandLine {
protected:
    Tuned() { environment["XDG_CACHE_HOME"] = folder / "cache"; }

    [[nodiscard]] Arguments compiling(const std::string& output, const Arguments& more) const {
        return Arguments{"compile", model, "-o", output} + int8 +
               Arguments{"--calibration-limit", "40"} + more;
    }

    /// Eight black images, but for one value.
    [[nodiscard]] std::string imagesWith(float value) const {
        constexpr std::size_t pixels = std::size_t{28} * 28;
        std::vector<float> values(8 * pixels);
        values[5 * pixels] = value;
        writeNpy(folder / "images.npy", Tensor::of({8, 1, 28, 28}, values));
        return folder / "images.npy";
    }
};

TEST_F(Tuned, RangesAndClipsGoIntoTheRecipe) {
    succeeds(compiling(
        "a.pte", {"--percentile", "99.5", "--clip", "conv2d=0,2.5", "--save-recipe", "r.json"}));
    const json recipe = json::parse(contentOf("r.json"));
    EXPECT_EQ(recipe["ranges"], "percentile");
    EXPECT_EQ(recipe["percentile"], 99.5);
    EXPECT_EQ(recipe["clips"], json::parse(R"({"conv2d": [0, 2.5]})"));
    succeeds({"compile", model, "--recipe", "r.json", "--clip", "conv2d=", "-o", "b.pte"});
    EXPECT_NE(contentOf("a.pte"), contentOf("b.pte"));
}

TEST_F(Tuned, WrongFlagsAreNamed) {
    fails(2, "min-max or moving-average or percentile or mse", compiling("a", {"--ranges", "kl"}));
    fails(2, "LOW below HIGH", compiling("a", {"--clip", "conv2d=3,1"}));
    fails(2, "--promote applies to --refine", compiling("a", {"--promote", "5"}));
    fails(2, "apply to --qat", compiling("a", {"--qat-steps", "5"}));
    fails(2, "no stopped training", compiling("a", {"--resume"}));
    fails(2, "quantizes nothing", {"compile", model, "-o", "a", "--refine"});
    fails(2, "does not run int16", compiling("a", {"--precision", "kind:linear=int16"}));
}

TEST_F(Tuned, ARecipeReplaysRefinedAndTrainedWeightsWhereverItIsMoved) {
    fs::create_directory(folder / "old");
    const Finished run =
        succeeds(compiling("a.pte", {"--refine", "--qat", "--qat-steps", "4", "--qat-curve",
                                     "c.csv", "--save-recipe", "old/r.json"}));
    EXPECT_THAT(run.errors, HasSubstr("refined on 32 samples"));
    EXPECT_THAT(run.errors, HasSubstr("step 4 of 4: loss"));
    EXPECT_EQ(std::ranges::count(contentOf("c.csv"), '\n'), 5);

    fs::remove_all(folder / "cache");
    fs::rename(folder / "old", folder / "new");
    const Arguments replay{"compile", model, "--recipe", "new/r.json", "-o", "b.pte"};
    succeeds(replay);
    EXPECT_EQ(contentOf("b.pte"), contentOf("a.pte"));

    EXPECT_THAT(succeeds(replay + Arguments{"--keep-float", "node:conv2d_2"}).errors,
                HasSubstr("tuned layers now have another precision"));
    succeeds(replay + Arguments{"--discard-tuning"});
    succeeds(compiling("plain.pte", {}));
    EXPECT_EQ(contentOf("b.pte"), contentOf("plain.pte"));
    EXPECT_NE(contentOf("b.pte"), contentOf("a.pte"));

    const std::string file = json::parse(contentOf("new/r.json"))["tuned"]["file"];
    fs::remove(folder / "new" / file);
    fails(1, "tuned weights are missing", replay);
}

TEST_F(Tuned, BadSamplesAreRefusedByName) {
    for (const float value : {NAN, INFINITY}) {
        const std::string images = imagesWith(value);
        fails(1, "sample 5", compiling("a", {"--calibration", images}));
        fails(1, "sample 5", compiling("a", {"--calibration", images, "--refine"}));
        fails(1, "sample 5", compiling("a", {"--qat", "--qat-data", images}));
    }
    writeNpy(folder / "y.npy", Tensor::of<std::int64_t>({8}, {0, 1, 2, 10, 4, 5, 6, 7}));
    fails(1, "sample 3 has the label 10",
          compiling("a", {"--qat", "--qat-data", imagesWith(1), "--qat-labels", "y.npy"}));
    writeNpy(folder / "none.npy", Tensor::zeros(DType::Float32, {0, 1, 28, 28}));
    fails(1, "no samples", compiling("a", {"--calibration", "none.npy", "--refine"}));
    fails(1, "no samples", compiling("a", {"--qat", "--qat-data", "none.npy"}));
}

TEST_F(Tuned, NxpsScriptTrainsForTwoEpochs) {
    const Finished run = succeeds({"nxp", "-m", model, "-q", "--use_qat", "--use_random_dataset"});
    EXPECT_THAT(run.errors, HasSubstr("step 4 of 4: loss"));
    EXPECT_TRUE(fs::exists(folder / "fashion.pte"));
    fails(2, "--use_qat needs -q", {"nxp", "-m", model, "--use_qat"});
}

}  // namespace
}  // namespace lowerdeck::test
