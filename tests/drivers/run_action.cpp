// Opens the file, triggers the action that $ACTION names, if any, and exits once its result is
// painted. An export goes into the working folder.

#include <QApplication>
#include <QFileDialog>
#include <QTimer>

#include "tests/drivers/driver.h"

namespace lowerdeck::gui {
namespace {

void acceptFileDialog() {
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr) return;
    dialog->setDirectory(QDir::current());
    if (dialog->acceptMode() == QFileDialog::AcceptSave) dialog->selectFile("out");
    static_cast<QDialog*>(dialog)->accept();
}

Result<void> runAction(Shell& shell, const std::string& title) {
    Session& session = shell.session();
    bool saved = false;
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, acceptFileDialog);
    QObject::connect(&session, &Session::saved, &user, [&] { saved = true; });
    user.start(std::chrono::milliseconds(20));
    LD_TRY(perform(shell, [&](Session&) { trigger(shell, title.c_str()); }));

    const Analyses& all = session.analyses;
    bool analysed = false;
    for (const Analysis* analysis : std::initializer_list<const Analysis*>{
             &all.layerErrors, &all.ranking, &all.comparison, &all.remedies, &all.search,
             &all.bisection, &all.survey}) {
        while (analysis->status()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (analysis->error()) return *analysis->error();
        analysed = analysed || analysis->finished();
    }
    if (analysed || saved || !session.document.project().runs.empty()) return {};
    return fail("'{}' gave no result", title);
}

}  // namespace

Result<void> drive(const Launch& launch, Shell& shell) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    LD_TRY(open(launch, shell));
    if (const std::string title = qgetenv("ACTION").toStdString(); !title.empty())
        LD_TRY(runAction(shell, title));
    settle(shell.page());
    QApplication::processEvents();
    shell.repaint();
    return {};
}

}  // namespace lowerdeck::gui
