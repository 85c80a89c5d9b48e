// Picks the device and clicks Deploy several times. For each click it prints the seconds until the
// chart is painted, and the run's figures.

#include <QApplication>
#include <QPushButton>

#include "tests/drivers/driver.h"

namespace lowerdeck::gui {

Result<void> drive(const Launch& launch, Shell& shell) {
    constexpr int clicks = 12;
    Launch local = launch;
    const std::string device = std::exchange(local.project.device, localDeviceName);
    LD_TRY(open(local, shell));
    Session& session = shell.session();
    Document& document = session.document;
    session.deployments.choose({device});
    while (session.deployments.health(device).state == Deployments::Health::State::Busy)
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);

    for (int click = 0; click < clicks; ++click) {
        Result<void> done;
        const double seconds = timeOf([&] {
            done =
                perform(shell, [&](Session&) { shell.findChild<QPushButton*>("deploy")->click(); });
            QApplication::processEvents();
            shell.repaint();
        });
        LD_TRY(done);
        const RunResult& result = document.project().runs.at(click).result;
        fmt::print("{} {} {}\n", seconds, result.accuracy.value().samples,
                   result.latency.value().medianMs);
    }
    return {};
}

}  // namespace lowerdeck::gui
