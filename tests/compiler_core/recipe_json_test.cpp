#include "compiler_core/recipe/recipe_json.h"

#include <gmock/gmock.h>

#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

Recipe everySetting(const Path& folder) {
    const DataSource data{folder / "images",
                          {0.5, {1, 2}, {4}, {256}, {224, 200}, Interpolation::Bicubic},
                          32,
                          folder / "labels.csv",
                          folder / "masks",
                          folder / "classes.txt",
                          DataLayout::Nhwc,
                          7};
    return {.target = "ethos-u55-128",
            .precision = schemes::a8w8,
            .calibration = data,
            .dimOrder = DimOrder::ChannelsLast,
            .integerIo = true,
            .rules = {{.match = "node:conv2d", .delegate = false},
                      {.match = "head", .precision = schemes::fp32}},
            .shapes = {{"x", {1, 3}}},
            .metadata = {{"count", std::int64_t{3}},
                         {"gain", 3.0},
                         {"name", std::string("3")},
                         {"trained", true}},
            .runtime = "1.5.1",
            .options = {{"memory_mode", "Sram_Only"}},
            .ranges = RangeMethod::Percentile,
            .percentile = 99.5,
            .clips = {{"conv2d", {-0.5, 6}}}};
}

Result<Recipe> loadText(std::string_view text) {
    const TemporaryFolder folder;
    must(writeFileAtomically(folder / "r.json", text));
    return loadRecipe(folder / "r.json");
}

std::string errorWith(const std::string& members) {
    return errorOf(loadText(R"({"format": "lowerdeck-recipe", "version": 1, )" + members + "}"));
}

TEST(RecipeJson, ReadsAndWritesVersion1) {
    const Path fixtures = std::filesystem::canonical(sourceDir() / "tests/fixtures");
    EXPECT_EQ(must(loadRecipe(fixtures / "recipe_v1.json")), everySetting(fixtures));

    const TemporaryFolder folder;
    must(saveRecipe(everySetting(folder.path()), folder / "r.json"));
    EXPECT_EQ(must(readFile(folder / "r.json")).text(),
              must(readFile(fixtures / "recipe_v1.json")).text());
}

TEST(RecipeJson, MovesTogetherWithItsData) {
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder / "old/recipes");
    must(
        saveRecipe({.calibration = DataSource{folder / "old/data.npz"}}, folder / "old/recipes/r"));
    std::filesystem::rename(folder / "old", folder / "new");
    EXPECT_EQ(must(loadRecipe(folder / "new/recipes/r")).calibration->location,
              std::filesystem::canonical(folder.path()) / "new/data.npz");
}

TEST(RecipeJson, FindsDataFromALinkedFolder) {
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder / "deep/down");
    std::filesystem::create_directory_symlink(folder / "deep/down", folder / "link");
    must(saveRecipe({.calibration = DataSource{folder / "data.npz"}}, folder / "link/r"));
    EXPECT_EQ(must(loadRecipe(folder / "link/r")).calibration->location,
              std::filesystem::canonical(folder.path()) / "data.npz");
}

TEST(RecipeJson, KeepsRandomDataApartFromAFolderOfThatName) {
    const TemporaryFolder folder;
    for (const std::string& location :
         {std::string("random"), (std::filesystem::canonical(folder.path()) / "random").string()}) {
        must(saveRecipe({.calibration = DataSource{location}}, folder / "r"));
        EXPECT_EQ(must(loadRecipe(folder / "r")).calibration->location, location);
    }
}

TEST(RecipeJson, ReadsWhatEditorsSave) {
    EXPECT_EQ(must(loadText("\xEF\xBB\xBF{\r\n\"format\": \"lowerdeck-recipe\", // ours\r\n"
                            "\"version\": 1.0, \"precision\": \"INT8\", \"rules\": null}\r\n")),
              Recipe{.precision = schemes::a8w8});
}

