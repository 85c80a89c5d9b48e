#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QTreeView>
#include <QWheelEvent>

#include "tests/app/gui/window_fixture.h"
#include "views/charts/bar_chart.h"
#include "views/charts/tradeoff_chart.h"
#include "views/common/wording.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using Editing = WindowTest;

TEST_F(Editing, NothingIsClippedOnASmallScreen) {
    EXPECT_EQ(window.size(), QSize(1366, 768));
    for (const QWidget* control : named("toolbar").findChildren<QWidget*>()) {
        if (!control->isVisible()) continue;
        EXPECT_EQ(control->visibleRegion().boundingRect().size(), control->size())
            << control->metaObject()->className() << ' ' << control->objectName().toStdString();
    }
    EXPECT_TRUE(named("deploy").isVisible());
    EXPECT_THAT(summary(), Says("1 partition"));
}

TEST_F(Editing, TogglingANodeKeepsItSelectedAndInPlace) {
    const QPoint place = placeOf("conv2d_1");
    click(graph(), place);
    EXPECT_EQ(named<QLabel>("inspectorTitle").text(), "conv2d + batch_norm + relu");
    EXPECT_EQ(named<QTreeView>("layers").selectionModel()->selectedRows().size(), 3);

    const double scale = graph().camera().scale;
    click(named("delegate"));
    settle();
    EXPECT_EQ(graph().scene().diagram.clusters.size(), 2);
    EXPECT_EQ(placeOf("conv2d_1"), place);
    EXPECT_EQ(graph().camera().scale, scale);
    EXPECT_THAT(document.selection().origins, Contains("conv2d_1"));
    EXPECT_THAT(banner("reasons"), Says("recipe"));
    EXPECT_TRUE(window.isWindowModified());

    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(graph().scene().diagram.clusters.size(), 1);
    EXPECT_TRUE(named<QCheckBox>("delegate").isChecked());
    EXPECT_FALSE(window.isWindowModified());

    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    settle();
    click(named("delegate"));
    EXPECT_THAT(document.recipe().rules, ElementsAre());
}

TEST_F(Editing, TheTreeTogglesModulesAndTheMenuTogglesKinds) {
    auto& tree = named<QTreeView>("layers");
    const QRect block = rowOf(tree, "block2");
    click(*tree.viewport(), QPoint(block.left() + 9, block.center().y()));
    settle();
    EXPECT_THAT(document.recipe().rules, ElementsAre(Rule{"module:block2", false}));

    click(graph(), QPoint(4, 4));
    press(Qt::Key_Space);
    click(graph(), placeOf("conv2d"), Qt::RightButton);
    chooseFromMenu("Keep Every conv2d on the CPU");
    settle();
    EXPECT_EQ(document.recipe().rules.back(), (Rule{"kind:conv2d", false}));

    showTab("Problems");
    auto& problems = named<QTreeView>("problems");
    click(*problems.viewport(), rowOf(problems, "Not on XNNPACK").center());
    EXPECT_THAT(document.selection().origins, Contains("conv2d_8"));

    chooseFromMenuBar({"Edit", "Reset Node Settings"});
    EXPECT_THAT(document.recipe().rules, ElementsAre());
}

TEST_F(Editing, SearchFindsANodeAndTheGraphGoesToIt) {
    graph().setCamera({.scale = 2});
    ASSERT_FALSE(graph().rect().contains(placeOf("linear")));
    press(Qt::Key_F, Qt::ControlModifier);
    ASSERT_TRUE(named("search").hasFocus());
    type(named("search"), "LINEAR head");
    EXPECT_THAT(columnOf(named<QTreeView>("layers"), 0), ElementsAre("head"));
    press(Qt::Key_Return);
    EXPECT_THAT(document.selection().origins, ElementsAre("linear"));
    EXPECT_TRUE(graph().rect().contains(placeOf("linear")));

    type(named("search"), "(nothing");
    EXPECT_FALSE(named("layers").isVisible());
    EXPECT_THAT(document.selection().origins, ElementsAre("linear"));
}

