#include "views/diagnosis/problems_panel.h"

#include <QLabel>
#include <QLayout>
#include <QToolButton>
#include "compiler_core/inspect/coverage.h"
#include "views/common/wording.h"

namespace lowerdeck::views {

Problem problemOf(Severity severity, const QString& topic, const Error& error) {
    Problem problem{severity, topic, sentence(error)};
    if (!error.origin.empty()) problem.target.origins << text(error.origin);
    return problem;
}

std::vector<Problem> refusalsOf(const PlanIndex& planIndex, const NodeFigures& figures) {
    const bool timed = !figures.milliseconds.empty();
    const auto weightOf = [&](ValueId id) {
        if (timed) return figures.milliseconds[id].value_or(0);
        return planIndex.isOperator(id) ? workOf(planIndex.graph(), planIndex.graph()[id]) : 0;
    };
    double total = 0;
    for (ValueId id = 0; id < planIndex.graph().size(); ++id) total += weightOf(id);
    const QString shareOf =
        timed ? Words::tr("Share of time, %1").arg(provenanceText(figures.timeSource))
              : Words::tr("Share of work, estimated");
    std::vector<Problem> groups;
    QHash<QString, std::size_t> places;
    QHash<QString, std::size_t> causes;  // of the exported nodes, which may have several parts
    const auto add = [&](ValueId id, Severity severity, const QString& topic, const Error& reason) {
        const QString message = sentence(reason);
        const QStringList origins = planIndex.selectionOf(id).origins;
        const std::size_t place =
            causes.value(origins.value(0), places.value(topic + message, groups.size()));
        if (place == groups.size()) {
            groups.push_back({severity, topic, message, {}, 0, shareOf});
            places.insert(topic + message, place);
        }
        Problem& problem = groups[place];
        if (!causes.contains(origins.value(0)))
            problem.target.several = !problem.target.origins.isEmpty();
        if (!origins.isEmpty()) causes.insert(origins.front(), place);
        problem.target.origins << origins;
        *problem.share += total > 0 ? 100 * weightOf(id) / total : 0;
    };
    // What later back ends say, and a float that comes of the move, only follow from the first.
    for (const bool refused : {true, false}) {
        for (ValueId id = 0; id < planIndex.graph().size(); ++id) {
            const Placement& placement = planIndex.plan().placements[id];
            if (!planIndex.isOperator(id) || placement.refusals.empty() == refused) continue;
            if (refused) {
                const Refusal& first = placement.refusals.front();
                add(id, first.requested ? Severity::Note : Severity::Warning,
                    Words::tr("Not on %1").arg(text(first.backend->title())), first.reason);
            } else if (placement.floatReason) {
                add(id, Severity::Note, Words::tr("In float"), *placement.floatReason);
            }
        }
    }
    std::ranges::sort(groups, {},
                      [](const Problem& group) { return std::pair(-*group.share, group.message); });
    for (Problem& group : groups) group.target.origins.removeDuplicates();
    return groups;
}

report::Table tableOf(const std::vector<Problem>& problems) {
    using report::Mark;
    report::Table table{.columns = {{report::tr("Kind")},
                                    {report::tr("Reason")},
                                    {report::tr("Nodes")},
                                    {report::tr("Share")},
                                    {report::tr("Remedy")}},
                        .wideColumn = 1};
    for (const Problem& problem : problems) {
        const QStringList& names = problem.target.origins;
        const Mark mark = std::array{Mark::Error, Mark::Warning, Mark::Note}.at(
            static_cast<std::size_t>(problem.severity));
        if (problem.share) table.columns[3].title = problem.shareOf.toStdString();
        table.add(
            {report::Text(problem.topic.toStdString()).marked(mark), problem.message.toStdString(),
             report::Text(someOf(names, 2).toStdString()).tipped(someOf(names, 200).toStdString()),
             report::percent(problem.share, 1),
             dotted({withCapital(problem.cure.title), problem.cure.outcome}).toStdString()});
    }
    return table;
}

ProblemsPanel::ProblemsPanel() : table_(new TableView(tr("Problems"))), whole_(paragraph()) {
    table_->setObjectName("problems");
    addWidget(new EmptyState(Icon::Check, tr("No problems"),
                             tr("Operators that stay on the CPU are listed here, each with its "
                                "cause and a remedy. So are failures and warnings.")));
    auto* page = new QWidget;
    withHeader(page, nullptr, table_)->layout()->addWidget(whole_);
    whole_->setObjectName("wholeProblem");
    whole_->setContentsMargins(12, 6, 12, 8);
    addWidget(page);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ProblemsPanel::showWhole);
    connect(table_, &TableView::chosen, this, [this](std::size_t row) {
        const Selection target = problems_[row].target;
        if (!target.empty()) Q_EMIT picked(target);
    });
}

void ProblemsPanel::setProblems(const std::vector<Problem>& problems) {
    problems_ = problems;
    std::ranges::stable_sort(problems_, {}, &Problem::severity);
    report::Table table = tableOf(problems_);
    const auto buttons = static_cast<int>(table.columns.size());
    table.columns.emplace_back();
    for (std::size_t row = 0; row < problems_.size(); ++row) {
        // The reason needs the room more, and the line below has all of it.
        report::Text& remedy = table.rows[row].cells.back();
        remedy =
            report::Text(fontMetrics()
                             .elidedText(text(remedy.words), Qt::ElideRight, window()->width() / 4)
                             .toStdString())
                .tipped(remedy);
        table.rows[row].cells.emplace_back(problems_[row].cure.recipe ? " " : "");
    }
    table_->setTable(std::move(table));
    for (std::size_t row = 0; row < problems_.size(); ++row) {
        if (!problems_[row].cure.recipe) continue;
        QToolButton* apply = segment("applyCure", tr("Apply"));
        apply->setProperty("role", "cure");
        // Later, since the edit replaces this button.
        connect(
            apply, &QToolButton::clicked, this,
            [this, cure = problems_[row].cure] { Q_EMIT cureChosen(cure); }, Qt::QueuedConnection);
        table_->setCellWidget(row, buttons, apply);
    }
    setCurrentIndex(problems_.empty() ? 0 : 1);
    showWhole();
}

/// The marked row in full; or else the first that has a cure.
void ProblemsPanel::showWhole() {
    const std::vector<std::size_t> marked = table_->markedRows();
    auto shown = std::ranges::find_if(
        problems_, [](const Problem& each) { return each.cure.recipe.has_value(); });
    if (shown == problems_.end()) shown = problems_.begin();
    if (!marked.empty() && marked.front() < problems_.size())
        shown = problems_.begin() + static_cast<std::ptrdiff_t>(marked.front());
    if (shown == problems_.end()) return;
    const QString cure = dotted({shown->cure.title, shown->cure.outcome});
    whole_->setText(shown->message +
                    (cure.isEmpty() ? "" : ' ' + sentence(tr("Remedy: %1").arg(cure))));
}

void ProblemsPanel::setSelection(const Selection& selection) {
    auto found = std::ranges::find(problems_, selection, &Problem::target);
    if (found == problems_.end() || selection.empty()) {
        const SelectionIndex picked(selection);
        found = std::ranges::find_if(
            problems_, [&](const Problem& problem) { return picked.touches(problem.target); });
    }
    table_->mark(found == problems_.end() ? std::nullopt
                                          : std::optional<std::size_t>(found - problems_.begin()));
}

}  // namespace lowerdeck::views
