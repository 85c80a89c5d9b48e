#include <netinet/in.h>
#include <sys/socket.h>

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <QTreeView>
#include <csignal>

#include "tests/app/gui/window_fixture.h"
#include "tests/device_connectors/suite/ssh_server.h"
#include "tests/support/results.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

class DevicesInTheWindow : public WindowTest {
protected:
    DevicesInTheWindow() {
        DataSource few = *document.project().data;
        few.limit = 50;
        document.setTestData(few);
    }
    ~DevicesInTheWindow() override { std::filesystem::remove(must(devicesFile())); }

    void saveBoard() {
        DeviceSettings settings = server.settings();
        settings.name = "pi";
        must(session.deployments.save(settings, {}));
    }
    QString light() { return named("deviceLight").accessibleDescription(); }
    void inTheManager(const std::function<void(QWidget& dialog, QTreeView& list)>& act) {
        whenAsked([act](QWidget& dialog) {
            act(dialog, child<QTreeView>(dialog, "devices"));
            dialog.close();
        });
        click(named("deviceLight"));
    }
    /// The fixture answers one dialog at a time, and this one comes on top of the manager.
    static void answerNext(const std::function<void(QWidget& dialog)>& answer) {
        QTimer::singleShot(0, [answer] {
            QWidget* dialog = QApplication::activeModalWidget();
            EXPECT_TRUE(QTest::qWaitForWindowExposed(dialog));
            answer(*dialog);
        });
    }
    static void tick(QTreeView& list, const QString& name) {
        const QRect row = rowOf(list, name);
        click(*list.viewport(), QPoint(row.left() + 12, row.center().y()));
    }
    [[nodiscard]] std::vector<std::string> devicesOfRuns() const {
        std::vector<std::string> names;
        for (const RunRecord& run : document.project().runs) names.push_back(run.result.device);
        return names;
    }

    SshServer server;
};

TEST_F(DevicesInTheWindow, AreAddedTestedEditedAndRemoved) {
    inTheManager([this](QWidget& manager, QTreeView& list) {
        answerNext([this](QWidget& form) {
            type(child(form, "url"), "board");
            type(child(form, "folder"), server.folder().c_str());
            type(child(form, "ssh-config"), (server.folder() / "config").c_str());
            QTest::keyClick(&form, Qt::Key_Return);
            EXPECT_THAT(child<views::Banner>(form, "formError").message(), Says("needs a name"));
            type(child(form, "name"), "<b>pi & co");
            QTest::keyClick(&form, Qt::Key_Return);
        });
        child<QAbstractButton>(manager, "add").click();
        waitUntil([&] { return columnOf(list, 2).back() != "Busy"; });
        EXPECT_THAT(child<QLabel>(manager, "detail").text(), Says("ExecuTorch 1.6.0"));
        EXPECT_THAT(columnOf(list, 1).back(), "ssh://board");

        server.stop();
        answerNext([](QWidget& form) {
            type(child(form, "name"), "pi");
            QTest::keyClick(&form, Qt::Key_Return);
        });
        child<QAbstractButton>(manager, "edit").click();
        waitUntil([&] { return columnOf(list, 2).back() == "Failed"; });
        EXPECT_THAT(child<QLabel>(manager, "detail").text(), Says("Connection refused"));
        server.start();
        click(child(manager, "test"));
        waitUntil([&] { return columnOf(list, 2).back() == "Ready"; });
        const Path store = server.folder() / "lowerdeck-board/store";
        ASSERT_TRUE(exists(store));
        click(child(manager, "clean"));
        waitUntil([&] { return child<QLabel>(manager, "detail").text().contains("were removed"); });
        EXPECT_FALSE(exists(store));
        tick(list, "pi");
    });
    EXPECT_THAT(itemsOf("device"), testing::Contains("pi"));
    EXPECT_THAT(document.project().devices(), ElementsAre("local", "pi"));

    inTheManager([](QWidget& manager, QTreeView& list) {
        must(saveDevice({"added meanwhile", "local://"}));
        click(*list.viewport(), rowOf(list, "pi").center());
        answerNext([](QWidget& question) {
            for (QAbstractButton* button : question.findChildren<QAbstractButton*>()) {
                if (button->text() == "Remove") button->click();
            }
        });
        child<QAbstractButton>(manager, "remove").click();
    });
    EXPECT_THAT(must(savedDevices()), ElementsAre(DeviceSettings{"added meanwhile", "local://"}));
    must(removeDevice("added meanwhile"));
    EXPECT_THAT(document.project().devices(), ElementsAre("local"));
}

