#include <QApplication>
#include <QLabel>
#include <QPushButton>
#include <QTest>
#include <QTreeView>
#include <atomic>
#include <thread>

#include "app/workbench/document/analyses.h"
#include "device_connectors/registry/connectors.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/charts/tradeoff_chart.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;

enum class Trouble : std::uint8_t { None, Unplugged, WrongAnswers, Stalled };

class MoodyDevice final : public Device {
public:
    MoodyDevice(const std::atomic<Trouble>& trouble, std::atomic<bool>& waiting)
        : trouble_(trouble), waiting_(waiting) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        if (trouble_ == Trouble::Unplugged) return fail("the cable is out");
        return real_->probe(progress);
    }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        // While stalled, each run waits until the test clears `waiting`.
        for (waiting_ = trouble_ == Trouble::Stalled; waiting_ && trouble_ == Trouble::Stalled;) {
            LD_TRY(progress.report({}));
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        LD_TRY(probe(progress));
        Job own = job;
        own.takeOutputs = [&](std::size_t index, std::vector<Bytes> outputs) {
            if (trouble_ == Trouble::WrongAnswers)
                outputs[0] = Bytes::own(std::vector<std::byte>(outputs[0].size()));
            return job.takeOutputs(index, std::move(outputs));
        };
        return real_->run(own, progress);
    }

private:
    const std::atomic<Trouble>& trouble_;
    std::atomic<bool>& waiting_;
    std::unique_ptr<Device> real_ = must(openDevice(localDeviceName));
};

class Experiments : public WindowUser {
protected:
    Experiments() {
        qputenv("XDG_CACHE_HOME", folder.path().c_str());
        window.show();
        EXPECT_TRUE(QTest::qWaitForWindowExposed(&window));
        Project project = must(sampleProject());
        project.data->limit = 200;
        document.open(project);
        settle();
    }
    ~Experiments() override { qunsetenv("XDG_CACHE_HOME"); }

    gui::MainWindow& page() override { return window; }
    void await(const char* button) {
        waitUntil([&] { return named<QPushButton>(button).text() != "Stop"; });
        settle();
    }
    /// Lets a stalled device make one run at a time, so that the search cannot run ahead.
    void awaitCandidate() {
        waitUntil([&] {
            if (session.analyses.search.report()) return true;
            waiting = false;
            return false;
        });
    }
    QString status(const char* name) { return named<QLabel>(name).text(); }
    void undo() {
        press(Qt::Key_Z, Qt::ControlModifier);
        settle();
    }

    std::atomic<Trouble> trouble = Trouble::None;
    std::atomic<bool> waiting = false;
    Session session{
        [this](std::string_view) { return std::make_unique<MoodyDevice>(trouble, waiting); }};
    Document& document = session.document;
    gui::MainWindow window{session};
};

TEST_F(Experiments, ARemedyIsOneUndoableEdit) {
    const Path model = binaryDir() / "tests/experiment_models/max_pool_stride";
    document.open({.model = {model / "model.pt2"},
                   .recipe = {.target = "ethos-u55-128",
                              .precision = schemes::a8w8,
                              .calibration = DataSource{.location = model / "inputs.npz"}}});
    settle();
    EXPECT_EQ(partitions().size(), 1);
    chooseFromMenuBar({"Quantization", "Apply Exact Remedies"});
    settle();
    chooseFromMenuBar({"Model", "Experiments", "Find Remedies"});
    await("remediesStart");
    EXPECT_THAT(columnOf(named<QTreeView>("remediesTable"), 1), Contains("Exact"));
    auto& table = named<QTreeView>("remediesTable");
    QTest::keyClick(&table, Qt::Key_Home);
    EXPECT_FALSE(named("remediesApply").isEnabled());
    QTest::keyClick(&table, Qt::Key_Down);
    click(named("remediesApply"));
    settle();
    EXPECT_EQ(partitions().size(), 1);
    EXPECT_FALSE(named("remediesApply").isEnabled());
    EXPECT_THAT(status("remediesStatus"), Says("earlier build"));
    undo();
    EXPECT_EQ(partitions().size(), 2);
}

TEST_F(Experiments, ANewExportOutdatesRunsAndRewritesThatNoLongerSuit) {
    const Path models = binaryDir() / "tests/experiment_models";
    const auto exportAs = [&](const char* name) {
        must(writeFileAtomically(folder / "net.pt2",
                                 must(readFile(models / name / "model.pt2")).text()));
    };
    exportAs("patches");
    document.open(
        {.model = {folder / "net.pt2"}, .data = DataSource{.location = "random", .limit = 1}});
    settle();
    deploy();
    EXPECT_TRUE(session.runs.isOfPlan(document.project().runs.at(0)));
    document.setRecipe({.rewrites = {{"node:conv2d_1", RemedyKind::SplitStride}}}, {});
    settle();

    exportAs("tall_kernel");
    document.reload();
    settle();
    EXPECT_EQ(document.recipe(), Recipe());
    EXPECT_FALSE(session.runs.isOfPlan(document.project().runs.at(0)));
}

