#include <QApplication>
#include <QTimer>
#include <clocale>
#include <csignal>

#include "app/gui/common/preferences.h"
#include "app/gui/models/file_commands.h"
#include "app/gui/unattended.h"
#include "app/options/parser.h"
#include "compiler_core/base/places.h"

namespace lowerdeck::gui {
namespace {

/// Qt would abort without a display. A screenshot or a report needs none.
Result<void> choosePlatform(const Launch& launch) {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!launch.report && !qEnvironmentVariableIsEmpty(variable)) return {};
    }
    if (!launch.screenshot && !launch.report)
        return fail("there is no display; lowerdeck-cli works without one");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");  // it lists the hints that it ignores
    return {};
}

/// A package's libraries would look for their data where they were built.
Result<void> usePackagedDesktopData() {
    const Path folder = LD_TRY(installationPrefix()) / "lib/lowerdeck/desktop";
    if (!isDirectory(folder)) return {};
    QApplication::addLibraryPath((folder / "plugins").c_str());
    for (const auto& [variable, name] : {std::pair("FONTCONFIG_FILE", "fonts.conf"),
                                         {"XKB_CONFIG_ROOT", "xkb"},
                                         {"XLOCALEDIR", "locale"}})
        qputenv(variable, (folder / name).c_str());
    return {};
}

Result<void> run(int argc, char** argv) {
    const Launch launch = LD_TRY(parseLaunch({argv, static_cast<std::size_t>(argc)}));
    if (!launch.help.empty()) {
        fmt::print("{}", launch.help);
        return {};
    }
    LD_TRY(choosePlatform(launch));
    LD_TRY(usePackagedDesktopData());
    int ownName = 1;  // the flags are ours, and none is Qt's
    const QApplication application(ownName, argv);
    std::setlocale(LC_NUMERIC, "C");  // Qt took the user's, and Graphviz reads numbers with strtod
    QApplication::setApplicationName("Lowerdeck");
    QApplication::setDesktopFileName("lowerdeck");
    QApplication::setApplicationVersion(LOWERDECK_VERSION);
    // The same call gives the same file, whatever the user prefers.
    const bool isUnattended = launch.screenshot || launch.report;
    if (isUnattended) ignorePreferences();
    Appearance appearance = isUnattended ? Appearance() : preferredAppearance();
    appearance.shade = launch.shade.value_or(appearance.shade);
    if (launch.language) appearance.language = QString::fromStdString(*launch.language);
    LD_TRY(apply(appearance));

    if (launch.report) return writeReport(launch);
    Shell shell(appearance, isUnattended ? smallScreen : QSize());
    if (launch.screenshot) return takeScreenshot(launch, shell);
    if (launch.isSample) shell.addTab();  // beside the welcome page
    QTimer::singleShot(0, &shell, [&] {
        if (consentOf(launch) == Consent::Given) {
            shell.document().open(launch.project, launch.file, Consent::Given);
        } else {
            shell.page().files().openAsking(launch.project, launch.file);
        }
        shell.offerRecovery();
    });
    shell.show();
    QApplication::exec();
    return {};
}

}  // namespace
}  // namespace lowerdeck::gui

int main(int argc, char** argv) {
    using namespace lowerdeck;
    std::signal(SIGXFSZ, SIG_IGN);  // a write past the size limit then fails like any other
    const Result<void> done = gui::run(argc, argv);
    if (done) return EXIT_SUCCESS;
    fmt::print(stderr, "lowerdeck: {}\n", done.error().message());
    if (asksForJson(std::vector<std::string>(argv + 1, argv + argc)))
        fmt::print("{}", failureJson(done.error()));
    return exitStatusOf(done.error());
}