TEST_F(DevicesInTheWindow, RunSideBySideOrShareTheDataAndAreSavedWithTheProject) {
    saveBoard();
    inTheManager([](QWidget&, QTreeView& list) { tick(list, "pi"); });
    EXPECT_EQ(named<QComboBox>("device").currentText(), "2 devices");
    deploy();
    EXPECT_THAT(devicesOfRuns(), UnorderedElementsAre("this computer", "pi"));

    inTheManager([](QWidget& manager, QTreeView&) { click(child(manager, "split")); });
    deploy();
    const std::vector<RunRecord>& runs = document.project().runs;
    ASSERT_EQ(runs.size(), 3);
    EXPECT_EQ(runs[2].result.device, "this computer + pi");
    EXPECT_EQ(runs[2].result.accuracy, runs[0].result.accuracy);
    must(document.save(folder / "two.lowerdeck"));
    EXPECT_EQ(must(loadProject(folder / "two.lowerdeck")), document.project());
}

TEST_F(DevicesInTheWindow, ShowTheirStepAndAreCancelledOneByOne) {
    saveBoard();
    ::kill(server.listener(), SIGSTOP);
    session.deployments.choose({"local", "pi"});
    click(named("deploy"));
    waitUntil([this] { return devicesOfRuns().size() == 1 && named("deploySteps").isVisible(); });
    EXPECT_EQ(light(), "Busy");
    for (QWidget* cancel : named("deploySteps").findChildren<QWidget*>("cancelDeployment")) {
        if (!cancel->isVisible()) continue;
        EXPECT_EQ(cancel->parentWidget()->accessibleName(), "Probe");
        click(*cancel);
    }
    settle();
    EXPECT_FALSE(named("deploySteps").isVisible());
    EXPECT_THAT(devicesOfRuns(), ElementsAre("this computer"));

    ::kill(server.listener(), SIGCONT);
    choose("device", "pi");
    deploy();
    EXPECT_THAT(devicesOfRuns(), ElementsAre("this computer", "pi"));
    EXPECT_EQ(light(), "Ready");
}

TEST_F(DevicesInTheWindow, ThatFailTurnTheLightRedAndGiveNoRun) {
    saveBoard();
    server.stop();
    choose("device", "pi");
    deploy();
    waitUntil([this] { return light() != "Busy"; });
    EXPECT_EQ(light(), "Failed");
    EXPECT_THAT(banner("failure"), Says("the connection to board failed"));
    EXPECT_THAT(devicesOfRuns(), ElementsAre());
}

TEST_F(DevicesInTheWindow, RunAKnownModelStepByStep) {
    saveBoard();
    inTheManager([](QWidget& manager, QTreeView& list) {
        click(*list.viewport(), rowOf(list, "pi").center());
        click(child(manager, "tryModel"));
        const auto& detail = child<QLabel>(manager, "detail");
        waitUntil([&] { return detail.text().contains("pi"); });
        EXPECT_THAT(detail.text(), testing::AllOf(Says("✓ pi: send"), Says("✓ pi: score · top-1")));
    });
}

TEST_F(DevicesInTheWindow, AreOverwrittenOnlyAfterOneAgreement) {
    // A port of ours where nothing listens, so that each deployment fails at once.
    const Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(::bind(socket.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ::getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size);
    const std::string url = fmt::format("gdb://127.0.0.1:{}", ntohs(address.sin_port));
    must(session.deployments.save({"evk", url, {{"board", "corstone-300"}}}, {}));
    session.deployments.choose({"evk"});
    int deployments = 0;
    QObject::connect(&session.deployments, &Deployments::failed, &window, [&] { ++deployments; });
    const auto deployAnswering = [&](const QString& answer) {
        whenAsked([answer](QWidget& question) {
            for (QAbstractButton* button : question.findChildren<QAbstractButton*>()) {
                if (button->text().contains(answer)) button->click();
            }
        });
        click(named("deploy"));
    };
    deployAnswering("Cancel");
    EXPECT_FALSE(session.deployments.running());
    EXPECT_EQ(must(findDevice("evk")).option("overwrite"), "");
    deployAnswering("Overwrite");
    waitUntil([&] { return deployments == 1; });
    EXPECT_EQ(must(findDevice("evk")).option("overwrite"), "true");
    click(named("deploy"));
    waitUntil([&] { return deployments == 2; });
}

TEST_F(WindowTest, ExportsFirmwareSources) {
    choose("target", "cpu");
    whenAskedForFile(folder.path());
    chooseFromMenuBar({"File", "Export Firmware Sources…"});
    EXPECT_GT(file_size(folder / "model_pte.h"), document.build()->program.size());
}

}  // namespace
}  // namespace lowerdeck::test
