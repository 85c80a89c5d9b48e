#include "app/gui/common/analysis_page.h"

#include "views/common/wording.h"

namespace lowerdeck::gui {

AnalysisPage::AnalysisPage(Session& session, Analysis& analysis, const QString& name,
                           const Wording& words, QWidget* body)
    : ReportPage(name, words.verb, body),
      session(session),
      document(session.document),
      analysis(analysis),
      title_(words.title),
      command_(new QAction(words.command, this)) {
    connect(command_, &QAction::triggered, this, &ReportPage::startRequested);
    connect(this, &ReportPage::startRequested, this, &AnalysisPage::start);
    connect(this, &ReportPage::stopRequested, &analysis, &Analysis::stop);
    connect(&analysis, &Analysis::statusChanged, this, &AnalysisPage::showState);
    connect(&analysis, &Analysis::reportChanged, this, &AnalysisPage::refresh);
    connect(&analysis, &Analysis::ended, this, &AnalysisPage::logOutcome);
    for (const auto signal :
         {&Document::opened, &Document::settingsChanged, &Document::buildChanged})
        connect(&document, signal, this, &AnalysisPage::showState);
}

void AnalysisPage::refresh() {
    caption_ = showReport();
    showState();
}

void AnalysisPage::showState() {
    command_->setEnabled(document.isModel());
    const std::optional<Error> failure = error();
    setError(failure ? views::sentence(*failure) : QString());
    QStringList warnings;
    for (const Message& warning : analysis.warnings()) warnings << views::sentence(warning);
    setWarnings(warnings);
    setRunning(analysis.status().has_value());
    if (analysis.status()) {
        setProgress(*analysis.status());
    } else {
        setStatus(
            views::dotted({analysis.started() && !analysis.finished() ? tr("Unfinished") : "",
                           analysis.isOutdated() ? tr("Of an earlier build") : "", caption_}));
    }
}

void AnalysisPage::logOutcome() {
    if (const std::optional<Error> failure = error()) session.log(views::sentence(*failure));
    if (analysis.finished()) session.log(title_ + ": " + caption_);
    for (const Message& warning : analysis.warnings()) session.log(views::sentence(warning));
}

}  // namespace lowerdeck::gui
