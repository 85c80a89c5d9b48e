#include "app/options/command_line.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "app/options/parser.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

/// As a shell splits them, after the command and the model.
std::vector<std::string> argumentsIn(const std::string& line) {
    const std::string script = "printf '%s\\0' " + line;
    const std::string output = must(runCommand({"/bin/sh", {"-c", script}})).output;
    const std::vector<std::string_view> words = split(output, '\0');
    return {words.begin() + 3, words.end() - 1};
}

class CopiedCommandLine : public testing::Test {
protected:
    CopiedCommandLine() { must(writeFileAtomically(odd, "")); }

    bool sometimes() { return random() % 3 == 0; }

    DataSource someData() {
        DataSource data{sometimes() ? "random" : odd.string()};
        if (sometimes()) data.preprocessing.scale = 1.0 / static_cast<double>(3 + random() % 2);
        if (sometimes()) data.preprocessing.mean = {-0.485, static_cast<double>(random() % 2)};
        if (sometimes()) data.preprocessing.std = {0.229};
        if (sometimes()) data.preprocessing.resize = {256};
        if (sometimes()) data.preprocessing.crop = {224, 200};
        if (sometimes()) data.preprocessing.interpolation = Interpolation::Bilinear;
        if (sometimes()) data.limit = 1 + random() % 2;
        if (sometimes()) data.layout = DataLayout::Nhwc;
        if (sometimes()) data.seed = random() % 2;
        if (sometimes() && sometimes()) data.labels = data.classes = odd;
        if (sometimes() && sometimes()) data.masks = folder.path();
        return data;
    }

    Recipe someRecipe() {
        Recipe recipe;
        if (sometimes())
            recipe = {.target = "ethos-u55-128", .options = {{"memory_mode", "Sram_Only"}}};
        if (sometimes()) recipe.precision = schemes::a8w8;
        if (!sometimes()) recipe.calibration = someData();
        if (sometimes()) recipe.dimOrder = DimOrder::ChannelsLast;
        recipe.integerIo = sometimes();
        if (sometimes()) recipe.rules = {{"-a=b", {}, schemes::fp32}, {"c", sometimes()}};
        if (sometimes()) recipe.shapes = {{"x", {1, 3}}};
        if (sometimes())
            recipe.metadata = {{"a", "12"}, {"b", 3.0}, {"c", std::int64_t{3}}, {"d", ""}};
        if (sometimes()) recipe.runtime = "1.5.1";
        if (sometimes()) recipe.ranges = RangeMethod::Percentile;
        if (sometimes() && sometimes()) recipe.percentile = 99.5;
        if (sometimes()) recipe.clips = {{"conv2d", {-0.1F, 6}}};
        if (sometimes()) recipe.rewrites = {{"conv2d", RemedyKind::SplitStride}};
        return recipe;
    }

    TemporaryFolder folder;
    Path odd = folder / "it's $HOME é.npz";
    std::mt19937 random{17};  // NOLINT(bugprone-random-generator-seed): the same cases each time
};

TEST_F(CopiedCommandLine, ReadsBackAsTheSameRecipeAndData) {
    int inFlags = 0;
    constexpr int cases = 300;
    for (int i = 0; i < cases; ++i) {
        const DeployChoices wanted{.model = {"m.pt2"}, .recipe = someRecipe(), .data = someData()};
        const std::string line = must(commandLineFor(wanted));
        RecipeFlags flags;
        DataFlags data;
        Options options;
        addRecipeOptions(options, flags);
        addPreprocessingOptions(options, data);
        addDataOptions(options, data);
        must(parseOptions({"lowerdeck-cli evaluate"}, options, argumentsIn(line)));
        const Recipe recipe = must(recipeOf(flags, data));
        ASSERT_EQ(recipe, wanted.recipe) << line;
        ASSERT_EQ(must(dataOf(data, recipe)), wanted.data) << line;
        inFlags += flags.file ? 0 : 1;
    }
    EXPECT_GT(inFlags, cases / 2);
    EXPECT_LT(inFlags, cases);
}

TEST_F(CopiedCommandLine, NamesTheMethodTheDevicesAndTheScorersFolder) {
    DeployChoices wanted{
        .model = {"m.pte"}, .method = "encode", .devices = {"a", "b"}, .splitData = true};
    EXPECT_EQ(must(commandLineFor(wanted)),
              "lowerdeck-cli run m.pte --method encode --data random --limit 1 --device a --device "
              "b --split");
    wanted.data = DataSource{"random"};
    wanted.scoring = {.scorer = "./score", .scorerFolder = folder.path()};
    EXPECT_THAT(
        must(commandLineFor(wanted)),
        testing::AllOf(StartsWith("cd '" + folder.path().string() + "' && lowerdeck-cli run"),
                       HasSubstr("--scorer ./score"), EndsWith("--split")));
}

}  // namespace
}  // namespace lowerdeck::test
