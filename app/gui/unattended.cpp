#include "app/gui/unattended.h"

#include <QApplication>
#include <QBuffer>
#include <QJsonDocument>
#include <QJsonObject>

#include "app/gui/window/workspace.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

Result<void> writeReport(const Launch& launch, Shell& shell) {
    if (launch.deploys) LD_TRY(perform(shell, &Document::deploy));
    std::optional<views::Report> report = shell.page().workspace().report();
    if (!report)
        return fail("'{}' is a trace; open it with inspect", launch.project.model.location);
    if (shell.document().build()) report->look.stage = launch.stage;
    report->look.folding = {launch.grouping};
    report->look.colouring = launch.colouring;
    LD_TRY(views::writeReport(*report, *launch.report));
    const QJsonObject result{{"model", views::text(launch.project.model.location)},
                             {"output", views::text(launch.report->native())}};
    fmt::print("{}\n", launch.json
                           ? QJsonDocument(result).toJson(QJsonDocument::Compact).toStdString()
                           : "Wrote " + launch.report->native());
    return {};
}

}  // namespace

Consent consentOf(const Launch& launch) {
    return launch.file.empty() ? Consent::Given : Consent::NotGiven;
}

void settle(const MainWindow& window) {
    while (!window.isSettled()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

Result<void> perform(Shell& shell, const std::function<void(Document&)>& command) {
    Document& document = shell.document();
    std::optional<Error> failure;
    const QObject listener;
    QObject::connect(&document, &Document::failed, &listener,
                     [&](const Error& error) { failure = error; });
    command(document);
    settle(shell.page());
    if (failure) return *failure;
    if (document.buildError()) return *document.buildError();
    const std::optional<Error>& vendorError = document.stages().vendorError();
    if (vendorError && vendorError->kind != ErrorKind::MissingTool) return *vendorError;
    return {};
}

Result<void> saveScreenshot(QWidget& window, const Path& path) {
    // A change of size climbs the nested layouts one level a pass.
    constexpr int deepestNesting = 8;
    for (int pass = 0; pass < deepestNesting; ++pass) QApplication::processEvents();
    QBuffer png;
    if (!window.grab().save(&png, "PNG")) return fail("cannot encode the screenshot");
    return writeFileAtomically(path, png.data().toStdString());
}

Result<void> runUnattended(const Launch& launch, Shell& shell) {
    if (launch.screenshot) shell.show();
    LD_TRY(perform(shell, [&](Document& document) {
        document.open(launch.project, launch.file, consentOf(launch));
    }));
    return launch.report ? writeReport(launch, shell) : saveScreenshot(shell, *launch.screenshot);
}

}  // namespace lowerdeck::gui
