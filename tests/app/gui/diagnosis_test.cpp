#include <QApplication>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeView>

#include "compiler_core/diagnose/layers.h"
#include "tests/app/gui/window_fixture.h"
#include "views/charts/histogram_view.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class DiagnosisTabs : public WindowTest {
protected:
    DiagnosisTabs() {
        DataSource few = document.project().data.value();
        few.limit = 12;
        document.setTestData(few);
        choose("precision", "int8");
    }

    void awaitPage(const char* button) {
        waitUntil([&] { return named<QPushButton>(button).text() != "Stop"; });
        QApplication::processEvents();
    }
    QString status(const char* name) { return named<QLabel>(name).text(); }

    Interval rangeOf(const std::string& name) {
        const Graph& planned = document.build()->plan.graph;
        for (const Node& node : planned.nodes) {
            if (displayName(planned, node) == name) return representableRange(node.type).value();
        }
        throw std::runtime_error("no node " + name);
    }
    static void accept(QWidget& dialog) {
        click(*dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok));
    }
};

TEST_F(DiagnosisTabs, LayerErrorsShareTheSelectionAndGoOutOfDate) {
    chooseFromMenuBar({"Model", "Measure Layer Errors"});
    awaitPage("measureStart");
    EXPECT_THAT(status("measureStatus"), Says("this computer, measured"));
    auto& table = named<QTreeView>("layerErrors");
    EXPECT_EQ(table.header()->count() - table.header()->hiddenSectionCount(), 8);
    EXPECT_THAT(columnOf(table, 1), Contains("block1.first.0"));
    click(*table.viewport(), rowOf(table, "conv2d_1").center());
    EXPECT_THAT(document.selection().origins, Contains("conv2d_1"));

    choose("nodePrecision", "float");
    EXPECT_THAT(status("measureStatus"), Says("earlier build"));
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_THAT(status("measureStatus"), Not(Says("earlier build")));
}

TEST_F(DiagnosisTabs, TheRankingFillsInAndCanBeStopped) {
    DataSource many = document.project().data.value();
    many.limit = 1000;
    document.setTestData(many);
    showTab("Sensitivity");
    click(named("rankStart"));
    auto& table = named<QTreeView>("ranking");
    waitUntil([&] { return table.model()->rowCount() > 0; });
    EXPECT_EQ(named<QPushButton>("rankStart").text(), "Stop");
    click(named("rankStart"));
    EXPECT_THAT(status("rankStatus"), Says("Unfinished"));

    many.limit = 12;
    document.setTestData(many);
    choose("rounded", "Weights only");
    click(named("rankStart"));
    awaitPage("rankStart");
    EXPECT_EQ(columnOf(table, 6), QStringList(10, "12"));

    choose("precision", "float");
    click(named("rankStart"));
    awaitPage("rankStart");
    EXPECT_THAT(banner("rankError"), Says("nothing to rank"));
}

TEST_F(DiagnosisTabs, AMissLeadsToItsLayer) {
    showTab("Board Check");
    click(named("compareStart"));
    awaitPage("compareStart");
    auto& table = named<QTreeView>("checks");
    EXPECT_THAT(columnOf(table, 0), ElementsAre("Met"));

    choose("reference", "Float model");
    whenAsked([](QWidget& dialog) {
        type(child(dialog, "minSnr"), "loud");
        accept(dialog);
        EXPECT_TRUE(child(dialog, "formError").isVisible());
        type(child(dialog, "minSnr"), "60");
        type(child(dialog, "delegated"), "conv2d, linear");
        accept(dialog);
    });
    click(named("limits"));
    awaitPage("compareStart");
    EXPECT_THAT(columnOf(table, 0), ElementsAre("Missed", "Met", "Met"));
    EXPECT_THAT(columnOf(table, 2).front(), Says("sample"));
    click(*table.viewport(), rowOf(table, "Missed").center());
    EXPECT_THAT(document.selection().origins, Contains("conv2d"));
}

TEST_F(DiagnosisTabs, AnEarlierRunCanBeTheReference) {
    deploy();
    choose("precision", "float");
    showTab("Board Check");
    choose("reference", "Run 1");
    click(named("compareStart"));
    awaitPage("compareStart");
    EXPECT_THAT(status("compareStatus"), Says("Run 1: this computer"));
    EXPECT_THAT(columnOf(named<QTreeView>("checks"), 1), ElementsAre(Says("SNR of out0")));
}

TEST_F(DiagnosisTabs, DraggingARangeIsOneUndoableEdit) {
    click(graph(), placeOf("conv2d"));
    auto& histogram = named<views::HistogramView>("histogram");
    const Interval before = rangeOf("conv2d");
    const int steps = document.undoStack().count();
    drag(histogram, histogram.positionOf(before.high), histogram.positionOf(before.high / 8));
    settle();
    EXPECT_NEAR(rangeOf("conv2d").high, before.high / 8, before.high / 50);
    EXPECT_EQ(document.undoStack().count(), steps + 1);
    EXPECT_FALSE(document.build()->warnings.empty());

    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(rangeOf("conv2d"), before);
    EXPECT_FALSE(named("resetRange").isVisible());
}

TEST_F(DiagnosisTabs, TheKeyboardMovesARangeAndResetsIt) {
    click(graph(), placeOf("conv2d"));
    const Interval before = rangeOf("conv2d");
    click(named("histogram"), QPoint(100, 20));
    EXPECT_TRUE(document.recipe().clips.empty());
    float high = before.high;
    for (int presses = 0; presses < 2; ++presses) {
        press(Qt::Key_Left, Qt::ShiftModifier);
        settle();
        EXPECT_LT(rangeOf("conv2d").high, 0.95 * high);
        high = rangeOf("conv2d").high;
    }
    press(Qt::Key_Home);
    press(Qt::Key_Left);
    settle();
    EXPECT_LT(document.recipe().clips.at("conv2d").low, 0);

    press(Qt::Key_Delete);
    settle();
    EXPECT_EQ(rangeOf("conv2d"), before);
}

}  // namespace
}  // namespace lowerdeck::test
