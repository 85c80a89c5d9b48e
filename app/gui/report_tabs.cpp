#include "app/gui/report_tabs.h"

#include <QInputDialog>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTime>

#include "app/gui/accuracy_tab.h"
#include "app/gui/notices.h"
#include "compiler_core/metrics/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "views/panels/board_words.h"
#include "views/panels/estimates_panel.h"
#include "views/panels/profile_panel.h"
#include "views/panels/program_tables.h"
#include "views/panels/results_panel.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::gui {

using views::text;

ReportTabs::ReportTabs(Document& document, const std::optional<views::Compiled>& compiled)
    : document_(document),
      compiled_(compiled),
      results_(new views::ResultsPanel),
      accuracy_(new AccuracyTab(document)),
      profile_(new views::ProfilePanel),
      estimates_(new views::EstimatesPanel),
      problems_(new views::ProblemsPanel),
      methods_(new views::TableView(tr("Methods"))),
      sizes_(new views::TableView(tr("Sizes"))),
      log_(new QPlainTextEdit) {
    setObjectName("reports");
    methods_->setObjectName("methods");
    sizes_->setObjectName("sizes");
    auto* contents = new QSplitter;
    contents->setHandleWidth(1);
    contents->addWidget(sizes_);
    contents->addWidget(methods_);
    contents->setSizes({3700, 6300});
    contents_ = contents;
    log_->setObjectName("log");
    log_->setAccessibleName(tr("Log"));
    log_->setReadOnly(true);
    log_->setFrameShape(QFrame::NoFrame);
    log_->setFont(views::font(views::TextStyle::Code));
    log_->setMaximumBlockCount(5000);
    log_->document()->setDocumentMargin(10);
    log_->setPlaceholderText(tr("Builds, runs and what the device prints appear here."));

    addTab(results_, tr("Results"));
    addTab(accuracy_, tr("Accuracy"));
    addTab(profile_, tr("Profile"));
    addTab(estimates_, tr("Estimates"));
    addTab(contents_, tr("Contents"));
    addTab(problems_, tr("Problems"));
    addTab(log_, tr("Log"));
    setTabVisible(indexOf(estimates_), false);
    setTabVisible(indexOf(contents_), false);

    connect(results_, &views::ResultsPanel::chosen, &document, &Document::restoreRun);
    connect(profile_, &views::ProfilePanel::picked, &document, &Document::select);
    connect(estimates_, &views::EstimatesPanel::picked, &document, &Document::select);
    connect(problems_, &views::ProblemsPanel::picked, &document, &Document::select);
    connect(&document, &Document::opened, this, &ReportTabs::showSubject);
    connect(&document, &Document::runsChanged, this, &ReportTabs::showRuns);
    connect(&document, &Document::runAdded, this, &ReportTabs::logRun);
    connect(&document, &Document::settingsChanged, this, &ReportTabs::showProblems);
    connect(&document, &Document::selectionChanged, this, &ReportTabs::showSelection);
    connect(&document, &Document::buildChanged, this, [this] {
        logBuild();
        showProfile();
        showEstimates();
        showProblems();
    });
    connect(&document, &Document::vendorChanged, this, [this] {
        logVendor();
        showEstimates();
        showProblems();
    });
    connect(&document, &Document::installed, this,
            [this](const QString& title) { log(tr("Installed %1").arg(title)); });
}

void ReportTabs::log(const QString& line) {
    log_->appendPlainText(QTime::currentTime().toString("HH:mm:ss  ") + line);
}

void ReportTabs::askForTraceClock() {
    constexpr double mega = 1e6;
    bool accepted = false;
    const double megahertz =
        QInputDialog::getDouble(this, tr("Trace Clock"), tr("Ticks on the device, in MHz:"),
                                traceClockHz_ / mega, 0.001, mega, 3, &accepted);
    if (!accepted) return;
    traceClockHz_ = megahertz * mega;
    showProfile();
}

void ReportTabs::showSubject() {
    const Subject& subject = document_.subject();
    log(tr("Opened %1").arg(text(document_.project().model.location)));
    traceClockHz_ = nanosecondClockHz;
    setTabVisible(indexOf(estimates_), false);
    setTabVisible(indexOf(contents_), subject.contents != nullptr);
    setTabVisible(indexOf(results_), subject.kind != Subject::Kind::Trace);
    setTabVisible(indexOf(accuracy_), subject.kind != Subject::Kind::Trace);
    setCurrentWidget(subject.kind == Subject::Kind::Trace ? static_cast<QWidget*>(profile_)
                                                          : results_);
    if (subject.contents) {
        methods_->setTable(views::methodsOf(*subject.contents));
        sizes_->setTable(views::sizesOf(*subject.contents));
        if (document_.project().runs.empty()) setCurrentWidget(contents_);
    }
    showRuns();
}

