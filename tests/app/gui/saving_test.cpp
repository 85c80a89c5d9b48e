#include <QAction>

#include "compiler_core/recipe/recipe_json.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using Saving = WindowTest;

TEST_F(Saving, AsksWhenAnotherProgramChangedTheSameSetting) {
    const Path file = folder / "p.lowerdeck";
    must(document.save(file));
    Project theirs = must(loadProject(file));
    theirs.recipe.target = "cpu";
    theirs.runs.push_back({.recipe = theirs.recipe, .note = "theirs"});
    must(saveProject(theirs, file));
    choose("dimOrder", "NHWC");

    whenAskedClick("Cancel");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(must(loadProject(file)).recipe.target, "cpu");
    EXPECT_TRUE(document.modified());

    whenAskedClick("Overwrite");
    press(Qt::Key_S, Qt::ControlModifier);
    const Project saved = must(loadProject(file));
    EXPECT_EQ(saved.recipe.dimOrder, DimOrder::ChannelsLast);
    EXPECT_EQ(saved.runs.at(0).note, "theirs");
    EXPECT_FALSE(document.modified());
}

TEST_F(Saving, AsksBeforeReplacingARecipeThatChangedOnDisk) {
    const Path file = folder / "r.json";
    const auto exportAgain = [&](const char* answer) {
        whenAskedToReplace(file);
        if (answer != nullptr) whenAskedClick(answer);
        chooseFromMenuBar({"File", "Export Recipe…"});
        return must(loadRecipe(file)).target;
    };
    must(saveRecipe({}, file));
    whenAskedForFile(file);
    chooseFromMenuBar({"File", "Import Recipe…"});
    must(saveRecipe({.target = "cpu"}, file));
    EXPECT_EQ(exportAgain("Cancel"), "cpu");
    EXPECT_EQ(exportAgain("Overwrite"), "xnnpack");
    EXPECT_EQ(exportAgain(nullptr), "xnnpack");
}

TEST_F(Saving, NoDialogReplacesAFileOfTheProject) {
    Project project = document.project();
    std::filesystem::copy_file(project.model.location, folder / "model.pt2");
    project.model.location = folder / "model.pt2";
    std::filesystem::create_directory(folder / "images");
    project.data = {.location = folder / "images",
                    .labels = folder / "kernels.txt",
                    .classes = folder / "delegation_info.txt"};
    project.scoring.scorer = "sh score.lowerdeck";
    project.scoring.scorerFolder = folder / "";
    const std::vector<Path> inputs{folder / "model.pt2", folder / "images/1.png",
                                   folder / "kernels.txt", folder / "delegation_info.txt",
                                   folder / "score.lowerdeck"};
    for (const Path& input : std::span(inputs).subspan(1)) must(writeFileAtomically(input, "mine"));
    document.open(project, {}, Consent::Given);
    settle();
    const auto contents = [&] {
        std::vector<std::string> texts;
        texts.reserve(inputs.size());
        for (const Path& input : inputs) texts.emplace_back(must(readFile(input)).text());
        return texts;
    };
    const std::vector<std::string> before = contents();
    const auto expectRefusal = [&](const QStringList& command) {
        session.dismissFailure();
        chooseFromMenuBar(command);
        EXPECT_THAT(banner("failure"), Says("would be overwritten"))
            << command.back().toStdString();
        EXPECT_TRUE(contents() == before) << command.back().toStdString();
    };
    for (const QStringList& command : {QStringList{"File", "Export Program…"},
                                       {"File", "Export Recipe…"},
                                       {"File", "Export for Model Explorer…"},
                                       {"File", "Export View", "Graph as PNG…"},
                                       {"File", "Export View", "Nodes as CSV…"}}) {
        for (const Path& input : std::span(inputs).first(3)) {
            whenAskedToReplace(input);
            expectRefusal(command);
        }
    }
    whenAskedToReplace(inputs.back());
    expectRefusal({"File", "Save Project As…"});
    for (const char* command : {"Export Intermediates…", "Export Firmware Sources…"}) {
        whenAskedForFile(folder / "");
        expectRefusal({"File", command});
    }
}

}  // namespace
}  // namespace lowerdeck::test