TEST_F(Editing, TheToolbarEditsTheWholeRecipe) {
    EXPECT_FALSE(named("integerIo").isEnabled());
    choose("precision", "int8");
    choose("dimOrder", "NHWC");
    click(named("integerIo"));
    settle();
    EXPECT_EQ(graph().scene().diagram.nodes.front().value, "1×28×28×1 int8 NHWC");

    click(graph(), placeOf("conv2d"));
    EXPECT_TRUE(named("histogram").isVisible());
    choose("nodePrecision", "float");
    EXPECT_THAT(document.recipe().rules, Contains(Rule{"node:conv2d", {}, schemes::fp32}));

    while (document.undoStack().canUndo()) press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(named<QComboBox>("precision").currentText(), "float");
    EXPECT_EQ(graph().scene().diagram.nodes.front().value, "1×1×28×28 float32 NCHW");

    choose("target", "cpu");
    EXPECT_THAT(graph().scene().diagram.clusters, ElementsAre());
    EXPECT_FALSE(named("delegate").isEnabled());
}

TEST_F(Editing, IntegerIoGoesOnlyWithTheLastQuantizedNode) {
    document.setRecipe({.calibration = document.recipe().calibration,
                        .integerIo = true,
                        .rules = {{"node:conv2d", {}, schemes::a8w8}}},
                       {});
    chooseFromMenuBar({"Edit", "Reset Node Settings"});
    EXPECT_FALSE(document.recipe().integerIo);

    document.open({.model = {binaryDir() / "tests/cases/already_quantized/model.pt2"}});
    settle();
    click(named("integerIo"));
    settle();
    document.select({.origins = {"conv2d"}});
    click(named("delegate"));
    settle();
    EXPECT_THAT(document.recipe().rules, ElementsAre(Rule{"node:conv2d", false}));
    ASSERT_EQ(document.build()->recipe, document.recipe());
    EXPECT_THAT(graph().scene().diagram.nodes.front().value, Says("int8"));
}

