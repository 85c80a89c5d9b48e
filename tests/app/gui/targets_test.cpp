#include <QComboBox>
#include <QLabel>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>
#include <QTreeView>

#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/recipe/recipe_json.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/charts/bar_chart.h"
#include "views/charts/tradeoff_chart.h"
#include "views/common/wording.h"

// The window on the NPU targets, with the vendors' real tools.

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using views::text;

class Targets : public WindowTest {
protected:
    Targets() {
        DataSource few = document.project().data.value();
        few.limit = 20;
        document.setTestData(few);
    }

    void undo() {
        press(Qt::Key_Z, Qt::ControlModifier);
        settle();
    }
    QStringList run(int row) {
        QStringList cells;
        for (const int column : {2, 4, 5, 7, 8, 9})
            cells << columnOf(named<QTreeView>("runs"), column).value(row);
        return cells;
    }
};

TEST_F(Targets, AreListedUnderTheirFamilies) {
    const auto& box = named<QComboBox>("target");
    std::map<QString, QString> listed;
    QStringList headings;
    for (int row = 0; row < box.count(); ++row) {
        if (box.itemData(row).isNull()) {
            headings << box.itemText(row);
        } else {
            listed[box.itemData(row).toString()] = headings.value(headings.size() - 1);
        }
    }
    EXPECT_EQ(headings.removeDuplicates(), 0);
    EXPECT_EQ(listed.size(), targets().size());
    for (const Target& target : targets())
        EXPECT_EQ(listed[text(target.name)], text(target.family));

    pick("target", headings.front());
    EXPECT_FALSE(document.undoStack().canUndo());
}

TEST_F(Targets, OfferTheirOwnPrecisionsAndKeepTheRecipeValid) {
    EXPECT_THAT(itemsOf("precision"),
                ElementsAre("float", "int8", "dynamic-int8", "8da4w", "int8-weights"));
    EXPECT_FALSE(named("options").isEnabled());
    choose("target", "sm8650");
    EXPECT_THAT(itemsOf("precision"),
                ElementsAre("fp16", "int8", "int16", "16a4w", "16a4w-g32", "16a16w"));
    EXPECT_THAT(graph().scene().diagram.nodes,
                Contains(testing::Field(&views::DiagramNode::tag, "fp16")));
    click(graph(), placeOf("conv2d"), Qt::RightButton);
    chooseFromMenu("Quantize Module stem to 16a4w");
    settle();
    EXPECT_EQ(named<QComboBox>("nodePrecision").currentText(), "16a4w");
    const Recipe before = document.recipe();

    choose("target", "ethos-u55-128");
    EXPECT_THAT(itemsOf("precision"), ElementsAre("int8", "int16"));
    EXPECT_THAT(itemsOf("nodePrecision"), ElementsAre("float", "int8", "int16"));
    EXPECT_EQ(document.recipe().precision, schemes::a8w8);
    EXPECT_THAT(document.recipe().rules, ElementsAre(Rule{"module:stem", {}, schemes::a16w8}));
    EXPECT_EQ(banner("buildError") + banner("vendorError"), "");
    undo();
    EXPECT_EQ(document.recipe(), before);
}

