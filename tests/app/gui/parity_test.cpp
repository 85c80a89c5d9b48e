// The library, the command line and the window are three ways to one builder.

#include <QClipboard>
#include <QGuiApplication>
#include <nlohmann/json.hpp>

#include "app/workbench/tuning/tune.h"
#include "compiler_core/api/lowerdeck/compiler.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/recipe/setting.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Parity : public WindowTest {
protected:
    /// Returns what the command printed, a JSON object a line.
    std::vector<Json> shell(const std::string& line) {
        const Finished run = must(runCommand(
            {"/bin/sh", {"-c", line + " --json"}, folder.path(), {{"PATH", binaryDir() / "bin"}}}));
        EXPECT_EQ(run.exitCode, 0) << line << '\n' << run.errors;
        std::vector<Json> reports;
        std::istringstream lines(run.output);
        for (std::string text; std::getline(lines, text);) reports.push_back(Json::parse(text));
        return reports;
    }

    /// Returns the warnings.
    std::vector<std::string> expectAlike(const Path& model, const Recipe& recipe) {
        const std::string text = jsonText(toJson(recipe, folder.path()));
        SCOPED_TRACE(text);
        for (const Setting<Recipe>& setting : recipeSettings()) {
            if (setting.write(recipe, {}) != setting.write({}, {})) used.insert(setting.key);
        }
        const CompiledProgram library = Compiler(model, binaryDir()).compile(text, folder.path());
        const Bytes bytes = Bytes::own(library.bytes);

        must(saveRecipe(recipe, folder / "r.json"));
        const Json report =
            shell("lowerdeck-cli compile '" + model.string() + "' --recipe r.json -o a.pte").at(0);
        EXPECT_TRUE(must(readFile(folder / "a.pte")) == bytes);
        EXPECT_EQ(report["warnings"].get<std::vector<std::string>>(), library.warnings);

        document.open({.model = {model}, .recipe = recipe});
        settle();
        EXPECT_EQ(document.build()->requested, recipe);
        EXPECT_TRUE(Bytes::join(document.build()->program.pieces) == bytes);
        EXPECT_EQ(toStrings(document.build()->warnings), library.warnings);
        return library.warnings;
    }

    /// Deploys, then runs the copied command line, and compares each device's results.
    void expectTheCopiedCommandToDeployAlike() {
        settle();
        const std::size_t earlier = document.project().runs.size();
        if (!document.project().data) whenAskedClick("No Data: Latency Only");
        deploy();
        press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        const std::string line = QGuiApplication::clipboard()->text().toStdString();
        SCOPED_TRACE(line);
        const auto runs = std::span(document.project().runs).subspan(earlier);
        const std::vector<Json> reports = shell(line);
        ASSERT_EQ(reports.size(),
                  document.project().splitData ? 1 : document.project().devices().size());
        ASSERT_EQ(reports.size(), runs.size());
        for (const Json& report : reports) {
            const auto run = std::ranges::find_if(runs, [&](const auto& each) {
                return report["device"] == each.result.device &&
                       report["latency"].is_null() == !each.result.latency;
            });
            ASSERT_NE(run, runs.end()) << report;
            EXPECT_EQ(report["program_bytes"], run->result.programBytes);
            if (!run->result.accuracy) continue;
            EXPECT_EQ(report["accuracy"]["samples"], run->result.accuracy->samples);
            EXPECT_EQ(report["accuracy"]["top1"], orNull(run->result.accuracy->top1));
            EXPECT_EQ(report["accuracy"]["snr_db"], orNull(run->result.accuracy->snrDb));
        }
    }

    const Path fashion = sampleFile("fashion.pt2");
    const DataSource samples{sampleFile("calibration.npz"), {}, 16};
    std::set<std::string> used;
};

