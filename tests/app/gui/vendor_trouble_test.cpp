#include <QTest>
#include <QTreeView>
#include <csignal>

#include "compiler_core/base/text.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;

/// The window on a computer with no vendor's tool, and a pip that has nowhere to fetch one from.
class VendorTrouble : public WindowTest {
protected:
    VendorTrouble() {
        set("XDG_DATA_HOME", folder.path().c_str());
        set("PIP_NO_INDEX", "1");
        set("QNN_SDK_ROOT", {});
        fs::create_directories(folder / "lowerdeck/tools");
    }
    ~VendorTrouble() override {
        for (const auto& [name, value] : before_)
            value.isNull() ? qunsetenv(name) : qputenv(name, value);
    }

    /// Puts the tool that is really installed in place.
    void provide(const std::string& name) const {
        const VendorTool tool = must(findVendorTool(name));
        fs::remove_all(tool.folder);
        fs::create_directory(tool.folder);
        for (const fs::directory_entry& entry :
             fs::directory_iterator(std::ranges::find(real_, name, &VendorTool::name)->folder)) {
            const Path file = entry.path().filename();
            if (file != receiptName) fs::create_symlink(entry, tool.folder / file);
        }
        must(writeFileAtomically(tool.folder / receiptName, joined(tool.requirements, " ")));
    }
    /// Installs a Vela that runs this Python and nothing else.
    static void fakeVela(const std::string& python) {
        const Path place = must(findVendorTool("vela")).folder;
        fs::create_directories(place / "ethosu");
        must(writeFileAtomically(place / "ethosu/__init__.py", python));
        must(writeFileAtomically(place / receiptName, "a stand-in"));
    }
    /// Waits until a hanging Vela has started, and returns its process.
    pid_t nextHang() {
        waitUntil([&] { return fs::exists(folder / "pid") && named("cancel").isVisible(); });
        const pid_t process = std::stoi(std::string(must(readFile(folder / "pid")).text()));
        fs::remove(folder / "pid");
        return process;
    }

private:
    void set(const char* name, const QByteArray& value) {
        before_.emplace_back(name, qgetenv(name));
        value.isNull() ? qunsetenv(name) : qputenv(name, value);
    }

    std::vector<VendorTool> real_ = must(vendorTools());
    std::vector<std::pair<const char*, QByteArray>> before_;
};

TEST_F(VendorTrouble, AMissingCompilerIsOfferedAndThenFinishesTheBuild) {
    choose("target", "ethos-u55-128");
    EXPECT_THAT(partitions(), ElementsAre(Says("Ethos-U #1")));
    EXPECT_THAT(banner("missingTool"), Says("Vela"));

    whenAskedClick("Install");
    click(named("install"));
    settle();
    EXPECT_THAT(banner("failure"), Says("Cannot install"));

    whenAsked([this](QWidget& dialog) {
        EXPECT_FALSE(child(dialog, "licence").isVisible());
        provide("vela");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    click(named("install"));
    settle();
    EXPECT_EQ(banner("missingTool") + banner("failure"), "");
    EXPECT_THAT(verdict("latency"), Says("estimated"));
}

TEST_F(VendorTrouble, ALicenceIsShownAndEnterDoesNotAcceptIt) {
    choose("target", "sm8650");
    whenAsked([](QWidget& dialog) {
        EXPECT_EQ(child<views::Banner>(dialog, "licence").message().simplified(),
                  views::text(must(findVendorTool("qnn")).notice).simplified());
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    click(named("install"));
    EXPECT_FALSE(session.installer.running());

    whenAskedClick("Accept and Install");
    click(named("install"));
    settle();
    EXPECT_THAT(banner("failure"), Says("pip"));
}

TEST_F(VendorTrouble, AMissingSimulatorIsOfferedOnlyWhenDeployNeedsIt) {
    choose("target", "imxrt700");
    EXPECT_EQ(banner("missingTool"), "");
    deploy();
    EXPECT_THAT(banner("missingTool"), Says("LiteRT"));
    choose("device", "LibTorch simulation");
    EXPECT_EQ(banner("missingTool"), "");
    deploy();
    EXPECT_GT(document.project().runs.at(0).result.accuracy.value().top1, 90);
}

TEST_F(VendorTrouble, AFailingCompilerIsNamedAndLosesNoEdit) {
    fakeVela("raise SystemExit('out of cheese')");
    choose("target", "ethos-u55-128");
    EXPECT_THAT(banner("vendorError"), AllOf(Says("partition 1"), Says("out of cheese")));
    EXPECT_THAT(columnOf(named<QTreeView>("problems"), 0), Contains("No program"));
    EXPECT_THAT(partitions(), ElementsAre(Says("Ethos-U #1")));

    whenAskedForFile(folder / "net.pte");
    press(Qt::Key_E, Qt::ControlModifier);
    settle();
    EXPECT_THAT(banner("failure"), Says("out of cheese"));
    EXPECT_FALSE(fs::exists(folder / "net.pte"));
    whenAskedForFile(folder.path());
    chooseFromMenuBar({"File", "Export Intermediates…"});
    EXPECT_TRUE(fs::exists(folder / "partition_1.tosa"));

    provide("vela");
    click(named("finish"));
    settle();
    EXPECT_EQ(banner("vendorError"), "");
    EXPECT_GT(document.build()->program.size(), 0);
    EXPECT_EQ(document.undoStack().count(), 1);
}

TEST_F(VendorTrouble, AHangingCompilerIsStoppedByAnEditOrByCancel) {
    fakeVela(fmt::format(R"(
import os, pathlib, time
note = pathlib.Path("{}")
note.write_text(str(os.getpid()))
note.rename(note.with_name("pid"))
time.sleep(600)
)",
                         (folder / "note").native()));
    const auto isGone = [](pid_t process) { return [process] { return kill(process, 0) != 0; }; };
    pick("target", "ethos-u55-128");
    const pid_t first = nextHang();
    waitUntil([&] { return !graph().isLayingOut(); });
    EXPECT_THAT(partitions(), ElementsAre(Says("Ethos-U #1")));
    EXPECT_THAT(summary(), Says("waiting for Vela"));

    pick("precision", "int16");
    waitUntil(isGone(first));
    const pid_t second = nextHang();
    EXPECT_EQ(banner("vendorError"), "");
    click(named("cancel"));
    waitUntil(isGone(second));
    EXPECT_THAT(banner("vendorError"), Says("Vela was cancelled"));
    EXPECT_EQ(document.build()->recipe.precision, schemes::a16w8);

    choose("device", "LibTorch simulation");
    deploy();
    EXPECT_EQ(document.project().runs.size(), 1);
}

}  // namespace
}  // namespace lowerdeck::test