TEST(RecipeJson, KeepsCommentsWhenItIsSavedOverItsFile) {
    const TemporaryFolder folder;
    const Path file = folder / "r.json";
    must(writeFileAtomically(file, R"(// For the bench board
{"format": "lowerdeck-recipe", "version": 1,
 /* Not "float" */
 "precision": "int8",
 "rules": [
   {"match": "a//b", "delegate": false},  // too slow
   // too noisy
   {"precision": "float", "match": "head"}
 ],
 "clips": {"gone": [0, 1]}  // outliers
}
// The end)"));
    Recipe recipe = must(loadRecipe(file));
    std::swap(recipe.rules[0], recipe.rules[1]);
    recipe.clips.clear();
    must(saveRecipe(recipe, file));
    EXPECT_EQ(must(loadRecipe(file)), recipe);
    const std::string text = must(readTextFile(file));
    EXPECT_THAT(text, testing::StartsWith("// For the bench board\n{\n"));
    EXPECT_THAT(text, HasSubstr("  /* Not \"float\" */\n  \"precision\": \"int8\""));
    EXPECT_THAT(text, testing::ContainsRegex("// too noisy\n *[{]\n *\"match\": \"head\""));
    EXPECT_THAT(text, testing::ContainsRegex("// too slow\n *[{]\n *\"match\": \"a//b\""));
    EXPECT_THAT(text, HasSubstr("  // outliers\n  // The end\n  \"clips\": {}"));
    must(saveRecipe(recipe, file));
    EXPECT_EQ(must(readTextFile(file)), text);
}

TEST(RecipeJson, NamesTheSlip) {
    EXPECT_THAT(errorWith(R"("dim-order": "contiguous")"), HasSubstr("did you mean \"dim_order\""));
    EXPECT_THAT(errorWith(R"("rules": [{"match": "a"}, {"mach": "b"}])"),
                HasSubstr("in rule 2: the key \"mach\" is unknown; did you mean \"match\""));
    EXPECT_THAT(errorWith(R"("precision": "int4")"),
                HasSubstr("16a16w, 8da4w, dynamic-int8 or int8-weights, not 'int4'"));
    EXPECT_THAT(errorWith(R"("integer_io": "yes")"), HasSubstr("true or false, not \"yes\""));
    EXPECT_THAT(errorWith(R"("shapes": {"x": [1, 2.5]})"), HasSubstr("whole numbers, not [1,2.5]"));
    EXPECT_THAT(errorWith(R"("calibration": {"limit": 3})"), HasSubstr("needs a \"location\""));
    EXPECT_THAT(errorWith(R"("target": "cpu", "target": "xnnpack")"), HasSubstr("appears twice"));
    EXPECT_THAT(errorWith("\n\n\"target\" \"cpu\""), HasSubstr("line 3 is not valid JSON"));
    EXPECT_THAT(errorWith("\"rules\": " + std::string(5000, '[') + std::string(5000, ']')),
                HasSubstr("nested more than 256"));
}

TEST(RecipeJson, RefusesOtherFiles) {
    EXPECT_THAT(errorOf(loadText(R"({"format": "lowerdeck-recipe", "version": 2, "new": 1})")),
                HasSubstr("format version 2, and this Lowerdeck reads up to version 1"));
    EXPECT_THAT(errorOf(loadText(R"({"format": "other", "version": 1, "new": 1})")),
                HasSubstr("its format is \"other\""));
    EXPECT_THAT(errorOf(loadText("{}")), HasSubstr("lacks \"format\""));
    EXPECT_THAT(errorOf(loadText("[]")), HasSubstr("an object was expected"));
    EXPECT_THAT(errorOf(loadText(" \n")), HasSubstr("r.json': it is empty"));
    EXPECT_THAT(errorOf(loadText(std::string("PK\0\0", 4))), HasSubstr("is not a text file"));
}

TEST(RecipeJson, OpensAsWindowsSavesIt) {
    const std::string text =
        "{\"format\": \"lowerdeck-recipe\", \"version\": 1,\r\n\"target\": \"caf\xe9\"}";
    std::string wide = "\xff\xfe";
    for (const char letter : text) wide += {letter, 0};
    EXPECT_EQ(must(loadText(text)).target, "caf\xc3\xa9");
    EXPECT_EQ(must(loadText(wide)).target, "caf\xc3\xa9");
}

TEST(RecipeJson, DoesNotSaveANameThatItWouldChange) {
    const TemporaryFolder folder;
    EXPECT_THAT(errorOf(saveRecipe({.rules = {{"\xFF"}}}, folder / "r")), HasSubstr("not UTF-8"));
    EXPECT_FALSE(std::filesystem::exists(folder / "r"));
}

}  // namespace
}  // namespace lowerdeck::test
