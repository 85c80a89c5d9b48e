#include <QLabel>
#include <QPushButton>

#include "app/workbench/tuning/tune.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/charts/training_chart.h"

namespace lowerdeck::test {
namespace {

class TuningWindow : public WindowTest {
protected:
    TuningWindow() {
        document.setRecipe(
            {.precision = schemes::a8w8,
             .calibration = DataSource{document.recipe().calibration->location, {}, 40}},
            "Quantize");
        settle();
    }

    static QString outcomeIn(QWidget& dialog) { return child<QLabel>(dialog, "outcome").text(); }

    static void waitForIdle(QWidget& dialog) {
        waitUntil([&] { return child(dialog, "start").isEnabled(); });
    }

    Bytes program() { return Bytes::join(document.build()->program.pieces); }
};

TEST_F(TuningWindow, ARangeMethodIsAnEditThatKeepsTheStatistics) {
    const auto statistics = document.build()->statistics;
    const Bytes before = program();
    chooseFromMenuBar({"Quantization", "Range Method", "Moving Average"});
    EXPECT_EQ(document.recipe().ranges, RangeMethod::MovingAverage);
    EXPECT_EQ(document.build()->statistics, statistics);
    EXPECT_NE(program(), before);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(program(), before);
}

TEST_F(TuningWindow, ARuinedModelIsRepairedOrNotExported) {
    const Path ruined = binaryDir() / "tests/experiment_models/ruined";
    const DataSource samples{ruined / "inputs.npz"};
    document.open({.model = {ruined / "model.pt2"},
                   .recipe = {.precision = schemes::a8w8, .calibration = samples}});
    settle();
    EXPECT_THAT(verdict("accuracy"), testing::AllOf(Says("close to float"), Says("repaired")));

    chooseFromMenuBar({"Quantization", "Repair Automatically"});
    EXPECT_THAT(verdict("accuracy"), Says("ruined"));
    chooseFromMenuBar({"File", "Export Program…"});
    EXPECT_THAT(banner("failure"), Says("Quantization > Accept Loss"));
    chooseFromMenuBar({"Quantization", "Accept Loss"});
    whenAskedForFile(folder / "net.pte");
    chooseFromMenuBar({"File", "Export Program…"});
    settle();
    EXPECT_TRUE(isRegularFile(folder / "net.pte"));
}

TEST_F(TuningWindow, RefinedWeightsAreUndoableAndMoveWithTheProject) {
    const Recipe plain = document.recipe();
    whenAsked([](QWidget& dialog) {
        click(child(dialog, "start"));
        waitForIdle(dialog);
        EXPECT_THAT(outcomeIn(dialog), Says("On 8 held-back samples"));
        click(child(dialog, "close"));
    });
    chooseFromMenuBar({"Quantization", "Refine…"});
    ASSERT_TRUE(document.recipe().tuned);
    const Bytes refined = program();

    std::filesystem::create_directory(folder / "old");
    must(document.save(folder / "old/a.lowerdeck"));
    chooseFromMenuBar({"Quantization", "Discard Tuned Weights"});
    EXPECT_EQ(document.recipe(), plain);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(program(), refined);

    std::filesystem::rename(folder / "old", folder / "new");
    openFile(folder / "new/a.lowerdeck");
    EXPECT_THAT(document.recipe().tuned->file, testing::HasSubstr("/new/"));
    EXPECT_EQ(program(), refined);
}

TEST_F(TuningWindow, ACancelledRefinementChangesNothing) {
    whenAsked([](QWidget& dialog) {
        child<QPushButton>(dialog, "start").click();
        EXPECT_FALSE(child(dialog, "start").isEnabled());
        child<QPushButton>(dialog, "cancel").click();
        EXPECT_TRUE(child(dialog, "start").isEnabled());
        EXPECT_THAT(outcomeIn(dialog), Says("Cancelled"));
        click(child(dialog, "close"));
    });
    chooseFromMenuBar({"Quantization", "Refine…"});
    EXPECT_FALSE(document.recipe().tuned);
}

TEST_F(TuningWindow, TrainingDrawsItsCurveStopsAndResumes) {
    int stoppedAt = 0;
    whenAsked([&](QWidget& dialog) {
        const auto& chart = child<views::TrainingChart>(dialog, "trainingChart");
        type(child(dialog, "steps"), "100000");
        type(child(dialog, "batch"), "4");
        EXPECT_FALSE(child(dialog, "resume").isEnabled());
        click(child(dialog, "start"));
        waitUntil([&] { return chart.pointCount() >= 3; });
        click(child(dialog, "stop"));
        waitForIdle(dialog);
        stoppedAt = chart.pointCount();
        EXPECT_THAT(outcomeIn(dialog), Says(QString("Stopped after %1 of").arg(stoppedAt)));
        click(child(dialog, "close"));
    });
    chooseFromMenuBar({"Quantization", "Train…"});
    ASSERT_TRUE(trainingOf(*document.build())->unfinished());

    whenAsked([&](QWidget& dialog) {
        const auto& chart = child<views::TrainingChart>(dialog, "trainingChart");
        EXPECT_EQ(chart.pointCount(), stoppedAt);
        type(child(dialog, "steps"), QString::number(stoppedAt + 40));
        click(child(dialog, "resume"));
        waitForIdle(dialog);
        EXPECT_EQ(chart.pointCount(), stoppedAt + 40);
        EXPECT_THAT(outcomeIn(dialog), Says("Finished"));
        click(child(dialog, "close"));
    });
    chooseFromMenuBar({"Quantization", "Train…"});
    EXPECT_FALSE(trainingOf(*document.build())->unfinished());
    EXPECT_EQ(document.undoStack().undoText(), "Train");
}

}  // namespace
}  // namespace lowerdeck::test
