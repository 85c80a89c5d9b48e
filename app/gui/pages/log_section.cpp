#include <QPlainTextEdit>

#include "app/gui/pages/sections.h"
#include "app/gui/results/notices.h"
#include "compiler_core/report/run_tables.h"
#include "views/common/wording.h"
#include "views/deploy/run_table.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {
namespace {

using views::text;

class LogSection final : public QPlainTextEdit {
public:
    LogSection(Session& session, const PlanCache& index)
        : session_(session), document_(session.document), index_(index) {
        setObjectName("log");
        setAccessibleName(tr("Log"));
        setReadOnly(true);
        setFrameShape(QFrame::NoFrame);
        setFont(views::font(views::TextStyle::Code));
        setMaximumBlockCount(Session::maxLogLines);
        document()->setDocumentMargin(10);
        setPlaceholderText(tr("Builds, runs and what the device prints appear here."));

        setPlainText(session_.logLines().join('\n'));
        moveCursor(QTextCursor::End);
        connect(&session_, &Session::logged, this, &QPlainTextEdit::appendPlainText);
        connect(&session_, &Session::failed, this,
                [this](const Error& error) { session_.log(views::sentence(error)); });
        connect(&document_, &Document::opened, this, [this] {
            session_.log(tr("Opened %1").arg(text(document_.project().model.location)));
        });
        connect(&document_, &Document::reloaded, this, [this](const Recipe& stale) {
            session_.log(tr("Reloaded %1").arg(text(document_.project().model.location)));
            for (const QString& edit : views::localized(report::editTexts(stale)))
                session_.log(tr("No longer matches: %1").arg(edit));
        });
        connect(&document_, &Document::buildChanged, this, &LogSection::logBuild);
        connect(&document_, &Document::vendorChanged, this, &LogSection::logVendor);
        connect(&session_.runs, &RunHistory::added, this, &LogSection::logRun);
        connect(&session_.installer, &ToolInstaller::installed, this,
                [this](const QString& title) { session_.log(tr("Installed %1").arg(title)); });
    }

private:
    void logBuild() {
        if (document_.buildError()) {
            session_.log(tr("Not built: %1").arg(views::clause(*document_.buildError())));
        } else if (const views::PlanIndex* planIndex = index_.get()) {
            session_.log(
                tr("Built %1: %2")
                    .arg(views::recipeText(document_.build()->requested), planIndex->coverage()));
        }
    }

    void logVendor() {
        if (const auto problem = vendorProblemOf(document_)) {
            session_.log(problem->message);
        } else if (const BuildPtr build = document_.stages().settled()) {
            session_.log(tr("Compiled with %1: program %2")
                             .arg(text(document_.stages().vendorTitle()),
                                  views::bytesText(build->program.size())));
        }
    }

    void logRun(std::size_t index) {
        const RunRecord& run = document_.project().runs[index];
        session_.log(tr("Run %1: %2")
                         .arg(QString::number(session_.runs.number(index)), views::summaryOf(run)));
        for (const QString& line : views::localized(report::boardLines(run.result)))
            session_.log(line);
        for (const Message& warning : run.result.warnings) session_.log(views::sentence(warning));
        if (!run.result.log.empty()) session_.logOutput(text(run.result.log).trimmed());
    }

    Session& session_;
    Document& document_;
    const PlanCache& index_;
};

}  // namespace

QWidget* makeLogSection(Session& session, const PlanCache& index) {
    return new LogSection(session, index);
}

}  // namespace lowerdeck::gui
