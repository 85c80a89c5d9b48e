#include <QAbstractButton>
#include <QLabel>
#include <QTest>
#include <QTreeView>

#include <QComboBox>
#include "app/gui/common/source_editor.h"
#include "app/gui/window/workspace.h"
#include "tests/app/gui/window_fixture.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;

class Strip : public WindowTest {
protected:
    void openCase(const std::string& name, Recipe recipe) {
        const Path files = binaryDir() / "tests/experiment_models" / name;
        recipe.precision = schemes::a8w8;
        recipe.calibration = DataSource{files / "inputs.npz"};
        document.open({.model = {files / "model.pt2"}, .recipe = recipe});
        settle();
    }

    void waitForCures() {
        waitUntil([&] { return !session.cureFinder.looking(); });
    }
    gui::Section section() { return window.workspace().reports().current(); }
};

TEST_F(Strip, EachPartOpensItsPage) {
    for (const auto& [part, page] : {std::pair("accuracyVerdict", gui::Section::Scores),
                                     {"ramVerdict", gui::Section::Memory},
                                     {"latencyVerdict", gui::Section::Summary},
                                     {"flashVerdict", gui::Section::Memory}}) {
        click(named(part));
        EXPECT_EQ(section(), page) << part;
    }
    EXPECT_THAT(verdict("latency"), Says("not timed"));
    deploy();
    EXPECT_THAT(verdict("latency"), AllOf(Says(" ms"), Says("measured")));
    EXPECT_THAT(verdict("accuracy"), Says("Top-1 92."));
    choose("dimOrder", "NHWC");
    EXPECT_THAT(verdict("accuracy"), Says("not scored"));
}

TEST_F(Strip, OffersARepairThatItHasTried) {
    openCase("ruined", {.repair = false});
    waitForCures();
    EXPECT_THAT(verdict("accuracy"), Says("ruined"));
    EXPECT_THAT(named("accuracyCure").toolTip(), Says("close to float"));
    click(named("accuracyCure"));
    settle();
    EXPECT_EQ(document.build()->verdict.value().status(), Verdict::Status::Right);
    EXPECT_FALSE(named("accuracyCure").isVisible());
}

TEST_F(Strip, ARepairKeepsTheInputsTypeAndGivesWayToTheUsersPrecision) {
    openCase("bilinear", {.target = "ethos-u55-128", .integerIo = true});
    ASSERT_THAT(document.build()->repairs.raised,
                testing::Contains(testing::Field(&RaisedNode::name, "conv2d")));
    const Graph& typed = document.build()->plan.graph;
    EXPECT_EQ(typed[typed.inputs.front()].type.dtype, DType::Int8);
    click(graph(), placeOf("conv2d"));
    EXPECT_EQ(named<QComboBox>("nodePrecision").currentText(), "int16");
    choose("nodePrecision", "int8");
    EXPECT_EQ(graph().scene().diagram.nodes.at(1).tag.right(4), "int8");
}

TEST_F(Strip, LeadsToOneRowForACauseWithItsRemedy) {
    openCase("bilinear", {.target = "ethos-u55-128"});
    waitForCures();
    EXPECT_THAT(verdict("latency"), Says("1 op not on Ethos-U"));
    click(named("latencyCure"));
    auto& problems = named<QTreeView>("problems");
    EXPECT_EQ(columnOf(problems, 2).filter("upsample").size(), 1);
    EXPECT_THAT(columnOf(problems, 4), testing::Contains(Says("repeating pixels")));
    click(named("applyCure"));
    waitUntil([&] { return !document.recipe().rewrites.empty(); });
    settle();
    EXPECT_EQ(partitions().size(), 1);
    EXPECT_TRUE(document.build()->repairs.tuned);
    EXPECT_THAT(verdict("accuracy"), Says("approximated"));
    EXPECT_THAT(columnOf(problems, 0), testing::Contains("Approximated"));
}

TEST_F(Strip, ADeviceSaysThatItCannotRunTheTarget) {
    choose("device", "qemu://corstone-300");
    choose("target", "imxrt700");
    EXPECT_THAT(named("deviceLight").toolTip(), Says("change the target"));
    EXPECT_EQ(named("deviceLight").accessibleDescription(), "Failed");
    deploy();
    EXPECT_THAT(banner("failure"), Says("change the target"));
    choose("target", "cortex-m55");
    EXPECT_EQ(banner("failure"), "");
    EXPECT_THAT(named("deviceLight").toolTip(), testing::Not(Says("change the target")));
}

TEST_F(Strip, SpeedSumsByBlockAndOperatorAndTheReportHasItsChart) {
    deploy();
    fixTimes(0);
    showTab("Speed");
    auto& totals = named<QTreeView>("totals");
    click(named("byOperator"));
    EXPECT_EQ(columnOf(totals, 0).front(), "conv2d");
    const auto convolutions =
        std::ranges::count(document.model()->origins, "conv2d", &Origin::kind);
    EXPECT_EQ(columnOf(totals, 1).front().toInt(), convolutions);
    EXPECT_EQ(columnOf(totals, 2).front().section(' ', 0, 0).toDouble(), convolutions);

    whenAskedForFile(folder / "report.html");
    chooseFromMenuBar({"File", "Export View", "Report as HTML…"});
    const QString html =
        QString::fromStdString(std::string(must(readFile(folder / "report.html")).text()));
    EXPECT_THAT(html, AllOf(Says("<h2>Verdict</h2>"), Says("✓ Accuracy"), Says("test.npz")));
    EXPECT_EQ(html.count("<svg"), 4);
}

TEST(SourceEditor, OpensNothingButAPythonFile) {
    const TemporaryFolder folder;
    must(writeFileAtomically(folder / "run.desktop", "[Desktop Entry]"));
    std::filesystem::create_symlink(folder / "run.desktop", folder / "net.py");
    for (const char* name : {"run.desktop", "net.py", "absent.py"})
        EXPECT_THAT(errorOf(gui::openInEditor((folder / name).c_str(), 1)),
                    testing::HasSubstr("not a Python file"));
}

}  // namespace

}  // namespace lowerdeck::test
