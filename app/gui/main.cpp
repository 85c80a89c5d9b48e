#include <QApplication>
#include <QBuffer>
#include <QTimer>
#include <clocale>

#include "app/gui/file_commands.h"
#include "app/gui/launch.h"
#include "app/gui/main_window.h"
#include "app/workbench/allocator.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {
namespace {

int statusOf(const Result<void>& done) {
    constexpr int wrongCallStatus = 2;
    if (done) return EXIT_SUCCESS;
    fmt::print(stderr, "lowerdeck: {}\n", done.error().message());
    return done.error().kind == ErrorKind::WrongCall ? wrongCallStatus : EXIT_FAILURE;
}

/// Qt would abort without a display. A screenshot needs none.
Result<void> choosePlatform(const Launch& launch) {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(variable)) return {};
    }
    if (!launch.screenshot) return fail("there is no display; lowerdeck-cli works without one");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");  // it lists the hints that it ignores
    return {};
}

/// Naming code on the command line is agreeing to run it. Naming a project is not.
Consent consentOf(const Launch& launch) {
    return launch.file.empty() ? Consent::Given : Consent::NotGiven;
}

Result<void> takeScreenshot(const Launch& launch, Document& document, MainWindow& window) {
    std::optional<Error> failure;
    const QObject listener;
    QObject::connect(&document, &Document::failed, &listener,
                     [&](const Error& error) { failure = error; });

    window.resize(1366, 768);
    window.show();
    document.open(launch.project, launch.file, consentOf(launch));
    while (!window.isSettled()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (failure) return *failure;
    if (document.buildError()) return *document.buildError();
    const std::optional<Error>& vendorError = document.stages().vendorError();
    if (vendorError && vendorError->kind != ErrorKind::MissingTool) return *vendorError;

    // A change of size climbs the nested layouts one level a pass.
    constexpr int deepestNesting = 8;
    for (int pass = 0; pass < deepestNesting; ++pass) QApplication::processEvents();
    QBuffer png;
    if (!window.grab().save(&png, "PNG")) return fail("cannot encode the screenshot");
    return writeFileAtomically(*launch.screenshot, png.data().toStdString());
}

Result<void> run(int argc, char** argv) {
    const Launch launch = LD_TRY(parseLaunch({argv, static_cast<std::size_t>(argc)}));
    if (!launch.help.empty()) {
        fmt::print("{}", launch.help);
        return {};
    }
    LD_TRY(choosePlatform(launch));
    int ownName = 1;  // the flags are ours, and none is Qt's
    const QApplication application(ownName, argv);
    std::setlocale(LC_NUMERIC, "C");  // Qt took the user's, and Graphviz reads numbers with strtod
    QApplication::setApplicationName("Lowerdeck");
    QApplication::setApplicationVersion(LOWERDECK_VERSION);
    views::applyTheme();

    Document document;
    MainWindow window(document);
    if (launch.screenshot) return takeScreenshot(launch, document, window);
    if (consentOf(launch) == Consent::Given) {
        document.open(launch.project, launch.file, Consent::Given);
    } else {
        QTimer::singleShot(0, &window,
                           [&] { window.files().openAsking(launch.project, launch.file); });
    }
    window.show();
    QApplication::exec();
    return {};
}

}  // namespace
}  // namespace lowerdeck::gui

int main(int argc, char** argv) {
    lowerdeck::keepFreedMemoryAtHand();
    return lowerdeck::gui::statusOf(lowerdeck::gui::run(argc, argv));
}
