#include "app/options/flags.h"

#include <gmock/gmock.h>

#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Flags, OverrideTheRecipeFileAndLeaveTheRest) {
    const Recipe file = must(recipeOf({.file = fixtureFile("recipe_v1.json")}, {}));
    Recipe expected = file;
    expected.target = "xnnpack";
    expected.options = {};
    expected.precision = schemes::fp32;
    expected.integerIo = false;
    expected.calibration->preprocessing.scale = 0.25;
    expected.rules = {file.rules[1], file.rules[0], {"relu", std::nullopt, schemes::fp32}};
    expected.shapes["y"] = {2, 5};
    EXPECT_EQ(must(recipeOf({.file = fixtureFile("recipe_v1.json"),
                             .target = "XNNPACK",
                             .quantize = "none",
                             .integerIo = false,
                             .keepOnCpu = {"node:conv2d"},
                             .precisions = {"relu=float"},
                             .shapes = {"y=2x5"}},
                            {.scale = "1/4"})),
              expected);
}

TEST(Flags, GiveMetadataTheTypeThatItLooksLike) {
    const Recipe recipe = must(recipeOf(
        {.metadata = {"a=-3", "b=0.5", "c=true", "d=007", "e=\"12\"", "f=x=y", "g=nan", "h="}},
        {}));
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
    const RecipeFlags flags{.calibration = "few.npz"};
    EXPECT_EQ(must(recipeOf(flags, {.limit = "5"})).calibration->limit, 5);
    const DataFlags data{.limit = "5", .location = "many.npz"};
    EXPECT_EQ(must(recipeOf(flags, data)).calibration->limit, std::nullopt);
    EXPECT_EQ(must(dataOf(data))->limit, 5);
}

TEST(Flags, PreprocessDataAsTheCalibrationWas) {
    const Recipe recipe =
        must(recipeOf({.calibration = "few.npz"}, {.scale = "2", .mean = "1, -2"}));
    const Preprocessing steps =
        must(dataOf({.scale = "3", .location = "x"}, recipe))->preprocessing;
    EXPECT_EQ(steps.scale, 3);
    EXPECT_THAT(steps.mean, ElementsAre(1, -2));
}

TEST(Flags, KeepOnlyTheOptionsThatAnotherTargetHas) {
    const Recipe arm = must(recipeOf(
        {.target = "ethos-u55-128", .quantize = "A16W8", .options = {"memory_mode=Sram_Only"}},
        {}));
    EXPECT_EQ(arm.precision, schemes::a16w8);
    EXPECT_EQ(must(recipeOf({.target = "ethos-u85-256"}, {}, arm)).options.size(), 1);
    EXPECT_TRUE(must(recipeOf({.target = "tosa"}, {}, arm)).options.empty());
    EXPECT_TRUE(must(recipeOf({.options = {"memory_mode="}}, {}, arm)).options.empty());
}

TEST(Flags, CallNonsenseAWrongCall) {
    const auto expectWrong = [](const RecipeFlags& flags, const DataFlags& data, const char* text) {
        const Result<Recipe> recipe = recipeOf(flags, data);
        ASSERT_THAT(errorOf(recipe), HasSubstr(text));
        EXPECT_EQ(recipe.error().kind, ErrorKind::WrongCall) << text;
    };
    expectWrong({.target = "gpu"}, {}, "gpu");
    expectWrong({.runtime = "0.4"}, {}, "--runtime needs");
    expectWrong({.quantize = "int4"}, {}, "16a16w, fp16 or none, not 'int4'");
    expectWrong({.quantize = "fp16"}, {}, "XNNPACK does not run fp16");
    expectWrong({.quantize = "16a4w"}, {}, "XNNPACK does not run 16a4w");
    expectWrong({.precisions = {"int8"}}, {}, "--precision needs NAME=TYPE");
    expectWrong({.precisions = {"head=int5"}}, {}, "not 'int5'");
    expectWrong({.options = {"memory_mode=Sram_Only"}}, {}, "has no option 'memory_mode'");
    expectWrong({.target = "ethos-u55-128", .options = {"memory_mode=Big"}}, {}, "cannot be 'Big'");
    expectWrong({.dimOrder = "nhwc"}, {}, "contiguous or channels-last");
    expectWrong({.shapes = {"1,3"}}, {}, "--shape needs INPUT=");
    expectWrong({.shapes = {"x=1,,3"}}, {}, "positive sizes");
    expectWrong({.metadata = {"=1"}}, {}, "KEY=VALUE");
    expectWrong({}, {.scale = "1/0"}, "--scale");
    expectWrong({}, {.mean = "nan"}, "--mean");
    expectWrong({}, {.std = "1,0"}, "other than 0");
    expectWrong({}, {.crop = "1,2,3"}, "height and width");
    expectWrong({}, {.seed = "-1"}, "--seed");
    expectWrong({}, {.limit = "0"}, "--limit");
}

}  // namespace
}  // namespace lowerdeck::test
