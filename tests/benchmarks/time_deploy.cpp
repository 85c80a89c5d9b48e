// Opens the window as `lowerdeck ARGUMENTS` would, picks the device, and clicks Deploy several
// times. For each click it prints the seconds until the chart is painted, and the run's figures.

#include <QApplication>
#include <QPushButton>
#include <chrono>

#include "app/gui/launch.h"
#include "app/gui/main_window.h"
#include "app/workbench/allocator.h"
#include "app/workbench/document/document.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {
namespace {

constexpr int clicks = 12;

Result<void> timeClicks(int argc, char** argv) {
    Project project = LD_TRY(parseLaunch({argv, static_cast<std::size_t>(argc)})).project;
    const std::string device = std::exchange(project.device, localDeviceName);
    int ownName = 1;
    const QApplication application(ownName, argv);
    views::applyTheme();
    Document document;
    MainWindow window(document);
    std::optional<Error> failure;
    QObject::connect(&document, &Document::failed, [&](const Error& error) { failure = error; });
    const auto settle = [&] {
        while (!window.isSettled() ||
               document.deployments().health(device).state == Deployments::Health::State::Busy) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QApplication::processEvents();
    };
    window.show();
    document.open(project, {}, Consent::Given);
    settle();
    document.setDevices({device});
    settle();

    for (int click = 0; click < clicks && !failure; ++click) {
        const auto start = std::chrono::steady_clock::now();
        window.findChild<QPushButton*>("deploy")->click();
        settle();
        window.repaint();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        if (std::ssize(document.project().runs) <= click) break;
        const RunResult& result = document.project().runs.back().result;
        fmt::print("{} {} {}\n", took.count(), result.accuracy.value().samples,
                   result.latency.value().medianMs);
    }
    return failure ? Result<void>(*failure) : Result<void>();
}

}  // namespace
}  // namespace lowerdeck::gui

int main(int argc, char** argv) {
    lowerdeck::keepFreedMemoryAtHand();
    const lowerdeck::Result<void> done = lowerdeck::gui::timeClicks(argc, argv);
    if (!done) fmt::print(stderr, "{}\n", done.error().message());
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
