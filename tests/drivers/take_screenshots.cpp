// Walks through the window on the sample, and saves a picture at each stop into the folder that
// --screenshot names.

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>

#include "app/gui/pages/report_pages.h"
#include "app/gui/recipes/edit_commands.h"
#include "tests/drivers/driver.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

void show(Shell& shell, Section section) {
    shell.page().workspace().reports().setCurrent(section);
}

void click(Shell& shell, const char* name) {
    shell.page().findChild<QAbstractButton*>(name)->click();
}

}  // namespace

Result<void> drive(const Launch& launch, Shell& shell) {
    const auto shoot = [&](const std::string& name) {
        settle(shell.page());
        return saveScreenshot(shell, launch.screenshot.value_or(".") / (name + ".png"));
    };
    LD_TRY(shoot("welcome"));
    LD_TRY(open(launch, shell));
    EditCommands& edits = *shell.findChild<EditCommands*>();
    const views::Selection held{.origins = {"conv2d_1", "batch_norm_1", "relu_1"},
                                .node = "conv2d_1#0"};
    for (const std::function<void()>& edit : std::initializer_list<std::function<void()>>{
             [] {}, [&] { edits.setPrecision(schemes::a8w8); },
             [&] { edits.setDelegate(held, false); }}) {
        LD_TRY(perform(shell, [&](Session&) { edit(); }));
        LD_TRY(perform(shell, [](Session& session) { session.deployments.deploy(); }));
    }
    shell.document().select(held);
    LD_TRY(shoot("window"));
    for (const auto& [name, section] : {std::pair("accuracy", Section::Scores),
                                        {"memory", Section::Memory},
                                        {"problems", Section::Causes}}) {
        show(shell, section);
        LD_TRY(shoot(name));
    }

    trigger(shell, "By Module");
    trigger(shell, "Time");
    shell.document().select({.origins = {"conv2d"}});
    show(shell, Section::Summary);
    LD_TRY(shoot("modules"));
    show(shell, Section::Profile);

    trigger(shell, "By Partition");
    trigger(shell, "Placement");
    trigger(shell, "Inside Delegate");
    click(shell, "spread");
    LD_TRY(shoot("delegate"));

    trigger(shell, "As Exported");
    shell.findChild<QLineEdit*>("search")->setText("op=conv2d");
    show(shell, Section::Causes);
    LD_TRY(shoot("exported"));
    shell.findChild<QLineEdit*>("search")->clear();

    trigger(shell, "As Compiled");
    shell.document().select(held);
    show(shell, Section::Memory);
    edits.preview([&] { edits.setDelegate(held, true); });
    while (!shell.findChild<QWidget*>("preview")->isVisible())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    LD_TRY(shoot("preview"));
    Q_EMIT edits.previewEnded();

    trigger(shell, "Sideways");
    show(shell, Section::Scores);
    LD_TRY(shoot("sideways"));
    for (const auto& [name, action] :
         {std::pair("remedies", "Find &Remedies"), std::pair("search", "&Search for a Recipe"),
          std::pair("bisect", "&Bisect a Fault"), std::pair("targets", "Try Other &Targets")}) {
        trigger(shell, action);
        const auto* button = shell.page().findChild<QAbstractButton*>(QString(name) + "Start");
        while (button->text() == views::phrase("Stop"))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        LD_TRY(shoot(name));
    }
    show(shell, Section::Runs);
    trigger(shell, "Compare Two R&uns");
    return shoot("comparison");
}

}  // namespace lowerdeck::gui
