#include "app/gui/results/report_tabs.h"

#include <QInputDialog>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTime>

#include "app/gui/results/notices.h"
#include "app/gui/scoring/accuracy_tab.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/program_tables.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/boards/board.h"
#include "device_connectors/saved_devices.h"
#include "views/common/differences.h"
#include "views/common/wording.h"
#include "views/deploy/estimates_panel.h"
#include "views/deploy/results_panel.h"
#include "views/memory/memory_panel.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {

using views::text;

views::NodeFigures timesFor(const Document& document, const views::Compiled& compiled) {
    const std::optional<std::size_t> run = document.currentRun();
    if (run && document.isOfPlan(document.project().runs[*run])) {
        views::NodeFigures times = views::timesOf(document.project().runs[*run].result, compiled);
        if (!times.milliseconds.empty()) return times;
    }
    return views::estimatedTimesOf(compiled);
}

ReportTabs::ReportTabs(Document& document, const std::optional<views::Compiled>& compiled)
    : document_(document),
      compiled_(compiled),
      results_(new views::ResultsPanel),
      accuracy_(new AccuracyTab(document)),
      profile_(new views::ProfilePanel),
      estimates_(new views::EstimatesPanel),
      memory_(new views::MemoryPanel),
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
    addTab(memory_, tr("Memory"));
    addTab(estimates_, tr("Estimates"));
    addTab(contents_, tr("Contents"));
    addTab(problems_, tr("Problems"));
    addTab(log_, tr("Log"));
    setTabVisible(indexOf(estimates_), false);
    setTabVisible(indexOf(contents_), false);

    connect(results_, &views::ResultsPanel::chosen, &document, &Document::restoreRun);
    connect(profile_, &views::ProfilePanel::picked, &document, &Document::select);
    connect(estimates_, &views::EstimatesPanel::picked, &document, &Document::select);
    connect(memory_, &views::MemoryPanel::picked, &document, &Document::select);
    connect(this, &QTabWidget::currentChanged, this, &ReportTabs::showMemory);
    connect(&document, &Document::reloaded, this, [this](const Recipe& stale) {
        log(tr("Reloaded %1").arg(text(document_.project().model.location)));
        for (const QString& edit : views::localized(report::editTexts(stale)))
            log(tr("No longer matches: %1").arg(edit));
    });
    connect(problems_, &views::ProblemsPanel::picked, &document, &Document::select);
    connect(&document, &Document::opened, this, &ReportTabs::showSubject);
    connect(&document, &Document::runsChanged, this, &ReportTabs::showRuns);
    connect(&document, &Document::runAdded, this, &ReportTabs::logRun);
    connect(&document, &Document::settingsChanged, this, &ReportTabs::showProblems);
    connect(&document, &Document::selectionChanged, this, &ReportTabs::showSelection);
    connect(&document, &Document::buildChanged, this, [this] {
        logBuild();
        showProfile();
        showMemory();
        showEstimates();
        showProblems();
    });
    connect(&document, &Document::vendorChanged, this, [this] {
        logVendor();
        showMemory();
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

void ReportTabs::askForNote() {
    const std::size_t run = document_.currentRun().value();
    bool accepted = false;
    const QString note = QInputDialog::getText(
        this, tr("Note"), tr("A note on run %1:").arg(run + 1), QLineEdit::Normal,
        text(document_.project().runs[run].note), &accepted);
    if (accepted && run < document_.project().runs.size())
        document_.setRunNote(run, note.trimmed().toStdString());
}

void ReportTabs::addRunCommand(QAction* action) {
    results_->addCommand(action);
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
        methods_->setTable(report::methodTable(*subject.contents));
        sizes_->setTable(report::sizeTable(*subject.contents));
        if (document_.project().runs.empty()) setCurrentWidget(contents_);
    }
    setTabVisible(indexOf(memory_), subject.kind != Subject::Kind::Trace);
    showRuns();
}

void ReportTabs::showRuns() {
    results_->setRuns(document_.project().runs, document_.currentRun());
    showProfile();
    showProblems();
}

views::Profile ReportTabs::profile() const {
    views::Profile profile;
    if (document_.subject().kind == Subject::Kind::Trace) {
        for (const OperatorTime& time : profileOf(document_.subject().trace, traceClockHz_)) {
            profile.entries.push_back({time});
        }
        profile.subject = tr("At %1 MHz").arg(views::numberText(traceClockHz_ / 1e6));
    } else if (const auto index = document_.currentRun()) {
        const views::Run& run = document_.project().runs[*index];
        const bool isShown = compiled_ && document_.isOfPlan(run);
        for (const OperatorTime& time : run.result.profile) {
            views::Selection target;
            for (const std::string& origin : time.origins) target.origins << text(origin);
            // The model may have been exported again since, so the node must still be the same.
            if (isShown && time.node && *time.node < compiled_->graph().size() &&
                compiled_->selectionOf(*time.node).origins == target.origins) {
                target = compiled_->selectionOf(*time.node);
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
    if (const auto index = document_.currentRun()) {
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

views::MemoryUse ReportTabs::memory() const {
    const Subject& subject = document_.subject();
    return subject.contents ? views::memoryOf(**subject.contents->method(subject.method))
                            : views::memoryOf(*compiled_);
}

/// Only while it is in front, since it reads the whole program.
void ReportTabs::showMemory() {
    if (currentWidget() != memory_) return;
    if (!compiled_) {
        memory_->clear();
        return;
    }
    memory_->setMemory(memory());
    memory_->setSelection(document_.selection());
    if (const BuildPtr& build = document_.build()) {
        const Result<ProgramContents> contents = readProgram(Bytes::join(build->program.pieces));
        memory_->setProgram(contents ? &*contents : nullptr);
    } else {
        memory_->setProgram(document_.subject().contents.get());
    }
    std::vector<views::BoardRoom> boards;
    for (const Board& board : listBoards().boards) {
        const std::size_t ram = board.memory.ram > 0
                                    ? board.memory.ram
                                    : board.memory.methodPool + board.memory.tempPool;
        if (ram > 0)
            boards.push_back({text(board.name), text(board.title), ram, board.memory.program});
    }
    const Result<DeviceSettings> device = findDevice(document_.project().device);
    memory_->setBoards(std::move(boards), device ? text(device->option("board")) : QString());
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

std::vector<views::Problem> ReportTabs::problems() const {
    std::vector<views::Problem> problems = warningsOf(document_);
    if (document_.buildError()) {
        problems.push_back(
            views::problemOf(Severity::Error, tr("Not built"), *document_.buildError()));
    }
    if (const auto problem = vendorProblemOf(document_)) problems.push_back(*problem);
    if (compiled_)
        std::ranges::move(views::refusalsOf(*compiled_, timesFor(document_, *compiled_)),
                          std::back_inserter(problems));
    return problems;
}

void ReportTabs::showProblems() {
    const std::vector<views::Problem> problems = this->problems();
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
    for (const QString& line : views::localized(report::boardLines(run.result))) log(line);
    for (const Message& warning : run.result.warnings) log(views::sentence(warning));
    if (!run.result.log.empty()) log_->appendPlainText(text(run.result.log).trimmed());
    if (currentWidget() != profile_ && currentWidget() != accuracy_ && currentWidget() != memory_)
        setCurrentWidget(results_);
}

}  // namespace lowerdeck::gui