TEST_F(Parity, EverySettingGivesTheSameBytesAndWarningsEverywhere) {
    if (!hasTool("vela")) GTEST_SKIP() << "needs `lowerdeck-cli install vela`";
    expectAlike(fashion, {.dimOrder = DimOrder::ChannelsLast,
                          .metadata = {{"classes", std::int64_t{10}}},
                          .runtime = "1.5.1"});
    expectAlike(binaryDir() / "tests/cases/dynamic/model.pt2",
                {.shapes = {{"inputs_0", {5, 3, 12, 6}}, {"inputs_1", {5}}}});
    expectAlike(fashion, {.method = "twin", .methods = {{"twin", {.model = fashion}}}});
    DataSource shifted = samples;
    shifted.preprocessing = {.scale = 0.5, .mean = {-1}, .std = {2}, .resize = {28}};
    shifted.seed = 3;
    EXPECT_THAT(
        expectAlike(fashion, {.precision = schemes::a8w8,
                              .calibration = shifted,
                              .integerIo = true,
                              .rules = {{"relu", false}, {"node:linear", {}, schemes::fp32}},
                              .ranges = RangeMethod::Percentile,
                              .percentile = 99.9,
                              .clips = {{"conv2d_3", {-1, 1}}}}),
        AllOf(Contains(HasSubstr("'node:relu'")), Contains(HasSubstr("resize"))));
    expectAlike(fashion, {.target = "ethos-u55-128",
                          .precision = schemes::a8w8,
                          .calibration = samples,
                          .options = {{"memory_mode", "Sram_Only"}}});
    expectAlike(fashion, {.target = "cortex-m55",
                          .precision = schemes::a8w8,
                          .calibration = samples,
                          .board = must(loadProfile("alif-e8-he")),
                          .maxRam = 24 << 10,
                          .maxFlash = 1 << 20});
    expectAlike(binaryDir() / "tests/experiment_models/patches/model.pt2",
                {.rewrites = {{"node:conv2d_1", RemedyKind::SplitStride}}, .autoRemedies = false});

    const Path ruined = binaryDir() / "tests/experiment_models/ruined";
    Recipe lossy{.precision = schemes::a8w8, .calibration = DataSource{ruined / "inputs.npz"}};
    lossy = recipeToSave(*must(Builder({ruined / "model.pt2"}).build(lossy)));
    EXPECT_THAT(expectAlike(ruined / "model.pt2", lossy), Contains(HasSubstr("was repaired")));
    lossy.repair = false;
    lossy.acceptLoss = true;
    EXPECT_THAT(expectAlike(ruined / "model.pt2", lossy), Contains(HasSubstr("ruins this model")));

    Builder builder({fashion});
    Recipe tuned = must(trainRecipe(builder, {.precision = schemes::a8w8, .calibration = samples},
                                    {{.data = samples, .steps = 2}}, {}))
                       .recipe;
    expectAlike(fashion, tuned);
    tuned.target = "cpu";
    EXPECT_THAT(expectAlike(fashion, tuned), Contains(HasSubstr("were tuned for")));
    tuned = {.tuned = TunedWeights{1, folder / "absent"}};  // which a float build does not read
    EXPECT_TRUE(Compiler(fashion).compile(jsonText(toJson(tuned, "."))).warnings.empty());

    for (const Setting<Recipe>& setting : recipeSettings())
        EXPECT_THAT(used, Contains(setting.key)) << "add a recipe that uses it";
}

TEST_F(Parity, TheCopiedCommandLineDoesWhatDeployDoes) {
    const Path odd = folder / "it's $HOME é.npz";
    std::filesystem::copy_file(samples.location, odd);
    Recipe recipe{.precision = schemes::a8w8,
                  .calibration = DataSource{odd, {.scale = 0.5, .mean = {-1}}, 20},
                  .dimOrder = DimOrder::ChannelsLast,
                  .rules = {{"module:block2", false}, {"node:linear", {}, schemes::fp32}},
                  .clips = {{"conv2d", {0, 1.1F}}}};
    document.setRecipe(recipe, "Edit");
    document.setTestData(DataSource{.location = sampleFile("test.npz"),
                                    .preprocessing = {.std = {1.5}},
                                    .limit = 40,
                                    .seed = 5});
    document.setScoring({.againstFloat = true});
    document.setDevices({"local", "libtorch"});
    expectTheCopiedCommandToDeployAlike();

    recipe.rules.push_back({"node:conv2d_4", true});  // which no flag says
    document.setRecipe(recipe, "Edit");
    document.setDevices({"local", "local://"}, true);
    expectTheCopiedCommandToDeployAlike();

    document.setDevices({});
    document.setTestData({});
    expectTheCopiedCommandToDeployAlike();

    document.open({.model = {fixtureFile("two_methods.pte")}});
    expectTheCopiedCommandToDeployAlike();
}

}  // namespace
}  // namespace lowerdeck::test
