#include "app/options/flags.h"

#include <gmock/gmock.h>

#include "app/options/parser.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Given {
    RecipeFlags recipe;
    DataFlags data;

    explicit Given(const std::vector<std::string>& words) {
        Options options;
        addRecipeOptions(options, recipe);
        addPreprocessingOptions(options, data);
        addDataOptions(options, data);
        must(parseOptions({"lowerdeck-cli evaluate"}, options, words));
    }
};

Result<Recipe> recipeAfter(const std::vector<std::string>& words, const Recipe& base = {}) {
    const Given given(words);
    return recipeOf(given.recipe, given.data, base);
}

DataSource dataAfter(const std::vector<std::string>& words, const Recipe& recipe = {}) {
    return must(dataOf(Given(words).data, recipe)).value_or(DataSource());
}

TEST(Flags, OverrideTheRecipeFileAndLeaveTheRest) {
    const Recipe file = must(recipeAfter({"--recipe", fixtureFile("recipe_v1.json")}));
    Recipe expected = file;
    expected.target = "xnnpack";
    expected.options = {};
    expected.precision = schemes::fp32;
    expected.integerIo = false;
    expected.calibration->preprocessing.scale = 0.25;
    expected.rules = {file.rules[1], file.rules[0], {"relu", std::nullopt, schemes::fp32}};
    expected.shapes["y"] = {2, 5};
    EXPECT_EQ(must(recipeAfter({"--recipe", fixtureFile("recipe_v1.json"), "--target=XNNPACK",
                                "--quantize=none", "--no-integer-io", "--keep-on-cpu=node:conv2d",
                                "--keep-float=relu", "--shape=y=2x5", "--scale=1/4"})),
              expected);
}

TEST(Flags, GiveMetadataTheTypeThatItLooksLike) {
    std::vector<std::string> words;
    for (const char* text :
         {"a=-3", "b=0.5", "c=true", "d=007", "e=\"12\"", "f=x=y", "g=nan", "h="})
        words.insert(words.end(), {"--metadata", text});
    const Recipe recipe = must(recipeAfter(words));
    const std::map<std::string, Metadatum> expected{{"a", std::int64_t{-3}},
                                                    {"b", 0.5},
                                                    {"c", true},
                                                    {"d", std::string("007")},
                                                    {"e", std::string("12")},
                                                    {"f", std::string("x=y")},
                                                    {"g", std::string("nan")},
                                                    {"h", std::string()}};
    EXPECT_EQ(recipe.metadata, expected);
}

TEST(Flags, LimitTheDataIfThereIsAnyAndElseTheCalibration) {
    std::vector<std::string> words{"--calibration=few.npz", "--limit=5"};
    EXPECT_EQ(must(recipeAfter(words)).calibration->limit, 5);
    words.emplace_back("--data=many.npz");
    EXPECT_EQ(must(recipeAfter(words)).calibration->limit, std::nullopt);
    EXPECT_EQ(dataAfter(words).limit, 5);
}

TEST(Flags, PreprocessDataAsTheCalibrationWas) {
    const Recipe recipe = must(recipeAfter({"--calibration=few.npz", "--scale=2", "--mean=1, -2"}));
    const Preprocessing steps = dataAfter({"--scale=3", "--data=x"}, recipe).preprocessing;
    EXPECT_EQ(steps.scale, 3);
    EXPECT_THAT(steps.mean, ElementsAre(1, -2));
}

TEST(Flags, ReadTheDataAloneInAnotherWay) {
    const std::vector<std::string> words{
        "--calibration=few.npz",   "--data=x",           "--scale=2", "--mean=1",
        "--data-option=scale=1/4", "--data-option=mean="};
    const Recipe recipe = must(recipeAfter(words));
    EXPECT_EQ(recipe.calibration->preprocessing, (Preprocessing{.scale = 2, .mean = {1}}));
    EXPECT_EQ(dataAfter(words, recipe).preprocessing, Preprocessing{.scale = 0.25});
    EXPECT_THAT(errorOf(dataOf(Given({"--data=x", "--data-option=size=1"}).data)),
                HasSubstr("--data-option needs KEY=VALUE"));
}

TEST(Flags, KeepOnlyTheOptionsThatAnotherTargetHas) {
    const Recipe arm = must(recipeAfter(
        {"--option=memory_mode=Sram_Only", "--target=ethos-u55-128", "--quantize=A16W8"}));
    EXPECT_EQ(arm.precision, schemes::a16w8);
    EXPECT_EQ(must(recipeAfter({"--target=ethos-u85-256"}, arm)).options.size(), 1);
    EXPECT_TRUE(must(recipeAfter({"--target=tosa"}, arm)).options.empty());
    EXPECT_TRUE(must(recipeAfter({"--option=memory_mode="}, arm)).options.empty());
}

TEST(Flags, CallNonsenseAWrongCall) {
    const auto expectWrong = [](const std::vector<std::string>& words, const char* text) {
        const Result<Recipe> recipe = recipeAfter(words);
        ASSERT_THAT(errorOf(recipe), HasSubstr(text));
        EXPECT_EQ(recipe.error().kind, ErrorKind::WrongCall) << text;
    };
    expectWrong({"--target=gpu"}, "gpu");
    expectWrong({"--runtime=0.4"}, "--runtime needs");
    expectWrong({"--quantize=int4"}, "int8-weights, fp16 or none, not 'int4'");
    expectWrong({"--quantize=fp16"}, "XNNPACK does not run fp16");
    expectWrong({"--quantize=16a4w"}, "XNNPACK does not run 16a4w");
    expectWrong({"--precision=int8"}, "--precision needs NAME=TYPE");
    expectWrong({"--precision=head=int5"}, "not 'int5'");
    expectWrong({"--option=memory_mode=Sram_Only"}, "has no option 'memory_mode'");
    expectWrong({"--target=ethos-u55-128", "--option=memory_mode=Big"}, "cannot be 'Big'");
    expectWrong({"--dim-order=nhwc"}, "contiguous or channels-last");
    expectWrong({"--shape=1,3"}, "--shape needs INPUT=");
    expectWrong({"--shape=x=1,,3"}, "positive sizes");
    expectWrong({"--metadata", "=1"}, "KEY=VALUE");
    expectWrong({"--percentile=99", "--ranges=mse"}, "applies to --ranges percentile");
    expectWrong({"--scale=1/0"}, "--scale");
    expectWrong({"--mean=nan"}, "--mean");
    expectWrong({"--std=1,0"}, "other than 0");
    expectWrong({"--crop=1,2,3"}, "height and width");
    expectWrong({"--seed=-1"}, "--seed");
    expectWrong({"--limit=0"}, "--limit");
}

}  // namespace
}  // namespace lowerdeck::test
