#include "app/gui/results/report_tabs.h"

#include <QInputDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSplitter>

#include "app/gui/common/controls.h"
#include "app/gui/diagnosis/diagnosis_pages.h"
#include "app/gui/results/notices.h"
#include "app/gui/scoring/accuracy_tab.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/program_tables.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/targets/families.h"
#include "views/common/differences.h"
#include "views/common/wording.h"
#include "views/deploy/estimates_panel.h"
#include "views/deploy/results_panel.h"
#include "views/memory/memory_panel.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {

using views::text;

views::NodeFigures timesFor(const RunHistory& runs, const views::PlanIndex& planIndex) {
    const std::optional<std::size_t> run = runs.current();
    if (run && runs.isOfPlan(runs.all()[*run])) {
        views::NodeFigures times = views::timesOf(runs.all()[*run].result, planIndex);
        if (!times.milliseconds.empty()) return times;
    }
    return views::estimatedTimesOf(planIndex);
}

ReportTabs::ReportTabs(Session& session, const PlanCache& index)
    : session_(session),
      document_(session.document),
      index_(index),
      results_(new views::ResultsPanel),
      accuracy_(makeAccuracyTab(session)),
      profile_(new views::ProfilePanel),
      estimates_(new views::EstimatesPanel),
      memory_(new views::MemoryPanel),
      problems_(new views::ProblemsPanel),
      methods_(withName(new views::TableView(tr("Methods")), "methods")),
      sizes_(withName(new views::TableView(tr("Sizes")), "sizes")),
      diagnoses_(makeDiagnosisPages(session)),
      experiments_(new ExperimentsTab(session)),
      log_(withName(new QPlainTextEdit, "log", tr("Log"))) {
    setObjectName("reports");
    contents_ = views::sideBySide({sizes_, methods_}, {3700, 6300});
    log_->setReadOnly(true);
    log_->setFrameShape(QFrame::NoFrame);
    log_->setFont(views::font(views::TextStyle::Code));
    log_->setMaximumBlockCount(Session::maxLogLines);
    log_->document()->setDocumentMargin(10);
    log_->setPlaceholderText(tr("Builds, runs and what the device prints appear here."));

    addTab(results_, tr("Results"));
    addTab(accuracy_, tr("Accuracy"));
    addTab(profile_, tr("Profile"));
    addTab(memory_, tr("Memory"));
    addTab(estimates_, tr("Estimates"));
    addTab(contents_, tr("Contents"));
    for (AnalysisPage* page : diagnoses_) {
        addTab(page, page->title());
        connect(page, &AnalysisPage::startRequested, this, [this, page] { bringUp(page); });
        page->refresh();
    }
    addTab(experiments_, tr("Experiments"));
    addTab(problems_, tr("Problems"));
    addTab(log_, tr("Log"));

    connect(experiments_, &ExperimentsTab::started, this, [this] { bringUp(experiments_); });
    connect(results_, &views::ResultsPanel::chosen, &session.runs, &RunHistory::restore);
    connect(profile_, &views::ProfilePanel::picked, &document_, &Document::select);
    connect(estimates_, &views::EstimatesPanel::picked, &document_, &Document::select);
    connect(memory_, &views::MemoryPanel::picked, &document_, &Document::select);
    connect(this, &QTabWidget::currentChanged, this, &ReportTabs::showMemory);
    connect(problems_, &views::ProblemsPanel::picked, &document_, &Document::select);
    connect(&document_, &Document::opened, this, &ReportTabs::showContent);
    connect(&session.runs, &RunHistory::changed, this, &ReportTabs::showRuns);
    connect(&document_, &Document::settingsChanged, this, [this] {
        if (document_.trace() != nullptr) showProfile();
        if (document_.program() != nullptr) showMemory();
        showProblems();
    });
    connect(&document_, &Document::selectionChanged, this, &ReportTabs::showSelection);
    connect(&document_, &Document::buildChanged, this, [this] {
        showProfile();
        showMemory();
        showEstimates();
        showProblems();
    });
    connect(&document_, &Document::vendorChanged, this, [this] {
        showMemory();
        showEstimates();
        showProblems();
    });
    connectLimits();
    connectLog();
    showContent();
    showEstimates();
}

void ReportTabs::connectLog() {
    log_->setPlainText(session_.logLines().join('\n'));
    log_->moveCursor(QTextCursor::End);
    connect(&session_, &Session::logged, log_, &QPlainTextEdit::appendPlainText);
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
    connect(&document_, &Document::buildChanged, this, &ReportTabs::logBuild);
    connect(&document_, &Document::vendorChanged, this, &ReportTabs::logVendor);
    connect(&session_.runs, &RunHistory::added, this, &ReportTabs::logRun);
    connect(&session_.installer, &ToolInstaller::installed, this,
            [this](const QString& title) { session_.log(tr("Installed %1").arg(title)); });
}

