#include "app/gui/window/shell.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QTreeView>

#include "app/gui/common/preferences.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/places.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class Desktop : public WindowUser {
protected:
    Desktop() {
        fs::remove_all(must(configFolder()));
        restart();
    }
    ~Desktop() override {
        shell.reset();
        EXPECT_TRUE(gui::apply({}));
    }

    gui::MainWindow& page() override { return shell->page(); }

    void restart() {
        shell.emplace(gui::Appearance(), gui::smallScreen);
        shell->show();
        EXPECT_TRUE(QTest::qWaitForWindowExposed(&*shell));
    }
    void openSample() {
        click(named("openSample"));
        settle();
    }
    QStringList tabs() {
        const auto& strip = named<QTabBar>("documents");
        QStringList titles;
        for (int index = 0; index < strip.count(); ++index) titles << strip.tabText(index);
        return titles;
    }
    void command(const QString& words) {
        whenAsked([words](QWidget& dialog) {
            type(child(dialog, "command"), words);
            QTest::keyClick(&child(dialog, "command"), Qt::Key_Return);
        });
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        settle();
        settle();
    }
    void exportModel(const std::string& layers) {
        const std::string script =
            "import sys, torch; from torch.nn import *; "
            "torch.export.save(torch.export.export(Sequential(" +
            layers + "), (torch.zeros(1, 4),)), sys.argv[1])";
        ASSERT_EQ(must(runCommand({python(), {"-c", script, folder / "net.pt2"}})).exitCode, 0);
    }

    std::optional<gui::Shell> shell;
};

TEST_F(Desktop, EachModelHasATabAndComesBackAsARecentFile) {
    EXPECT_THAT(tabs(), ElementsAre("Welcome"));
    EXPECT_FALSE(named("toolbar").isVisible());
    openSample();
    fs::copy_file(shell->document().project().model.location, folder / "a&b.pt2");
    openFile(folder / "a&b.pt2");
    choose("dimOrder", "NHWC");
    EXPECT_THAT(tabs(), ElementsAre("fashion.pt2", "a&&b.pt2 •"));
    press(Qt::Key_PageUp, Qt::ControlModifier);
    settle();
    EXPECT_EQ(shell->document().recipe().dimOrder, DimOrder::Contiguous);

    press(Qt::Key_W, Qt::ControlModifier);
    settle();
    whenAskedClick("Don't Save");
    press(Qt::Key_W, Qt::ControlModifier);
    settle();
    EXPECT_THAT(tabs(), ElementsAre("Welcome"));
    EXPECT_THAT(named<QAbstractButton>("recentFile").text(), Says("b.pt2"));
    press(Qt::Key_1, Qt::ControlModifier);
    settle();
    EXPECT_THAT(tabs(), ElementsAre("a&&b.pt2"));
    EXPECT_TRUE(named("layers").isVisible());
}

TEST_F(Desktop, PanelsAreRememberedAndCanBeReset) {
    openSample();
    page().addDockWidget(Qt::RightDockWidgetArea, &named<QDockWidget>("layersDock"));
    chooseFromMenuBar({"View", "Panels", "Reports"});
    command("sideways");
    shell->close();
    restart();
    openSample();
    EXPECT_FALSE(named("reports").isVisible());
    EXPECT_EQ(page().dockWidgetArea(&named<QDockWidget>("layersDock")), Qt::RightDockWidgetArea);
    EXPECT_TRUE(graph().scene().arrangement.sideways);
    command("reset layout");
    EXPECT_TRUE(named("reports").isVisible());
    EXPECT_EQ(page().dockWidgetArea(&named<QDockWidget>("layersDock")), Qt::LeftDockWidgetArea);
}

