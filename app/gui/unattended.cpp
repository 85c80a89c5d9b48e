#include "app/gui/unattended.h"

#include <QApplication>
#include <QBuffer>
#include <QJsonDocument>
#include <QJsonObject>

#include "app/gui/pages/export_source.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

/// Gives the command, lets `wait` pass events, and returns what failed meanwhile.
Result<void> outcomeOf(Session& session, const std::function<void(Session&)>& command,
                       const std::function<void()>& wait) {
    std::optional<Error> failure;
    const QObject listener;
    QObject::connect(&session, &Session::failed, &listener,
                     [&](const Error& error) { failure = error; });
    command(session);
    wait();
    const Document& document = session.document;
    if (failure) return *failure;
    if (document.buildError()) return *document.buildError();
    const std::optional<Error>& vendorError = document.stages().vendorError();
    if (vendorError && vendorError->kind != ErrorKind::MissingTool) return *vendorError;
    return {};
}

}  // namespace

Consent consentOf(const Launch& launch) {
    return launch.file.empty() ? Consent::Given : Consent::NotGiven;
}

void settle(const MainWindow& window) {
    while (!window.isSettled()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

Result<void> perform(Shell& shell, const std::function<void(Session&)>& command) {
    return outcomeOf(shell.session(), command, [&] { settle(shell.page()); });
}

Result<void> saveScreenshot(QWidget& window, const Path& path) {
    // A change of size climbs the nested layouts one level a pass.
    constexpr int deepestNesting = 8;
    for (int pass = 0; pass < deepestNesting; ++pass) QApplication::processEvents();
    QBuffer png;
    if (!window.grab().save(&png, "PNG")) return fail("cannot encode the screenshot");
    return writeFileAtomically(path, png.data().toStdString());
}

Result<void> writeReport(const Launch& launch) {
    Session session;
    const auto wait = [&] {
        while (session.jobs.activity()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    LD_TRY(outcomeOf(
        session,
        [&](Session& empty) {
            empty.document.open(launch.project, launch.file, consentOf(launch));
        },
        wait));
    if (launch.deploys)
        LD_TRY(outcomeOf(
            session, [](Session& opened) { opened.deployments.deploy(); }, wait));
    std::optional<views::Export> report = exportOf(session);
    if (!report)
        return fail("'{}' is a trace; open it with inspect", launch.project.model.location);
    if (session.document.build()) report->look.stage = launch.stage;
    report->look.folding = {launch.grouping};
    report->look.colouring = launch.colouring;
    LD_TRY(views::writeReport(views::withCharts(*report, *launch.report), *launch.report));
    const QJsonObject result{{"model", views::text(launch.project.model.location)},
                             {"output", views::text(launch.report->native())}};
    fmt::print("{}\n", launch.json
                           ? QJsonDocument(result).toJson(QJsonDocument::Compact).toStdString()
                           : "Wrote " + launch.report->native());
    return {};
}

Result<void> takeScreenshot(const Launch& launch, Shell& shell) {
    shell.show();
    Result<void> opened = perform(shell, [&](Session& session) {
        session.document.open(launch.project, launch.file, consentOf(launch));
    });
    // A model that cannot be built may still be drawn.
    if (opened || shell.document().plan()) LD_TRY(saveScreenshot(shell, *launch.screenshot));
    return opened;
}

}  // namespace lowerdeck::gui