TEST_F(Editing, TheViewPansZoomsFitsAndTurns) {
    const auto shown = [&] {
        return graph().camera().transform().mapRect(graph().scene().arrangement.bounds);
    };
    const QPoint start = placeOf("conv2d");
    drag(graph(), start, start + QPoint(40, -30));
    EXPECT_EQ(placeOf("conv2d"), start + QPoint(40, -30));
    EXPECT_TRUE(document.selection().empty());

    const QPoint node = placeOf("conv2d");
    const double before = graph().camera().scale;
    QWheelEvent wheel(node, graph().mapToGlobal(node), {}, {0, 120}, Qt::NoButton,
                      Qt::ControlModifier, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&graph(), &wheel);
    EXPECT_GT(graph().camera().scale, before);
    EXPECT_LE((placeOf("conv2d") - node).manhattanLength(), 2);

    press(Qt::Key_Space);
    EXPECT_TRUE(QRectF(graph().rect()).contains(shown()));
    press(Qt::Key_Backspace, Qt::ShiftModifier);
    EXPECT_EQ(graph().camera().scale, 1);
    press(Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_LT(graph().camera().scale, 1);
    press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_DOUBLE_EQ(graph().camera().scale, 1);

    QWidget& minimap = child(graph(), "minimap");
    click(minimap, QPoint(minimap.width() / 2, minimap.height() - 20));
    EXPECT_TRUE(graph().rect().contains(placeOf("linear")));

    click(graph(), placeOf("linear"));
    press(Qt::Key_Up);
    EXPECT_THAT(document.selection().origins, testing::Not(Contains("linear")));
    press(Qt::Key_Down);
    EXPECT_THAT(document.selection().origins, ElementsAre("linear"));
    press(Qt::Key_Escape);
    EXPECT_TRUE(document.selection().empty());

    press(Qt::Key_K, Qt::ControlModifier);
    settle();
    EXPECT_GT(shown().width(), shown().height());
}

TEST_F(Editing, DeployFillsTheChartsAndAClickGoesBack) {
    deploy();
    choose("precision", "int8");
    deploy();
    const std::vector<RunRecord>& runs = document.project().runs;
    ASSERT_EQ(runs.size(), 2);
    for (const RunRecord& run : runs) EXPECT_GT(run.result.accuracy.value().top1, 90);
    EXPECT_LT(runs[1].result.programBytes, runs[0].result.programBytes / 2);
    auto& table = named<QTreeView>("runs");
    EXPECT_THAT(columnOf(table, 8), Each("measured"));

    choose("acrossAxis", "Size");  // measured latencies could put the points anywhere
    auto& chart = named<views::TradeoffChart>("tradeoff");
    click(chart, chart.positionOf(0));
    settle();
    EXPECT_EQ(document.build()->recipe.precision, schemes::fp32);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(document.build()->recipe.precision, schemes::a8w8);
    EXPECT_EQ(session.runs.current(), 1);
    click(*table.viewport(), rowOf(table, "1").center());
    settle();
    EXPECT_EQ(named<QComboBox>("precision").currentText(), "float");

    showTab("Profile");
    const std::vector<OperatorTime>& profile = runs[0].result.profile;
    const auto linear = std::ranges::find(profile, "linear", &OperatorTime::op);
    ASSERT_NE(linear, profile.end());
    auto& bars = named<views::BarChart>("bars");
    click(bars, bars.positionOf(linear - profile.begin()));
    EXPECT_THAT(document.selection().origins, Contains("linear"));
    EXPECT_TRUE(graph().rect().contains(placeOf("linear")));
}

TEST_F(Editing, AClickOnOverlappingPointsOffersTheirRuns) {
    Recipe recipe = document.recipe();
    for (const auto& [node, milliseconds] :
         {std::pair("conv2d", 1.0), {"linear", 1.001}, {"relu", 2.0}}) {
        recipe.rules = {{.match = std::string("node:") + node, .delegate = false}};
        session.runs.add({.recipe = recipe,
                          .result = {.latency = Latency{.medianMs = milliseconds,
                                                        .p10Ms = milliseconds,
                                                        .p90Ms = milliseconds}}});
    }
    settle();
    auto& chart = named<views::TradeoffChart>("tradeoff");
    for (const int run : {0, 1}) {
        click(chart, chart.positionOf(0));
        const QWidget* menu = QApplication::activePopupWidget();
        ASSERT_NE(menu, nullptr);
        ASSERT_EQ(menu->actions().size(), 2);
        chooseFromMenu(menu->actions().at(run)->text());
        settle();
        EXPECT_EQ(document.recipe(), session.runs.all()[run].recipe);
    }
    click(chart, chart.positionOf(2));
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
    EXPECT_EQ(document.recipe(), recipe);
}

TEST_F(Editing, AFailureIsShownAndCanBeLeftBehind) {
    Recipe recipe = document.recipe();
    recipe.calibration->location = folder / "<b>gone.npz";
    document.setRecipe(recipe, {});
    choose("precision", "int8");
    EXPECT_THAT(banner("buildError"), Says("<b>gone.npz"));
    EXPECT_EQ(named<QComboBox>("precision").currentText(), "int8");
    EXPECT_FALSE(named("deploy").isEnabled());
    click(named("undoEdit"));
    settle();
    EXPECT_EQ(banner("buildError"), "");

    const std::optional<DataSource> data = document.project().data;
    document.setTestData(recipe.calibration);
    deploy();
    EXPECT_THAT(banner("failure"), Says("gone.npz"));
    document.setTestData(data);
    deploy();
    EXPECT_EQ(banner("failure"), "");
    EXPECT_EQ(document.project().runs.size(), 1);
}

TEST_F(Editing, ALongDeployShowsProgressAndKeepsItsScoresOnCancel) {
    document.setTestData(DataSource{.location = "random", .limit = 10'000'000});
    click(named("deploy"));
    waitUntil([&] { return named("cancel").isVisible() && session.jobs.activity().value().left; });
    EXPECT_THAT(views::activityText(*session.jobs.activity()), Says("min left"));
    const QRect card(named("deploySteps").mapTo(&window, QPoint()), named("deploySteps").size());
    for (const char* control : {"grouping", "colouring", "zoomBar"})
        EXPECT_FALSE(
            card.intersects({named(control).mapTo(&window, QPoint()), named(control).size()}))
            << control;
    EXPECT_FALSE(named("deploy").isEnabled());
    click(named("cancel"));
    settle();
    EXPECT_FALSE(named("cancel").isVisible());
    EXPECT_TRUE(named("deploy").isEnabled());
    const RunRecord& run = document.project().runs.at(0);
    EXPECT_TRUE(run.cancelled);
    EXPECT_THAT(run.result.accuracy.value().samples,
                testing::AllOf(testing::Gt(0), testing::Lt(10'000'000)));
    EXPECT_THAT(run.result.warnings, Contains(testing::Property(
                                         &Message::message, testing::HasSubstr("only the first"))));
}

}  // namespace
}  // namespace lowerdeck::test
