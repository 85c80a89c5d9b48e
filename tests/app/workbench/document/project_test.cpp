#include "app/workbench/document/project/project.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <random>

#include "app/workbench/recipes/rule_edits.h"
#include "compiler_core/metrics/pairing.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck {
namespace {

using test::errorOf;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Project projectIn(const Path& folder) {
    Project project{
        .model = {.location = folder / "models/net é.py",
                  .weights = folder / "w.pt",
                  .python = folder / "python",
                  .operatorLibraries = {folder / "ops.so"}},
        .data = DataSource{.location = folder / "test", .preprocessing = {.scale = 1 / 255.0}},
        .device = "bench"};
    project.recipe.precision = schemes::a8w8;
    project.recipe.calibration = DataSource{.location = folder / "few.npz"};
    project.recipe.rules = {{.match = "kind:conv2d", .delegate = false}};
    RunResult result{.device = "this computer",
                     .accuracy = Accuracy{.samples = 10, .top1 = 90},
                     .latency = Latency{.medianMs = 1.5, .p10Ms = 1.25, .p90Ms = 2, .runs = 50},
                     .profile = {{"conv2d", "conv2d", "cpu", {"conv2d", "relu"}, 3, 0.5}},
                     .programBytes = 1234};
    project.runs = {{.recipe = project.recipe, .data = project.data, .result = result},
                    {.method = "encode"}};
    return project;
}

TEST(ProjectFile, KeepsEverythingAndMovesWithItsFolder) {
    const test::TemporaryFolder root;
    std::filesystem::create_directory(root / "old");
    must(saveProject(projectIn(root / "old"), root / "old/a.lowerdeck"));
    EXPECT_THAT(std::string(must(readFile(root / "old/a.lowerdeck")).text()),
                Not(HasSubstr(root.path())));

    std::filesystem::rename(root / "old", root / "new");
    EXPECT_EQ(must(loadProject(root / "new/a.lowerdeck")), projectIn(root / "new"));
}

TEST(ProjectFile, OneOfVersion1OpensWhole) {
    const Path fixtures = test::sourceDir() / "tests/fixtures";
    const Project project = must(loadProject(fixtures / "project_v1.lowerdeck"));
    EXPECT_EQ(project.model.location, fixtures / "fashion.pt2");
    EXPECT_THAT(project.recipe.rules, ElementsAre(Rule{"head", {}, schemes::fp32}));
    EXPECT_THAT(project.recipe.rewrites,
                ElementsAre(RemedyRule{"conv2d", RemedyKind::SplitPadding}));
    EXPECT_THAT(project.devices(), ElementsAre("bench", "local"));
    ASSERT_EQ(project.runs.size(), 2);
    EXPECT_EQ(project.runs[0].note, "the first try");
    EXPECT_EQ(project.runs[0].result.latency->runs, 3);
    EXPECT_EQ(must(pairWithFloat(*project.runs[0].result.accuracy)).answers.samples.size(), 4);
    EXPECT_EQ(project.runs[1].result.estimate->source, "Vela 5.2.0");
}

/// The file size limit stops the write at any byte: with an error as a full disk does, or by a
/// signal.
TEST(ProjectFile, AFullDiskOrAKillInMidSaveLeavesTheLastSave) {
    const test::TemporaryFolder folder;
    const Path file = folder / "a.lowerdeck";
    const Project saved = projectIn(folder.path());
    must(saveProject(saved, file));
    Project changed = saved;
    changed.device = "another";
    for (const rlim_t room : {0, 1, 700}) {
        for (const bool killed : {false, true}) {
            const pid_t child = ::fork();
            if (child == 0) {
                const rlimit limit{room, room};
                ::setrlimit(RLIMIT_FSIZE, &limit);
                std::signal(SIGXFSZ, killed ? +[](int) { std::raise(SIGKILL); } : SIG_IGN);
                std::_Exit(saveProject(changed, file) ? 0 : 1);
            }
            int status = 0;
            ::waitpid(child, &status, 0);
            EXPECT_EQ(killed ? WTERMSIG(status) : WEXITSTATUS(status), killed ? SIGKILL : 1);
            EXPECT_EQ(must(loadProject(file)), saved);
        }
    }
}

TEST(ProjectFile, KeepsNamesThatAreNotPaths) {
    const test::TemporaryFolder folder;
    const Project project{.model = {.location = "timm:resnet18", .python = "python3"},
                          .data = DataSource{.location = "random"}};
    must(saveProject(project, folder / "a.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "a.lowerdeck")), project);
}

TEST(ProjectFile, NamesWhatIsWrongWithIt) {
    const test::TemporaryFolder folder;
    const auto errorIn = [&](const std::string& contents) {
        must(writeFileAtomically(folder / "a.lowerdeck", contents));
        return errorOf(loadProject(folder / "a.lowerdeck"));
    };
    const std::string start = R"({"format": "lowerdeck-project", "version": 1)";
    const std::string model = R"(, "model": {"location": "a.pt2"})";
    EXPECT_EQ(errorIn(start + model + "}"), "no error");
    EXPECT_THAT(errorIn(start + model), HasSubstr("a.lowerdeck"));
    EXPECT_THAT(errorIn(start + "}"), HasSubstr("'model' is missing"));
    EXPECT_THAT(errorIn(start + model + R"(, "devise": "x"})"), HasSubstr("did you mean"));
    EXPECT_THAT(errorIn(start + model + R"(, "runs": 3})"), HasSubstr("in 'runs'"));
    EXPECT_THAT(errorIn(start + R"(, "model": {"location": "a", "op_libraries": [1]}})"),
                HasSubstr("'op_libraries' must be a list of paths"));
    EXPECT_THAT(errorIn(R"({"format": "lowerdeck-project", "version": 2})"), HasSubstr("version"));
    EXPECT_THAT(errorOf(loadProject(folder / "absent.lowerdeck")), HasSubstr("absent.lowerdeck"));
}

Origins smallModel() {
    const auto node = [](const char* name, const char* kind, const char* module) {
        return std::make_shared<const Origin>(Origin{.name = name, .kind = kind, .module = module});
    };
    return {node("conv", "conv2d", "a.x"), node("relu", "relu", "a"), node("conv_1", "conv2d", "b"),
            node("relu_1", "relu", "b")};
}

Recipe after(std::initializer_list<Rule> toggles) {
    Recipe recipe;
    for (const Rule& rule : toggles) recipe = withRules(recipe, {&rule, 1}, smallModel());
    return recipe;
}

TEST(RuleEdits, KeepOnlyRulesThatDecideSomething) {
    const Rule convOff{"node:conv", false};
    const Rule convOn{"node:conv", true};
    const Rule moduleOff{"module:a", false};
    const Rule convInt8{"node:conv", {}, schemes::a8w8};
    EXPECT_THAT(after({convOff, convOn}).rules, ElementsAre());
    EXPECT_THAT(after({convOff, moduleOff}).rules, ElementsAre(moduleOff));
    EXPECT_THAT(after({moduleOff, convOff}).rules, ElementsAre(moduleOff));
    EXPECT_THAT(after({moduleOff, convOn}).rules, ElementsAre(moduleOff, convOn));
    EXPECT_THAT(after({moduleOff, convOn, {"node:relu", true}}).rules, ElementsAre());
    EXPECT_THAT(after({convInt8, convOff, convOn}).rules, ElementsAre(convInt8));
}

TEST(RuleEdits, MeanWhatAllTheTogglesTogetherMean) {
    const Origins origins = smallModel();
    const std::array subjects{"node:conv", "node:relu", "node:conv_1", "kind:conv2d",
                              "kind:relu", "module:a",  "module:a.x",  "module:b"};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    Recipe everyToggle;
    Recipe tidy;
    for (int step = 0; step < 300; ++step) {
        Rule rule{subjects[random() % subjects.size()]};
        if (random() % 2 == 0) {
            rule.delegate = random() % 2 == 0;
        } else {
            rule.precision = random() % 2 == 0 ? schemes::fp32 : schemes::a8w8;
        }
        everyToggle.rules.push_back(rule);
        tidy = withRules(tidy, {&rule, 1}, origins);
        ASSERT_LE(tidy.rules.size(), 2 * origins.size());
        for (const OriginPtr& origin : origins) {
            ASSERT_EQ(settingsFor(tidy, *origin), settingsFor(everyToggle, *origin));
        }
    }
}

}  // namespace
}  // namespace lowerdeck