void ReportTabs::showRuns() {
    results_->setRuns(document_.project().runs, document_.currentRun());
    showProfile();
    showProblems();
}

void ReportTabs::showProfile() {
    std::vector<views::ProfilePanel::Entry> entries;
    Provenance provenance = Provenance::Measured;
    QString subject;
    if (document_.subject().kind == Subject::Kind::Trace) {
        for (const OperatorTime& time : profileOf(document_.subject().trace, traceClockHz_)) {
            entries.push_back({time});
        }
        subject = tr("At %1 MHz").arg(views::numberText(traceClockHz_ / 1e6));
    } else if (const auto index = document_.currentRun()) {
        const views::Run& run = document_.project().runs[*index];
        if (!run.result.simulator.empty() && run.result.profile.empty()) {
            profile_->showNothing(
                tr("Run %1 has no profile").arg(*index + 1),
                tr("It was simulated by %1, whose times say nothing about the chip.")
                    .arg(text(run.result.simulator)));
            return;
        }
        const bool isShown = compiled_ && document_.isOfPlan(run);
        for (const OperatorTime& time : run.result.profile) {
            views::Selection target;
            for (const std::string& origin : time.origins) target.origins << text(origin);
            // The model may have been exported again since, so the node must still be the same.
            if (isShown && time.node && *time.node < compiled_->graph().size() &&
                compiled_->selectionOf(*time.node).origins == target.origins) {
                target = compiled_->selectionOf(*time.node);
            }
            entries.push_back({time, target});
        }
        provenance = counterProvenance(run.result);
        subject = (isShown ? tr("Run %1") : tr("Run %1, not the graph above")).arg(*index + 1);
    }
    profile_->setProfile(entries, provenance, subject);
    profile_->setSelection(document_.selection());
}

/// The tab comes with the first estimate, and stays while the next is on its way.
void ReportTabs::showEstimates() {
    const int tab = indexOf(estimates_);
    if (document_.stages().finishing()) {
        estimates_->showNothing(tr("Waiting for %1").arg(text(document_.stages().vendorTitle())),
                                tr("Its estimates for this recipe appear here when it is done."));
        return;
    }
    std::optional<CostEstimate> cost = compiled_ ? costOf(compiled_->plan()) : std::nullopt;
    const bool isNew = cost && !isTabVisible(tab);
    if (!cost && currentIndex() == tab) setCurrentWidget(results_);
    setTabVisible(tab, cost.has_value());
    if (!cost) return;
    estimates_->setEstimate(*std::move(cost), *compiled_);
    estimates_->setSelection(document_.selection());
    if (isNew && currentWidget() == results_ && document_.project().runs.empty())
        setCurrentIndex(tab);
}

void ReportTabs::showProblems() {
    std::vector<views::Problem> problems = warningsOf(document_);
    if (document_.buildError()) {
        problems.push_back(
            views::problemOf(views::Severity::Error, tr("Not built"), *document_.buildError()));
    }
    if (const auto problem = vendorProblemOf(document_)) problems.push_back(*problem);
    if (compiled_) std::ranges::move(views::refusalsOf(*compiled_), std::back_inserter(problems));
    setTabText(indexOf(problems_),
               problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    problems_->setProblems(problems);
    problems_->setSelection(document_.selection());
}

void ReportTabs::showSelection() {
    estimates_->setSelection(document_.selection());
    profile_->setSelection(document_.selection());
    problems_->setSelection(document_.selection());
}

void ReportTabs::logBuild() {
    if (document_.buildError()) {
        log(tr("Not built: %1").arg(views::clause(*document_.buildError())));
    } else if (compiled_) {
        log(tr("Built %1: %2")
                .arg(views::recipeText(document_.build()->recipe), compiled_->coverage()));
    }
}

void ReportTabs::logVendor() {
    if (const auto problem = vendorProblemOf(document_)) {
        log(problem->message);
    } else if (const BuildPtr build = document_.stages().settled()) {
        log(tr("Compiled with %1: program %2")
                .arg(text(document_.stages().vendorTitle()),
                     views::bytesText(build->program.size())));
    }
}

void ReportTabs::logRun(std::size_t index) {
    const views::Run& run = document_.project().runs[index];
    log(tr("Run %1: %2").arg(QString::number(index + 1), views::summaryOf(run)));
    for (const QString& line : views::boardLines(run.result)) log(line);
    for (const std::string& warning : run.result.warnings) log(views::sentence(text(warning)));
    if (!run.result.log.empty()) log_->appendPlainText(text(run.result.log).trimmed());
    if (currentWidget() != profile_ && currentWidget() != accuracy_) setCurrentWidget(results_);
}

}  // namespace lowerdeck::gui