TEST_F(Desktop, LanguageAndThemeChangeWhileRunningAndNothingIsClipped) {
    openSample();
    shell->document().setRecipe({.target = "ethos-u55-128"}, "Retarget");  // which runs no float
    settle();
    click(graph(), placeOf("conv2d"));
    const QString english = banner("reasons");
    ASSERT_THAT(english, Says("Not on Ethos-U"));
    graph().setCamera({.scale = 1.5});
    const views::Camera camera = graph().camera();
    command("theme dark");
    EXPECT_LT(shell->grab().toImage().pixelColor(700, 300).lightness(), 100);

    for (const auto& [language, menu] :
         {std::pair("Deutsch", "&Datei"), std::pair("机器", "文件(&F)")}) {
        for (QAction* action : page().findChildren<QAction*>()) {
            if (action->text().contains(language)) action->trigger();
        }
        settle();
        EXPECT_EQ(page().menuBar()->actions().at(0)->text(), menu);
        EXPECT_NE(named("precision").accessibleName(), "Precision");
        EXPECT_THAT(page().menuBar()->actions().at(4)->text(), testing::Not(Says("Quantization")));
        EXPECT_THAT(banner("reasons"), testing::Not(Says(english.right(12))));
        EXPECT_THAT(banner("reasons"), Says("Ethos-U"));
        EXPECT_EQ(graph().camera(), camera);
        EXPECT_EQ(shell->size(), QSize(1366, 768));
        for (const QWidget* control : named("toolbar").findChildren<QWidget*>()) {
            if (!control->isVisible()) continue;
            EXPECT_EQ(control->visibleRegion().boundingRect().size(), control->size()) << language;
        }
        EXPECT_TRUE(named("deploy").isVisible());
    }
    EXPECT_EQ(gui::preferredAppearance().language, "zh_CN");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(shell->document().recipe().target, "xnnpack");
}

TEST_F(Desktop, ExperimentsOutliveAChangeOfThemeOrLanguage) {
    openSample();
    showTab("Remedies");
    showTab("Search");
    type(named("maxLoss"), "3");
    showTab("Bisect");
    click(named("bisectStart"));
    shell->setAppearance({views::Shade::Dark});  // while it runs
    settle();
    EXPECT_THAT(columnOf(named<QTreeView>("bisectTable"), 1), ElementsAre("Agrees", "Agrees"));

    shell->setAppearance({views::Shade::Dark, "de"});
    settle();
    EXPECT_TRUE(named("bisectTable").isVisible());
    EXPECT_THAT(columnOf(named<QTreeView>("bisectTable"), 1),
                testing::AllOf(testing::SizeIs(2), testing::Each(testing::Ne("Agrees"))));
    EXPECT_EQ(named("maxLoss").property("value").toInt(), 3);
}

TEST_F(Desktop, AChangeOfThemeOrLanguageLosesNothing) {
    openSample();
    Session& session = shell->session();
    session.document.setTestData(
        DataSource{.location = session.document.project().data->location, .limit = 8});
    deploy();
    choose("precision", "int8");
    deploy();
    choose("acrossAxis", "Size");
    chooseFromMenuBar({"Model", "Measure Layer Errors"});
    chooseFromMenuBar({"Model", "Check Against a Reference"});
    showTab("Sensitivity");
    choose("rounded", "Weights only");
    type(named("search"), "conv");
    session.document.select({.origins = {"conv2d"}});
    session.reportFailure(fail("no luck"));
    const auto shown = [&] {
        QStringList words{named<QPlainTextEdit>("log").toPlainText(),
                          banner("failure"),
                          named("search").property("text").toString(),
                          summary(),
                          inspected(),
                          QString::number(named<QTabWidget>("reports").currentIndex())};
        for (const char* label : {"measureStatus", "compareStatus"})
            words << named<QLabel>(label).text();
        for (const char* box : {"acrossAxis", "rounded"})
            words << named<QComboBox>(box).currentText();
        for (QTreeView* table : named("reports").findChildren<QTreeView*>())
            words << table->accessibleName() + columnOf(*table, 0).join('|');
        words.sort();  // the order of children follows which tab was raised last
        return words;
    };
    settle();
    const QStringList before = shown();
    ASSERT_THAT(before.join('|'),
                testing::AllOf(Says("Run 2"), Says("No luck"), Says("8 test samples")));
    for (const gui::Appearance& appearance :
         {gui::Appearance{views::Shade::Dark, "de"}, gui::Appearance()}) {
        shell->setAppearance(appearance);
        settle();
    }
    EXPECT_THAT(shown(), testing::ContainerEq(before));

    chooseFromMenuBar({"Model", "Compare Two Runs"});
    session.document.setTestData(DataSource{.location = "random", .limit = 10'000'000});
    session.deployments.deploy();
    shell->setAppearance({views::Shade::Dark});
    waitUntil([&] { return named("cancel").isVisible(); });
    EXPECT_TRUE(named("runComparison").isVisible());
    click(named("cancel"));
    settle();
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(session.document.recipe().precision, schemes::fp32);
}

