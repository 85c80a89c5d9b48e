#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTreeView>

#include "tests/app/gui/window_fixture.h"
#include "views/charts/tradeoff_chart.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;

class RunLog : public WindowTest {
protected:
    void deployOn(std::size_t samples) {
        DataSource data = *document.project().data;
        data.limit = samples;
        document.setTestData(data);
        deploy();
    }

    void mark(const QString& number, Qt::KeyboardModifiers modifiers = {}) {
        click(*table.viewport(), rowOf(table, number).center(), Qt::LeftButton, modifiers);
        settle();
    }

    QTreeView& table = named<QTreeView>("runs");
};

TEST_F(RunLog, MarksOtherDataAndFiltersRenamesAndDeletes) {
    for (const std::size_t samples : {40, 8, 40}) deployOn(samples);
    EXPECT_THAT(columnOf(table, 3), ElementsAre("40 · A", "8 · B", "40 · A"));
    const auto& points = named<views::TradeoffChart>("tradeoff").points();
    EXPECT_TRUE(points[1].faded && !points[1].best && !points[0].faded);
    EXPECT_EQ(points[1].label, "2B");

    mark("2");
    whenAsked([](QWidget& dialog) {
        type(*dialog.findChild<QLineEdit*>(), "quick look");
        static_cast<QDialog&>(dialog).accept();
    });
    press(Qt::Key_F2);
    type(named("runFilter"), "QUICK");
    EXPECT_THAT(columnOf(table, 0), ElementsAre("2"));
    EXPECT_EQ(points.size(), 1);

    mark("2");
    press(Qt::Key_Delete);
    named<QLineEdit>("runFilter").clear();
    deploy();
    EXPECT_THAT(columnOf(table, 0), ElementsAre("1", "3", "4"));
    EXPECT_THAT(columnOf(table, 3), testing::Each("40"));
    must(document.save(folder / "p.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "p.lowerdeck")).runs, document.project().runs);
    document.undoStack().undo();
    EXPECT_THAT(columnOf(table, 0), ElementsAre("1", "2", "3", "4"));
    EXPECT_EQ(document.project().runs[1].note, "quick look");

    // The file still has the three others, and none may come back or count twice.
    document.deleteRuns({0, 2}, "Delete");
    must(document.save(folder / "p.lowerdeck"));
    EXPECT_THAT(columnOf(table, 0), ElementsAre("2", "4"));
}

TEST_F(RunLog, ComparesTheTwoThatAreMarked) {
    deployOn(200);
    deployOn(8);
    choose("precision", "int8");
    deployOn(200);
    for (const auto& [index, time] : {std::pair(0, 2.0), {2, 1.0}}) {
        RunRecord run = session.runs.all()[index];
        run.result.latency = Latency{.medianMs = time, .p10Ms = time * 0.9, .p90Ms = time * 1.1};
        document.setRun(index, run);
    }
    mark("1");
    mark("3", Qt::ControlModifier);
    chooseFromMenuBar({"Model", "Compare Two Runs"});
    auto& headline = named<QLabel>("comparisonHeadline");
    EXPECT_THAT(headline.text(),
                AllOf(Says("Run 3 is better"), Says("accuracy is the same within noise"),
                      Says("2.00 times as fast, measured")));
    EXPECT_THAT(columnOf(named<QTreeView>("comparedFigures"), 3), Contains("-50.0%"));
    EXPECT_THAT(columnOf(named<QTreeView>("comparedRecipes"), 1), ElementsAre("float", "int8"));
    choose("leftRun", "1");
    EXPECT_THAT(headline.text(),
                AllOf(Says("cannot be compared"), testing::Not(Says("is better"))));
}

}  // namespace

}  // namespace lowerdeck::test