void ReportTabs::addAnalysisCommands(QMenu& menu) const {
    for (const AnalysisPage* page : diagnoses_) menu.addAction(page->command());
    menu.addMenu(experiments_->menu());
}

void ReportTabs::bringUp(QWidget* tab) {
    parentWidget()->show();
    setCurrentWidget(tab);
}

void ReportTabs::askForTraceClock() {
    constexpr double mega = 1e6;
    bool accepted = false;
    const double megahertz = QInputDialog::getDouble(
        this, tr("Trace Clock"), tr("Ticks on the device, in MHz:"),
        document_.trace()->clockHz.value_or(nanosecondClockHz) / mega, 0.001, mega, 3, &accepted);
    if (accepted) document_.setTraceClock(megahertz * mega);
}

void ReportTabs::askForNote() {
    const std::size_t run = session_.runs.current().value();
    bool accepted = false;
    const QString note = QInputDialog::getText(
        this, tr("Note"), tr("A note on run %1:").arg(run + 1), QLineEdit::Normal,
        text(document_.project().runs[run].note), &accepted);
    if (accepted && run < document_.project().runs.size())
        session_.runs.setNote(run, note.trimmed().toStdString());
}

void ReportTabs::showContent() {
    const OpenedProgram* program = document_.program();
    const bool isTrace = document_.trace() != nullptr;
    setTabVisible(indexOf(estimates_), false);
    setTabVisible(indexOf(contents_), program != nullptr);
    for (QWidget* tab : std::initializer_list<QWidget*>{results_, accuracy_, memory_})
        setTabVisible(indexOf(tab), !isTrace);
    for (QWidget* tab : diagnoses_) setTabVisible(indexOf(tab), document_.isModel());
    setTabVisible(indexOf(experiments_), document_.isModel());
    setCurrentWidget(isTrace ? static_cast<QWidget*>(profile_) : results_);
    if (program != nullptr) {
        methods_->setTable(report::methodTable(*program->contents));
        sizes_->setTable(report::sizeTable(*program->contents));
        if (document_.project().runs.empty()) setCurrentWidget(contents_);
    }
    showRuns();
}

void ReportTabs::showRuns() {
    results_->setRuns(document_.project().runs, session_.runs.current());
    showProfile();
    showProblems();
}

views::Profile ReportTabs::profile() const {
    views::Profile profile;
    if (const OpenedTrace* trace = document_.trace()) {
        for (const OperatorTime& time :
             profileOf(trace->summary, trace->clockHz.value_or(nanosecondClockHz))) {
            profile.entries.push_back({time});
        }
        profile.subject = trace->clockHz
                              ? tr("At %1 MHz").arg(views::numberText(*trace->clockHz / 1e6))
                              : tr("At an unknown clock");
        if (!trace->clockHz) profile.unit = report::TimeUnit::Ticks;
    } else if (const auto index = session_.runs.current()) {
        const RunRecord& run = document_.project().runs[*index];
        const views::PlanIndex* planIndex = index_.get();
        const bool isShown = planIndex != nullptr && session_.runs.isOfPlan(run);
        for (const OperatorTime& time : run.result.profile) {
            views::Selection target;
            for (const std::string& origin : time.origins) target.origins << text(origin);
            // The model may have been exported again since, so the node must still be the same.
            if (isShown && time.node && *time.node < planIndex->graph().size() &&
                planIndex->selectionOf(*time.node).origins == target.origins) {
                target = planIndex->selectionOf(*time.node);
            }
            profile.entries.push_back({time, target});
        }
        profile.provenance = counterProvenance(run.result);
        profile.latency = run.result.latency;
        profile.subject =
            (isShown ? tr("Run %1") : tr("Run %1, not the graph above")).arg(*index + 1);
    }
    return profile;
}

void ReportTabs::showProfile() {
    if (const auto index = session_.runs.current()) {
        const RunResult& result = document_.project().runs[*index].result;
        if (!result.simulator.empty() && result.profile.empty()) {
            profile_->showNothing(
                tr("Run %1 has no profile").arg(*index + 1),
                tr("It was simulated by %1, whose times say nothing about the chip.")
                    .arg(views::phrase(result.simulator)));
            return;
        }
    }
    profile_->setProfile(profile());
    profile_->setSelection(document_.selection());
}

/// Only while it is in front, since it reads the whole program.
void ReportTabs::showMemory() {
    if (currentWidget() != memory_) return;
    const OpenedProgram* program = document_.program();
    if (!document_.plan()) {
        memory_->clear();
        return;
    }
    if (const BuildPtr& build = document_.build()) {
        memory_->setMemory(views::memoryOf(*index_.get()), build->memory, document_.recipe());
        const Result<ProgramContents> contents = readProgram(Bytes::join(build->program.pieces));
        memory_->setProgram(contents ? &*contents : nullptr);
    } else if (program != nullptr) {
        memory_->setMemory(views::memoryOf(*program->method),
                           accountOf(*program->contents, *program->method), document_.recipe());
        memory_->setProgram(program->contents.get());
    }
    memory_->setSelection(document_.selection());
}