TEST_F(Targets, HaveADialogOfOptions) {
    choose("target", "imxrt700");
    whenAsked([](QWidget& dialog) {
        click(child(dialog, "use_profiling"));
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    click(named("options"));
    EXPECT_THAT(document.recipe().options, ElementsAre(Pair("use_profiling", "true")));

    choose("target", "ethos-u55-128");
    EXPECT_THAT(document.recipe().options, IsEmpty());
    const std::size_t sram = costOf(*document.plan()).value().sramBytes;
    whenAsked([](QWidget& dialog) {
        type(child(dialog, "vela_flags"), " --optimise Size ");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    chooseFromMenuBar({"Model", "Target Options…"});
    EXPECT_THAT(document.recipe().options, ElementsAre(Pair("vela_flags", "--optimise Size")));
    EXPECT_LT(costOf(*document.plan()).value().sramBytes, sram);

    whenAsked([](QWidget& dialog) {
        EXPECT_EQ(child(dialog, "vela_flags").property("text"), "--optimise Size");
        click(child(dialog, "defaults"));
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    click(named("options"));
    EXPECT_THAT(document.recipe().options, IsEmpty());
    undo();
    EXPECT_EQ(document.recipe().options.size(), 1);
}

TEST_F(Targets, EstimatesAreChartedAndTiedToNodes) {
    choose("target", "ethos-u55-128");
    const CostEstimate cost = costOf(*document.plan()).value();
    EXPECT_THAT(verdict("latency"),
                AllOf(Says(views::millisecondsText(cost.milliseconds())), Says("estimated")));
    showTab("Estimates");
    EXPECT_THAT(inspected(), AllOf(Says("Estimated by Vela"), Says(views::countText(cost.cycles))));

    auto& bars = named<views::BarChart>("estimateBars");
    ASSERT_TRUE(bars.isVisible());
    const auto linear = std::ranges::find(cost.nodes, "linear", &NodeCost::op);
    ASSERT_NE(linear, cost.nodes.end());
    click(bars, bars.positionOf(linear - cost.nodes.begin()));
    EXPECT_THAT(document.selection().origins, Contains("linear"));
    EXPECT_THAT(inspected(), Says("Cycles|" + views::countText(linear->cycles)));

    click(named("flash"));
    EXPECT_THAT(named<QLabel>("estimateTotal").text(), Says(views::bytesText(cost.flashBytes)));
    auto& table = named<QTreeView>("estimates");
    click(*table.viewport(), rowOf(table, "conv2d_1").center());
    EXPECT_THAT(document.selection().origins, Contains("conv2d_1"));

    undo();
    EXPECT_FALSE(bars.isVisible());
    EXPECT_THAT(inspected(), Not(Says("Estimated")));
}

TEST_F(Targets, RunsSayWhetherTheyWereMeasuredSimulatedOrEstimated) {
    deploy();
    choose("target", "ethos-u55-128");
    EXPECT_THAT(itemsOf("device"), ElementsAre("Simulated", "This computer", Says("LibTorch"),
                                               Says("QEMU"), "Boards", "Add a Board…"));
    deploy();
    choose("target", "imxrt700");
    choose("device", "LibTorch simulation");
    deploy();
    ASSERT_EQ(banner("failure"), "");
    EXPECT_THAT(run(0), ElementsAre(Says("%"), Says("ms"), Says("–"), Says("KiB"), "measured",
                                    "this computer"));
    EXPECT_THAT(run(1), ElementsAre(Says("%"), Says("≈"), "", Says("KiB"), "simulated/estimated",
                                    Says("Ethos-U")));
    EXPECT_THAT(run(2),
                ElementsAre(Says("%"), Says("≈"), "", "–", "simulated/estimated", "LibTorch"));

    fixTimes(0);
    auto& chart = named<views::TradeoffChart>("tradeoff");
    ASSERT_EQ(chart.points().size(), 3);
    EXPECT_TRUE(chart.points()[0].measured);
    EXPECT_FALSE(chart.points()[1].measured);
    EXPECT_EQ(chart.points()[1].median, document.project().runs[1].result.estimate->milliseconds());
    EXPECT_EQ(chart.points()[2].median, document.project().runs[2].result.estimate->milliseconds());
    click(chart, chart.positionOf(1));
    EXPECT_EQ(document.recipe().target, "ethos-u55-128");
    click(chart, chart.positionOf(2));
    EXPECT_EQ(document.recipe().target, "imxrt700");

    must(document.save(folder / "runs.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "runs.lowerdeck")), document.project());
}

TEST_F(Targets, AllButTheProgramWorksWithoutNxpsSdk) {
    qunsetenv("LOWERDECK_NEUTRON_SDK");
    qunsetenv("LOWERDECK_NEUTRON_PYTHON");
    choose("target", "imxrt700");
    EXPECT_THAT(partitions(), ElementsAre(Says("Neutron #1")));
    EXPECT_THAT(summary(), Says("no program without"));
    deploy();
    EXPECT_THAT(document.project().runs.at(0).result.simulator, testing::HasSubstr("LiteRT"));

    std::filesystem::create_directory(folder / "kept");
    whenAskedForFile(folder / "kept");
    chooseFromMenuBar({"File", "Export Intermediates…"});
    EXPECT_THAT(must(readFile(folder / "kept/partition_1.tflite")).text().substr(4, 4), "TFL3");
    whenAskedForFile(folder / "graph.json");
    chooseFromMenuBar({"File", "Export for Model Explorer…"});
    EXPECT_THAT(must(readFile(folder / "graph.json")).text(), HasSubstr("conv2d_1"));
    for (const char* name : {"failure", "buildError", "vendorError", "missingTool", "warnings"})
        EXPECT_EQ(banner(name), "") << name;

    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_THAT(banner("failure"), AllOf(Says("no program"), Says("NXP")));
}

TEST_F(Targets, AnExportWaitsForTheVendorAndItsProgramShowsItsFacts) {
    pick("target", "ethos-u55-128");
    whenAskedForFile(folder / "net.pte");
    press(Qt::Key_E, Qt::ControlModifier);
    settle();
    const Bytes written = must(readFile(folder / "net.pte"));
    EXPECT_TRUE(written.text() == Bytes::join(document.build()->program.pieces).text());

    whenAskedForFile(folder / "net.pte");
    whenAskedClick("Don't Save");
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
    const StoredMethod& method = *must(document.program()->contents->method("forward"));
    const auto& facts = method.delegates.at(0).contents.value().facts;
    ASSERT_THAT(facts, Not(IsEmpty()));
    EXPECT_THAT(inspected(), Says(text(facts.front().first)));
    click(graph(), placeOf("EthosUBackend"));
    for (const auto& [title, value] : facts)
        EXPECT_THAT(inspected().remove('\n'), Says(text(value)));
    EXPECT_THAT(itemsOf("device"), Not(Contains(Says("LibTorch"))));
}

TEST_F(Targets, TheStatusBarCountsAsTheCommandLineDoes) {
    choose("target", "sm8650");
    click(graph(), placeOf("conv2d"));
    click(named("delegate"));
    settle();
    const auto& clusters = graph().scene().diagram.clusters;
    ASSERT_THAT(partitions(), ElementsAre("XNNPACK #1 · 3 ops", Says("QNN")));
    EXPECT_NE(clusters[0].hue, clusters[1].hue);

    must(saveRecipe(document.recipe(), folder / "recipe.json"));
    QProcess cli;
    cli.start((binaryDir() / "bin/lowerdeck-cli").c_str(),
              {"inspect", text(document.project().model.location), "--recipe",
               (folder / "recipe.json").c_str()});
    cli.waitForFinished(-1);
    const auto counts = QRegularExpression(R"((\d+ of \d+) ops on (\w+))")
                            .match(QString::fromUtf8(cli.readAllStandardOutput()));
    ASSERT_TRUE(counts.hasMatch());
    EXPECT_THAT(summary(), Says(counts.captured(1) + " ops on " + counts.captured(2)));
}

}  // namespace
}  // namespace lowerdeck::test