TEST_F(Experiments, CandidatesStayWhenTheDeviceIsLostAndTheSearchGoesOn) {
    showTab("Remedies");
    showTab("Search");
    type(named("maxLoss"), "5");
    trouble = Trouble::Stalled;
    click(named("searchStart"));
    auto& chart = named<views::TradeoffChart>("searchChart");
    awaitCandidate();
    trouble = Trouble::Unplugged;
    await("searchStart");
    EXPECT_THAT(banner("searchError"), Says("the cable is out"));
    const double firstTime = chart.points().at(0).median.value();

    trouble = Trouble::None;
    click(named("searchStart"));
    await("searchStart");
    EXPECT_THAT(status("searchStatus"), Says("wins"));
    EXPECT_EQ(chart.points().at(0).median, firstTime);

    const Recipe before = document.recipe();
    auto& table = named<QTreeView>("searchTable");
    click(*table.viewport(), rowOf(table, "1").center());
    click(named("searchApply"));
    EXPECT_EQ(document.recipe().precision, schemes::a8w8);
    undo();
    EXPECT_EQ(document.recipe(), before);
}

TEST_F(Experiments, AFreshSearchDiscardsWhatAStoppedOneLeft) {
    const auto& search = session.analyses.search;
    const auto stopEarly = [&] {
        session.analyses.startSearch(lowerdeck::Analyses::Resume::Yes);
        awaitCandidate();
        session.jobs.cancel();
    };
    trouble = Trouble::Stalled;
    stopEarly();
    stopEarly();
    trouble = Trouble::None;
    ASSERT_FALSE(search.finished());
    EXPECT_GT(search.report()->recalled, 0);

    chooseFromMenuBar({"Model", "Experiments", "Search Afresh"});
    EXPECT_TRUE(named("searchTable").isVisible());
    ASSERT_TRUE(search.finished());
    EXPECT_EQ(search.report()->recalled, 0);

    document.open(must(sampleProject()));
    settle();
    EXPECT_FALSE(search.report());
    EXPECT_THAT(columnOf(named<QTreeView>("searchTable"), 0), testing::IsEmpty());
}

TEST_F(Experiments, BisectSelectsTheCulpritAndSavesItsReproducer) {
    chooseFromMenuBar({"Model", "Experiments", "Bisect a Fault"});
    await("bisectStart");
    EXPECT_THAT(status("bisectStatus"), Says("agrees"));
    EXPECT_FALSE(named("bisectApply").isEnabled());

    trouble = Trouble::WrongAnswers;
    click(named("bisectStart"));
    await("bisectStart");
    EXPECT_THAT(status("bisectStatus"), Says("linear is at fault"));
    EXPECT_THAT(document.selection().origins, Contains("linear"));
    whenAskedForFile(folder / "fault");
    click(named("saveReproducer"));
    EXPECT_TRUE(std::filesystem::exists(folder / "fault/program.pte"));
    click(named("bisectApply"));
    EXPECT_THAT(document.recipe().rules, testing::ElementsAre(Rule{"node:linear", false}));
}

TEST_F(Experiments, TargetsFollowEachEdit) {
    chooseFromMenuBar({"Model", "Experiments", "Try Other Targets"});
    await("targetsStart");
    auto& table = named<QTreeView>("targetsTable");
    EXPECT_EQ(columnOf(table, 2), QStringList(5, "1"));
    EXPECT_THAT(columnOf(table, 6)[0], Says("measured"));
    EXPECT_THAT(columnOf(table, 6)[1], Says("estimated"));

    Recipe recipe = document.recipe();
    recipe.rules = {{"node:conv2d_3", false}};
    document.setRecipe(recipe, {});
    waitUntil([&] { return columnOf(table, 2)[1] == "2"; });
    click(*table.viewport(), rowOf(table, columnOf(table, 0)[1]).center());
    trouble = Trouble::Stalled;
    click(named("targetsApply"));
    EXPECT_EQ(document.recipe().target, "ethos-u55-128");
    session.jobs.cancel();  // the build, and then the experiment
    session.jobs.cancel();
    EXPECT_THAT(status("targetsStatus"), Says("Unfinished"));
}

}  // namespace
}  // namespace lowerdeck::test
