#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTreeView>
#include <nlohmann/json.hpp>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/json_file.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/charts/confusion_matrix.h"
#include "views/common/wording.h"
#include "views/deploy/results_panel.h"
#include "views/scoring/accuracy_panel.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Scores : public WindowTest {
protected:
    Scores() {
        DataSource data = *document.project().data;
        data.limit = 400;
        document.setTestData(data);
        showTab("Accuracy");
    }

    void openScored(const std::string& name) {
        static const TemporaryFolder made;
        static const Finished once = must(runCommand(
            {python(), {sourceDir() / "tests/app/gui/make_scored_models.py", made.path()}}));
        ASSERT_EQ(once.exitCode, 0) << once.errors;
        const DataSource data{made / (name + ".npz")};
        document.open({.model = {made / (name + ".pt2")},
                       .recipe = {.precision = schemes::a8w8, .calibration = data},
                       .data = data});
        settle();
        showTab("Accuracy");
    }

    void runFloat() {
        click(named("runFloat"));
        waitUntil([this] { return named<QPushButton>("runFloat").text() != "Cancel"; });
    }
    /// Waits for them.
    QListWidget& cardsWithPictures() {
        auto& cards = named<QListWidget>("gallery");
        if (cards.count() == 0) throw std::runtime_error("the gallery is empty");
        waitUntil([&] { return !cards.item(0)->data(Qt::UserRole).value<QImage>().isNull(); });
        return cards;
    }
    QStringList scores(int column) { return columnOf(named<QTreeView>("scores"), column); }
    QString status() { return named<QLabel>("accuracyStatus").text(); }
    const views::Review& review() { return named<views::AccuracyPanel>("accuracy").review(); }
};

TEST_F(Scores, RunsTheFloatModelAfterARoundedRunAndRemembersIt) {
    choose("precision", "int8");
    deploy();
    EXPECT_THAT(scores(0), Contains("Agreement"));
    EXPECT_THAT(scores(5), ElementsAre("within noise", "within noise", "", ""));
    waitUntil([&] { return verdict("accuracy").contains("from float, within noise"); });
    EXPECT_EQ(cardsWithPictures().count(), review().pairing->changed.size());

    choose("precision", "float");
    deploy();
    EXPECT_FALSE(named("runFloat").isVisible());
    EXPECT_THAT(named<QLabel>("galleryCaption").text(), Says("0 of 400 answers changed"));

    must(document.save(folder / "kept.lowerdeck"));
    openFile(folder / "kept.lowerdeck");
    showTab("Accuracy");
    choose("baseline", "Run 1");
    EXPECT_THAT(status(), Says("Run 1: measured"));
    EXPECT_THAT(cardsWithPictures().item(0)->text(), AllOf(Says("Run 2: "), Says("Run 1: ")));
    click(named("classesPage"));
    EXPECT_EQ(columnOf(named<QTreeView>("classScores"), 0).size(), 10);
}

TEST_F(Scores, ACellOfTheMatrixShowsItsSamples) {
    deploy();
    click(named("matrixPage"));
    const std::vector<Confusion> cells = confusionOf(*review().answers);
    const Confusion mistake = *std::ranges::max_element(cells, {}, [](const Confusion& cell) {
        return cell.label == cell.answer ? 0 : cell.count;
    });
    auto& matrix = named<views::ConfusionMatrix>("confusion");
    EXPECT_TRUE(matrix.rect().contains(matrix.placeOf(9, 9)));
    click(matrix, matrix.placeOf(mistake.label, mistake.answer).center());
    EXPECT_EQ(cardsWithPictures().count(), mistake.count);
}

TEST_F(Scores, DoesNotPairRunsOnOtherSamplesOrFromOlderProjects) {
    deploy();
    DataSource data = *document.project().data;
    data.preprocessing.scale = 0.5;
    document.setTestData(data);
    deploy();
    choose("baseline", "Run 1");
    EXPECT_THAT(status(), Says("Not compared with Run 1: the data"));

    const Path file = folder / "old.lowerdeck";
    must(document.save(file));
    Json json = must(readJsonFile(file));
    json["runs"][1]["result"]["accuracy"] = {
        {"samples", 400}, {"top1", 90}, {"provenance", "measured"}};
    must(writeJsonFile(file, json));
    openFile(file);
    showTab("Accuracy");
    EXPECT_THAT(scores(1), ElementsAre("90.00%"));
    EXPECT_THAT(status(), Says("kept no answers"));
}

TEST_F(Scores, ShowsNoPictureOfDataThatHasChanged) {
    openScored("autoencoder");
    const Path original = document.project().data->location;
    std::filesystem::copy_file(original, folder / "set.npz");
    document.setTestData(DataSource{folder / "set.npz"});
    choose("precision", "float");  // after which the float model waits to be asked
    deploy();
    std::filesystem::copy_file(original.parent_path() / "digits.npz", folder / "set.npz",
                               std::filesystem::copy_options::overwrite_existing);
    runFloat();
    EXPECT_THAT(status(), Says("sample 2, its label or its preprocessing has changed"));
    click(named("worstPage"));
    waitUntil([&] { return named<QLabel>("galleryCaption").text().contains("No pictures"); });

    deploy();
    EXPECT_THAT(toStrings(document.project().runs.at(1).result.warnings),
                Contains(HasSubstr("the labels are not used")));
    EXPECT_THAT(scores(0), Contains("SNR"));
    EXPECT_THAT(cardsWithPictures().item(0)->text(), Says("SNR"));
}