/// A whole drag is one step to undo.
void ReportTabs::connectLimits() {
    const auto setter = [this](std::optional<std::uint64_t> Recipe::*limit, const QString& title) {
        return [this, limit, title](std::optional<std::uint64_t> bytes) {
            Recipe recipe = document_.recipe();
            recipe.*limit = bytes;
            if (drag_ == Drag::Pressed) {
                document_.undoStack().beginMacro(title);
                drag_ = Drag::Moved;
            }
            document_.setRecipe(std::move(recipe), title);
        };
    };
    connect(memory_, &views::MemoryPanel::ramLimitChosen, this,
            setter(&Recipe::maxRam, tr("Limit the RAM")));
    connect(memory_, &views::MemoryPanel::flashLimitChosen, this,
            setter(&Recipe::maxFlash, tr("Limit the Flash")));
    connect(memory_, &views::MemoryPanel::dragChanged, this, [this](bool dragging) {
        if (std::exchange(drag_, dragging ? Drag::Pressed : Drag::None) == Drag::Moved)
            document_.undoStack().endMacro();
    });
}

/// The tab comes with the first estimate, and stays while the next is on its way.
void ReportTabs::showEstimates() {
    const int tab = indexOf(estimates_);
    if (document_.stages().finishing()) {
        estimates_->showNothing(tr("Waiting for %1").arg(text(document_.stages().vendorTitle())),
                                tr("Its estimates for this recipe appear here when it is done."));
        return;
    }
    std::optional<CostEstimate> cost = document_.plan() ? costOf(*document_.plan()) : std::nullopt;
    const bool isNew = cost && !isTabVisible(tab);
    if (!cost && currentIndex() == tab) setCurrentWidget(results_);
    setTabVisible(tab, cost.has_value());
    if (!cost) return;
    estimates_->setEstimate(*std::move(cost), *index_.get());
    estimates_->setSelection(document_.selection());
    if (isNew && currentWidget() == results_ && document_.project().runs.empty())
        setCurrentIndex(tab);
}

void ReportTabs::showProblems() {
    std::vector<views::Problem> problems = warningsOf(session_);
    if (document_.buildError()) {
        problems.push_back(
            views::problemOf(Severity::Error, tr("Not built"), *document_.buildError()));
    }
    if (const auto problem = vendorProblemOf(document_)) problems.push_back(*problem);
    if (const BuildPtr& build = document_.build(); build && build->misfit)
        problems.push_back(views::problemOf(Severity::Error, tr("Does not fit"), *build->misfit));
    if (const views::PlanIndex* planIndex = index_.get())
        appendRange(problems, views::refusalsOf(*planIndex, timesFor(session_.runs, *planIndex)));
    setTabText(indexOf(problems_),
               problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    problems_->setProblems(problems);
    problems_->setSelection(document_.selection());
}

void ReportTabs::showSelection() {
    estimates_->setSelection(document_.selection());
    profile_->setSelection(document_.selection());
    if (currentWidget() == memory_) memory_->setSelection(document_.selection());
    problems_->setSelection(document_.selection());
}

void ReportTabs::logBuild() {
    if (document_.buildError()) {
        session_.log(tr("Not built: %1").arg(views::clause(*document_.buildError())));
    } else if (const views::PlanIndex* planIndex = index_.get()) {
        session_.log(
            tr("Built %1: %2")
                .arg(views::recipeText(document_.build()->requested), planIndex->coverage()));
    }
}

void ReportTabs::logVendor() {
    if (const auto problem = vendorProblemOf(document_)) {
        session_.log(problem->message);
    } else if (const BuildPtr build = document_.stages().settled()) {
        session_.log(tr("Compiled with %1: program %2")
                         .arg(text(document_.stages().vendorTitle()),
                              views::bytesText(build->program.size())));
    }
}

void ReportTabs::logRun(std::size_t index) {
    const RunRecord& run = document_.project().runs[index];
    session_.log(tr("Run %1: %2").arg(QString::number(index + 1), views::summaryOf(run)));
    for (const QString& line : views::localized(report::boardLines(run.result))) session_.log(line);
    for (const Message& warning : run.result.warnings) session_.log(views::sentence(warning));
    if (!run.result.log.empty()) session_.logOutput(text(run.result.log).trimmed());
    if (currentWidget() != profile_ && currentWidget() != accuracy_ && currentWidget() != memory_)
        setCurrentWidget(results_);
}

}  // namespace lowerdeck::gui
