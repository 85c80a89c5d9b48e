#include "app/gui/pages/report_pages.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QStackedWidget>

#include "app/gui/common/controls.h"
#include "app/gui/diagnosis/diagnosis_pages.h"
#include "app/gui/experiments/experiment.h"
#include "app/gui/pages/sections.h"
#include "app/gui/scoring/accuracy_tab.h"
#include "compiler_core/inspect/plan_cost.h"

namespace lowerdeck::gui {

ReportPages::ReportPages(Session& session, const PlanCache& index)
    : session_(session), document_(session.document), runs_(new RunsSection(session)) {
    using enum Section;
    setObjectName("reports");
    const auto tool = [this](Section section, AnalysisPage* page) {
        connect(page, &AnalysisPage::startRequested, this, [this, section] { bringUp(section); });
        page->refresh();
        return std::tuple<Section, QString, QWidget*>(section, page->title(), page);
    };
    addPage(tr("Runs"), {{Runs, tr("Runs"), runs_},
                         tool(Search, makeSearchPage(session)),
                         tool(Targets, makeTargetsPage(session)),
                         {Log, tr("Log"), makeLogSection(session, index)}});
    addPage(tr("Accuracy"), {{Scores, tr("Scores"), makeAccuracyTab(session)},
                             {Generated, tr("Text"), makeTextSection(session)},
                             tool(LayerErrors, makeLayerErrorsPage(session)),
                             tool(Sensitivity, makeRankingPage(session)),
                             tool(BoardCheck, makeBoardCheckPage(session)),
                             tool(Bisect, makeBisectPage(session))});
    addPage(tr("Speed"), {{Summary, tr("Summary"), makeSummarySection(session, index)},
                          {Profile, tr("Profile"), makeProfileSection(session, index)},
                          {Sizes, tr("By size"), makeSizesSection(session)},
                          {Estimates, tr("Estimates"), makeEstimatesSection(session, index)}});
    addPage(tr("Memory"), {{Memory, tr("Memory"), makeMemorySection(session, index)},
                           {Contents, tr("Contents"), makeContentsSection(session)}});
    const auto showCount = [this, problemsPage = count()](std::size_t count) {
        setTabText(problemsPage, count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    };

    addPage(tr("Problems"), {{Causes, tr("Causes"), makeProblemsSection(session, index, showCount)},
                             tool(Remedies, makeRemediesPage(session))});
    showCount(problemsOf(session, index.get()).size());

    connect(&document_, &Document::opened, this, &ReportPages::showContent);
    for (const auto signal : {&Document::buildChanged, &Document::vendorChanged})
        connect(&document_, signal, this, &ReportPages::followEstimate);
    connect(&session.runs, &RunHistory::changed, this, &ReportPages::followRun);
    connect(&session.runs, &RunHistory::added, this, [this] {
        if (!isAmong(current(), {Scores, Generated, Summary, Profile, Sizes, Memory}))
            setCurrent(Runs);
    });
    showContent();
}

void ReportPages::addPage(const QString& title,
                          const std::vector<std::tuple<Section, QString, QWidget*>>& sections) {
    auto* page = new QWidget;
    auto* bodies = new QStackedWidget;
    auto* list = withName(new QWidget, "sections");
    auto* buttons = new QButtonGroup(list);
    auto* column = new QVBoxLayout(list);
    list->setAttribute(Qt::WA_StyledBackground);
    list->setMinimumWidth(108);
    column->setContentsMargins(6, 6, 7, 0);
    column->setSpacing(2);
    for (const auto& [section, name, body] : sections) {
        auto* button = new QPushButton(name);
        button->setProperty("role", "section");
        button->setFocusPolicy(Qt::TabFocus);
        button->setCheckable(true);
        button->setChecked(column->isEmpty());
        column->addWidget(button);
        button->show();  // so that `isHidden` tells whether it is offered
        buttons->addButton(button, bodies->addWidget(body));
        entries_[section] = {count(), button, body};
    }
    column->addStretch();
    connect(buttons, &QButtonGroup::idClicked, bodies, &QStackedWidget::setCurrentIndex);
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(list);
    row->addWidget(bodies, 1);
    addTab(page, title);
}

Section ReportPages::current() const {
    return std::ranges::find_if(entries_,
                                [this](const auto& each) {
                                    return each.second.page == currentIndex() &&
                                           each.second.button->isChecked();
                                })
        ->first;
}

void ReportPages::setCurrent(Section section) {
    const Entry& entry = entries_.at(section);
    if (entry.button->isHidden()) return;
    entry.button->click();
    setCurrentIndex(entry.page);
}

void ReportPages::bringUp(Section section) {
    parentWidget()->show();
    setCurrent(section);
}

QAction* ReportPages::commandOf(Section section) const {
    return qobject_cast<AnalysisPage*>(entries_.at(section).body)->command();
}

void ReportPages::addAnalysisCommands(QMenu& menu) {
    using enum Section;
    for (const Section section : {LayerErrors, Sensitivity, BoardCheck})
        menu.addAction(commandOf(section));
    QMenu* experiments = menu.addMenu(tr("E&xperiments"));
    for (const Section section : {Remedies, Search, Bisect, Targets})
        experiments->addAction(commandOf(section));
    experiments->addSeparator();
    QAction* afresh = experiments->addAction(tr("Search &Afresh"), this, [this] {
        bringUp(Search);
        session_.analyses.startSearch(Analyses::Resume::No);
    });
    afresh->setEnabled(commandOf(Search)->isEnabled());
    connect(commandOf(Search), &QAction::enabledChanged, afresh, &QAction::setEnabled);
}

/// A page with one section needs no list of them, and one with none is left out.
void ReportPages::offer(Section section, bool offered) {
    const Entry& entry = entries_.at(section);
    entry.button->setVisible(offered);
    QList<QAbstractButton*> left = entry.button->group()->buttons();
    left.removeIf([](const QAbstractButton* button) { return button->isHidden(); });
    if (!left.isEmpty() && !left.contains(entry.button->group()->checkedButton()))
        left.front()->click();
    entry.button->parentWidget()->setVisible(left.size() > 1);
    if (isTabVisible(entry.page) == left.isEmpty()) setTabVisible(entry.page, !left.isEmpty());
}

void ReportPages::showContent() {
    using enum Section;
    const bool isTrace = document_.trace() != nullptr;
    const bool isProgram = document_.program() != nullptr;
    for (const auto& [section, entry] : entries_) {
        const bool isTool = qobject_cast<AnalysisPage*>(entry.body) != nullptr;
        offer(section,
              isTool ? document_.isModel() : !isTrace || isAmong(section, {Log, Profile, Causes}));
    }
    offer(Contents, isProgram);
    followEstimate();
    followRun();
    const Section first = isProgram && document_.project().runs.empty() ? Contents : Runs;
    setCurrent(isTrace ? Profile : first);
}

/// The section comes with the first estimate, and stays while the next is on its way.
void ReportPages::followEstimate() {
    if (document_.stages().finishing() && !entries_.at(Section::Estimates).button->isHidden())
        return;
    offer(Section::Estimates, document_.plan() && costOf(*document_.plan()));
}

void ReportPages::followRun() {
    const RunResult& result = currentResult(session_);
    offer(Section::Generated, result.generation.has_value());
    offer(Section::Sizes, !result.bySize.empty() || (result.generation && result.latency));
}

}  // namespace lowerdeck::gui
