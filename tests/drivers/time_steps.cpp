#include <QAbstractButton>
#include <QApplication>

#include "app/gui/recipes/edit_commands.h"
#include "tests/drivers/driver.h"

// Goes from opening a model to comparing two runs of it. Each line of output is a step, and the
// longest time in seconds for which the window would not have answered meanwhile.
namespace lowerdeck::gui {

Result<void> drive(const Launch& launch, Shell& shell) {
    Session& session = shell.session();
    ReportPages& pages = shell.page().workspace().reports();
    EditCommands& edits = *shell.findChild<EditCommands*>();
    const auto step = [&](const char* name, const std::function<void()>& work) -> Result<void> {
        const StallWatch stalls;
        LD_TRY(perform(shell, [&](Session&) { work(); }));
        while (session.cureFinder.looking())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
        fmt::print("{} {}\n", name, stalls.seconds());
        return {};
    };
    const auto deploy = [&] { session.deployments.deploy(); };
    LD_TRY(step("open", [&] { session.document.open(launch.project, {}, Consent::Given); }));
    for (const char* name : {"ramCure", "latencyCure", "applyCure"}) {
        auto* cure = shell.findChild<QAbstractButton*>(name);
        if (cure != nullptr && cure->isVisible()) LD_TRY(step("cure", [&] { cure->click(); }));
    }
    LD_TRY(step("deploy", deploy));
    LD_TRY(step("edit", [&] { edits.setDimOrder(DimOrder::ChannelsLast); }));
    LD_TRY(step("deploy", deploy));
    for (int section = 0; section <= static_cast<int>(Section::Remedies); ++section)
        LD_TRY(step("page", [&] { pages.setCurrent(static_cast<Section>(section)); }));
    LD_TRY(step("select", [&] {
        session.document.select(
            views::selectionOf({session.document.model()->origins.back()->name}));
    }));
    return step("compare", [&] { shell.page().workspace().compareRuns({0, 1}); });
}

}  // namespace lowerdeck::gui
