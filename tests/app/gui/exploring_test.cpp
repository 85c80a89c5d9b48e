#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QTest>
#include <QTreeView>

#include "compiler_core/base/child_process.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/charts/block_chart.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class Exploring : public WindowTest {
protected:
    const std::vector<views::DiagramNode>& nodes() { return graph().scene().diagram.nodes; }
    QString label(const char* name) { return named<QLabel>(name).text(); }
    std::ptrdiff_t faded() { return std::ranges::count(graph().highlights().faded, true); }
};

TEST_F(Exploring, ModulesOpenAndCloseByMouseAndByKeyboard) {
    chooseFromMenuBar({"View", "Group", "By Module"});
    chooseFromMenuBar({"View", "Group", "Collapse All"});
    const std::size_t collapsed = nodes().size();
    doubleClick(graph(), placeOf("conv2d_1"));
    EXPECT_GT(nodes().size(), collapsed);
    click(graph(), placeOf("conv2d_1"));
    const QList<QAbstractButton*> crumbs = named("crumbs").findChildren<QAbstractButton*>();
    EXPECT_EQ(crumbs.at(crumbs.size() - 3)->text(), "› block1");
    press(Qt::Key_Backspace);
    settle();
    EXPECT_EQ(nodes().size(), collapsed);

    document.select({.origins = {"conv2d_7"}});  // as a table would
    settle();
    EXPECT_TRUE(graph().scene().nodeWithKey("conv2d_7#0"));
    EXPECT_TRUE(graph().rect().contains(placeOf("conv2d_7")));
}