TEST_F(Scores, ScoresMasksAndAnomalies) {
    openScored("segmenter");
    deploy();
    EXPECT_GT(review().accuracy.meanIou, 70);
    EXPECT_THAT(scores(0), Contains("Class-agnostic IoU"));
    EXPECT_THAT(scores(4).at(2), Says(" to "));
    EXPECT_THAT(cardsWithPictures().item(0)->toolTip(), Says("of the pixels are right"));

    openScored("autoencoder");
    deploy();
    EXPECT_GT(review().accuracy.auc, 0.7);
    EXPECT_EQ(scores(5).at(0), "within noise");
    EXPECT_TRUE(named("rocPage").isVisible());
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 2), ElementsAre(scores(1).at(0)));
}

TEST_F(Scores, AProjectsScorerRunsOnlyAfterConsent) {
    must(writeFileAtomically(folder / "score.sh", "touch ran; echo 'false accepts: 3'"));
    whenAsked([&](QWidget& dialog) {
        QPushButton& ok = *dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        type(child(dialog, "scorerFolder"), folder.path().c_str());
        type(child(dialog, "scorer"), "score.sh");
        click(ok);
        EXPECT_THAT(child<views::Banner>(dialog, "formError").message(), Says("interpreter"));
        type(child(dialog, "scorer"), "sh score.sh");
        click(ok);
    });
    click(named("scoringOptions"));
    const Path file = folder / "scored.lowerdeck";
    must(document.save(file));
    EXPECT_EQ(must(loadProject(file)).scoring, document.project().scoring);
    document.open(must(sampleProject()));
    settle();

    whenAskedForFile(file);
    whenAskedClick("Cancel");
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
    EXPECT_EQ(document.project().scoring.scorer, "");

    whenAskedForFile(file);
    whenAskedClick("Run and Open");
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
    EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
    showTab("Accuracy");
    deploy();
    EXPECT_TRUE(std::filesystem::exists(folder / "ran"));
    EXPECT_THAT(scores(0), Contains("false accepts"));
}

TEST_F(Scores, DrawsADetectorsBoxesAndKeepsThemInTheProject) {
    document.open(must(sampleProject(SampleModel::Detector)));
    settle();
    choose("precision", "int8");
    showTab("Accuracy");
    deploy();
    must(document.save(folder / "kept.lowerdeck"));
    openFile(folder / "kept.lowerdeck");
    showTab("Accuracy");
    EXPECT_THAT(scores(0), ElementsAre("mAP", "mAP at 0.5", "Agreement", "Compression"));
    click(named("worstPage"));
    EXPECT_GT(cardsWithPictures().count(), 0);
    const views::GalleryCard worst = views::worstPage(review()).cards.at(0);
    ASSERT_EQ(worst.overlays.size(), 3);
    for (const auto& overlay : worst.overlays) {
        for (const views::DrawnBox& box : overlay.boxes)
            EXPECT_TRUE(QRectF(0, 0, 1, 1).contains(box.place.center()));
    }
    EXPECT_EQ(worst.overlays[0].boxes.size(), review().answers->rows[worst.row].objects.size());
    click(named("classesPage"));
    EXPECT_THAT(columnOf(named<QTreeView>("classScores"), 0),
                ElementsAre("circle", "square", "triangle", "cross"));
}

TEST_F(Scores, ShowsAKeywordsSpectrogram) {
    document.open(must(sampleProject(SampleModel::KeywordSpotter)));
    settle();
    showTab("Accuracy");
    deploy();
    EXPECT_THAT(scores(0), Contains("False accepts"));
    click(named("worstPage"));
    const auto picture = cardsWithPictures().item(0)->data(Qt::UserRole).value<QImage>();
    EXPECT_GT(picture.width(), picture.height());  // the features are tall
    EXPECT_FALSE(picture.allGray());
}

TEST_F(Scores, MendsMisreadDataInOneClick) {
    DataSource data = *document.project().data;
    data.preprocessing.scale = 1.0 / 255;
    document.setTestData(data);
    deploy();
    EXPECT_LT(review().accuracy.top1, 30);
    click(named("useAdvice"));
    deploy();
    EXPECT_GT(review().accuracy.top1, 88);
    EXPECT_FALSE(named("useAdvice").isVisible());
}

TEST(ResultsTable, NamesBoardsAndMarksAThrottledRun) {
    const RunRecord here{.result = {.device = "this computer", .latency = Latency{.medianMs = 1}}};
    RunRecord board = here;
    board.result.device = "pi";
    board.result.board = {
        .conditions =
            Conditions{.clockMhz = 600, .highestClockMhz = 900, .throttling = "the clock fell"},
        .counters = {{"NPU cycles", 70}},
        .dataBytesSent = 100};
    EXPECT_TRUE(views::tableOf({&here, 1}).isBlank(9));
    const report::Table table = views::tableOf(std::vector{here, board});
    EXPECT_EQ(views::localized(table.cell(1, 9)), "pi");
    EXPECT_EQ(table.cell(0, 4).mark, report::Mark::None);
    EXPECT_EQ(table.cell(1, 4).mark, report::Mark::Warning);
    EXPECT_THAT(views::localized(table.cell(1, 4).tip).join('\n'),
                AllOf(Says("600 of 900 MHz"), Says("Throttled: the clock fell"),
                      Says("NPU cycles: 70, measured"), Says("100 B of data")));
}

}  // namespace
}  // namespace lowerdeck::test