TEST_F(Desktop, EveryControlHasANameAndTakesTheKeyboard) {
    openSample();
    deploy();
    click(graph(), placeOf("conv2d"));
    for (const char* tab :
         {"Runs", "Accuracy", "Speed", "Profile", "Memory", "Board Check", "Problems", "Log"}) {
        showTab(tab);
        for (QWidget* widget : page().findChildren<QWidget*>()) {
            const bool isButton = qobject_cast<QAbstractButton*>(widget) != nullptr;
            const bool takesKeys = (widget->focusPolicy() & Qt::TabFocus) != 0;
            if (!widget->isVisible() || (!isButton && !takesKeys) ||
                widget->focusProxy() != nullptr)
                continue;
            // The buttons inside Qt's own widgets have keys of their own.
            if (widget->parent()->inherits("QTabBar") || widget->parent()->inherits("QLineEdit"))
                continue;
            const std::string what =
                widget->metaObject()->className() + (' ' + widget->objectName().toStdString());
            EXPECT_NE(QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name), "")
                << tab << ": " << what;
            EXPECT_TRUE(takesKeys) << tab << ": " << what;
        }
    }
}

TEST_F(Desktop, AModelThatIsExportedAgainReloadsAndKeepsWhatStillMatches) {
    exportModel("Linear(4, 4), Tanh(), Linear(4, 2)");
    openFile(folder / "net.pt2");
    Document& document = shell->document();
    const Recipe recipe{.rules = {{"node:tanh", false}, {"node:linear_1", false}}};
    document.setRecipe(recipe, "Hold");
    settle();
    exportModel("Linear(4, 4), Sigmoid(), Linear(4, 3)");
    waitUntil([&] { return !banner("staleEdits").isEmpty(); });
    settle();
    EXPECT_THAT(banner("staleEdits"), Says("CPU: tanh."));
    EXPECT_THAT(document.recipe().rules, ElementsAre(recipe.rules[1]));
    EXPECT_EQ(graph().scene().diagram.nodes.at(3).value, "1×3 float32");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document.recipe(), recipe);
}

TEST_F(Desktop, WorkThatAKilledProcessLeftIsRecoveredOnce) {
    // Another process, since a lock holds for as long as its process lives.
    QProcess doomed;
    doomed.start((binaryDir() / "bin/stress_window").c_str(), {"--calibration-limit", "16"});
    const Path recovery = must(configFolder()) / "recovery";
    const auto copy = [&] {
        std::error_code absent;
        for (const Path& each : fs::directory_iterator(recovery, absent)) {
            if (fs::exists(each / "unsaved.lowerdeck")) return each / "unsaved.lowerdeck";
        }
        return Path();
    };
    waitUntil([&] { return !copy().empty(); });
    EXPECT_THAT(Recovery::orphans(), testing::IsEmpty());
    doomed.kill();
    doomed.waitForFinished();
    const Recipe last = must(loadProject(copy())).recipe;

    {  // The recovery did not come about, and something else is opened in its tab.
        JobRegistry jobs;
        Document other(jobs);
        const Recovery adopting(other, copy().parent_path());
        other.open({.model = {must(sampleProject()).model}});
        waitUntil([&] { return !other.opening(); });
    }
    whenAskedClick("Recover");
    shell->offerRecovery();
    settle();
    EXPECT_EQ(shell->document().recipe(), last);
    EXPECT_THAT(tabs(), ElementsAre("Welcome", "fashion.pt2 •"));
    shell.reset();
    EXPECT_TRUE(fs::is_empty(recovery));
}

}  // namespace
}  // namespace lowerdeck::test