TEST_F(Exploring, SeveralNodesAreSelectedAndEditedAsOne) {
    click(graph(), placeOf("conv2d"));
    click(graph(), placeOf("conv2d_1"), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_EQ(label("inspectorTitle"), "6 ops selected");
    click(named("delegate"));
    settle();
    EXPECT_EQ(std::ranges::count(nodes(), views::DiagramNode::Kind::Cpu, &views::DiagramNode::kind),
              2);
    EXPECT_EQ(document.undoStack().undoText(), "Keep 6 ops on the CPU");

    drag(graph(), placeOf("conv2d_1") - QPoint(160, 5), placeOf("conv2d_1"), Qt::ShiftModifier);
    EXPECT_THAT(document.selection().origins, ElementsAre("conv2d_1", "batch_norm_1", "relu_1"));
    press(Qt::Key_Up, Qt::AltModifier);
    EXPECT_THAT(document.selection().origins,
                testing::AllOf(Contains("conv2d"), Not(Contains("conv2d_2"))));

    document.select({.origins = {"conv2d_5"}});  // a shortcut, beside two convolutions
    press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(faded(), 2);
}

TEST_F(Exploring, TheStagesShareTheSelectionAndSearchFadesTheRest) {
    const QPoint place = placeOf("conv2d_1");
    click(graph(), place);
    for (const Qt::Key stage : {Qt::Key_F6, Qt::Key_F8, Qt::Key_F7}) {
        const QString before = nodes()[1].title;
        press(stage);
        settle();
        EXPECT_NE(nodes()[1].title, before);
        EXPECT_LE((placeOf("conv2d_1") - place).manhattanLength(), 2);
    }
    type(named("search"), "op=add");
    EXPECT_EQ(faded(), nodes().size() - 3);
    const std::size_t all = nodes().size();
    chooseFromMenuBar({"View", "Search Hits", "Hide Hits"});
    EXPECT_EQ(nodes().size(), all - 3);
}

TEST_F(Exploring, RestingOnAToggleShowsWhatTheClickThenDoes) {
    click(graph(), placeOf("conv2d_1"));
    hover(named("delegate"), {8, 8});
    waitUntil([&] { return named("preview").isVisible(); });
    const QStringList promised = label("previewChanges").split('\n');
    EXPECT_EQ(promised[0], "1 → 2");
    EXPECT_THAT(graph().highlights().marks, Contains("→ CPU float"));
    EXPECT_FALSE(document.modified());

    click(named("delegate"));
    settle();
    EXPECT_FALSE(named("preview").isVisible());
    EXPECT_THAT(verdict("flash"), Says(promised[2].section("→ ", -1)));
    document.select({});
    EXPECT_THAT(inspected(), Says("Arena|" + promised[3].section("→ ", -1)));

    auto& tree = named<QTreeView>("layers");
    const QRect row = rowOf(tree, "block3");
    hover(*tree.viewport(), {row.left() + 9, row.center().y()});
    waitUntil([&] { return named("preview").isVisible(); });
    hover(*tree.viewport(), row.center());
    EXPECT_FALSE(named("preview").isVisible());
}

TEST_F(Exploring, RunsColourTheGraphTakeNotesAndStandSideBySide) {
    deploy();
    document.setRecipe({.rules = {{.match = "conv2d_1", .delegate = false}}}, "Hold");
    settle();
    deploy();
    for (const int run : {0, 1}) fixTimes(run);
    chooseFromMenuBar({"View", "Colour", "Time"});
    EXPECT_EQ(graph().scene().diagram.legend.title, "Time, measured");
    EXPECT_THAT(nodes()[2].figure, Says(" ms"));
    chooseFromMenuBar({"Model", "Measure Layer Errors"});
    chooseFromMenuBar({"View", "Colour", "Quantization error"});
    waitUntil([&] { return nodes()[2].figure.contains("dB"); });

    showTab("Profile");
    click(named("timeline"));
    QApplication::processEvents();
    auto& timeline = named<views::BlockChart>("timelineChart");
    const auto& blocks = timeline.picture().blocks;
    click(timeline, timeline.positionOf(
                        std::ranges::max_element(
                            blocks, {}, [](const auto& block) { return block.area.width(); }) -
                        blocks.begin()));
    EXPECT_FALSE(document.selection().empty());
    click(named("spread"));
    EXPECT_FALSE(named<views::BlockChart>("spreadChart").picture().blocks.empty());

    whenAsked([](QWidget& dialog) {
        type(*dialog.focusWidget(), "<b>slow");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    press(Qt::Key_F2);
    must(document.save(folder / "a.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "a.lowerdeck")).runs, document.project().runs);
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 1), Contains(Says("<b>slow")));

    chooseFromMenuBar({"Model", "Compare Two Runs"});
    EXPECT_THAT(label("differences"), Says("differs for 3 ops"));
    auto& left = named<views::GraphView>("leftGraph");
    auto& right = named<views::GraphView>("rightGraph");
    EXPECT_EQ(left.highlights().marks[3], "XNNPACK float");
    EXPECT_THAT(right.highlights().marks[3], Says("CPU float"));
    drag(left, {100, 150}, {100, 50});
    EXPECT_EQ(left.camera(), right.camera());
    click(named("closeComparison"));
    EXPECT_TRUE(graph().isVisible());
}

TEST_F(Exploring, MemoryIsHeldAgainstABoard) {
    choose("target", "cpu");
    showTab("Memory");
    choose("board", "corstone-300");
    EXPECT_EQ(document.recipe().target, "cpu");
    EXPECT_THAT(label("ramUse"), Says("KiB of 2.00 MiB"));
    EXPECT_THAT(label("flashUse"), Says("KiB of 32.0 MiB"));
    EXPECT_THAT(columnOf(named<QTreeView>("account"), 0), Contains("The runtime's structures"));
    EXPECT_THAT(columnOf(named<QTreeView>("parts"), 0), Contains("All"));
    auto& peak = named<QTreeView>("peak");
    click(*peak.viewport(), peak.visualRect(peak.model()->index(0, 0)).center());
    EXPECT_FALSE(document.selection().empty());
}

TEST_F(Exploring, WeightsAndTheGraphAreSaved) {
    click(graph(), placeOf("conv2d"));
    EXPECT_TRUE(named("weightHistogram").isVisible());
    whenAskedForFile(folder / "w.npy");
    named("saveWeights").findChildren<QAction*>().at(1)->trigger();
    settle();
    const Finished read = must(runCommand(
        {python(),
         {"-c", "import numpy, sys; print(numpy.load(sys.argv[1]).shape)", folder / "w.npy"}}));
    EXPECT_EQ(read.output, "(16, 1, 3, 3)\n");

    whenAskedForFile(folder / "r.html");
    chooseFromMenuBar({"File", "Export View", "Report as HTML…"});
    EXPECT_THAT(std::string(must(readFile(folder / "r.html")).text()),
                testing::HasSubstr("conv2d_8"));
}

TEST(ReportCommand, DeploysAndWritesWithNoDisplay) {
    const TemporaryFolder folder;
    const Project sample = must(sampleProject());
    const auto report = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"report", sample.model.location});
        return must(runCommand(
            {binaryDir() / "bin/lowerdeck-cli", words, folder.path(), {{"DISPLAY", ""}}}));
    };
    const Finished run = report({"--keep-on-cpu", "linear", "--data", sample.data->location,
                                 "--colour", "time", "-o", "r.html", "--json"});
    EXPECT_THAT(run.output, testing::HasSubstr(R"("output":"r.html")")) << run.errors;
    const QString html =
        QString::fromStdString(std::string(must(readFile(folder / "r.html")).text()));
    for (const char* part : {"Not on XNNPACK", "Top-1", "Time, measured", "Alive at the peak"})
        EXPECT_THAT(html, Says(part));
    EXPECT_EQ(report({"-o", "r.pdf"}).exitCode, 2);
    EXPECT_EQ(report({"-o", "r.svg", "--keep-on-cpu", "absent"}).exitCode, 1);
    EXPECT_FALSE(std::filesystem::exists(folder / "r.svg"));
}

}  // namespace
}  // namespace lowerdeck::test
