#include "views/panels/problems_panel.h"

#include "compiler_core/backends/targets.h"
#include "views/panels/table.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

QString namesOf(const Selection& target) {
    constexpr int mostNames = 2;
    const QString first = target.origins.mid(0, mostNames).join(", ");
    const qsizetype rest = target.origins.size() - mostNames;
    return rest > 0 ? Words::tr("%1 and %2 more").arg(first, QString::number(rest)) : first;
}

}  // namespace

Problem problemOf(Severity severity, const QString& topic, const Error& error) {
    Problem problem{severity, topic, sentence(error)};
    if (!error.origin.empty()) problem.target.origins << text(error.origin);
    return problem;
}

std::vector<Problem> refusalsOf(const Compiled& compiled) {
    struct Group {
        Problem problem;
        std::int64_t work = 0;
    };
    std::vector<Group> groups;
    QHash<QString, std::size_t> places;
    const auto add = [&](ValueId id, Severity severity, const QString& topic, const Error& reason) {
        const QString message = sentence(reason);
        const std::size_t place = places.value(topic + message, groups.size());
        if (place == groups.size()) groups.push_back({{severity, topic, message}});
        places.insert(topic + message, place);
        const Node& node = compiled.graph()[id];
        groups[place].problem.target.origins << compiled.selectionOf(id).origins;
        groups[place].work +=
            multiplyAccumulates(compiled.graph(), node) + elementCount(node.type.shape);
    };
    for (ValueId id = 0; id < compiled.graph().size(); ++id) {
        if (!compiled.isOperator(id)) continue;
        const Placement& placement = compiled.plan().placements[id];
        for (const Refusal& refusal : placement.refusals) {
            add(id, refusal.requested ? Severity::Note : Severity::Warning,
                Words::tr("Not on %1").arg(text(refusal.backend->title())), refusal.reason);
        }
        if (placement.floatReason)
            add(id, Severity::Note, Words::tr("In float"), *placement.floatReason);
    }
    std::ranges::sort(groups, {}, [](const Group& group) {
        return std::pair(-group.work, group.problem.message);
    });
    std::vector<Problem> problems;
    for (Group& group : groups) {
        group.problem.target.origins.removeDuplicates();
        problems.push_back(std::move(group.problem));
    }
    return problems;
}

ProblemsPanel::ProblemsPanel(QWidget* parent)
    : QStackedWidget(parent), table_(new TableView(tr("Problems"))) {
    table_->setObjectName("problems");
    addWidget(
        new EmptyState(Icon::Check, tr("No problems"),
                       tr("Operators that a back end refuses are listed here with the reason, "
                          "as are failures and warnings.")));
    addWidget(table_);
    connect(table_, &TableView::chosen, this, [this](std::size_t row) {
        const Selection target = problems_[row].target;
        if (!target.empty()) Q_EMIT picked(target);
    });
}

void ProblemsPanel::setProblems(const std::vector<Problem>& problems) {
    problems_.clear();
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        std::ranges::copy_if(problems, std::back_inserter(problems_),
                             [&](const Problem& problem) { return problem.severity == severity; });
    }
    Table table{.columns = {{tr("Kind")}, {tr("Reason")}, {tr("Nodes")}}, .wideColumn = 1};
    for (const Problem& problem : problems_) {
        table.rows.push_back({{problem.topic, {}, {}, iconOf(problem.severity)},
                              {problem.message},
                              {namesOf(problem.target)}});
    }
    table_->setTable(std::move(table));
    setCurrentIndex(problems_.empty() ? 0 : 1);
}

void ProblemsPanel::setSelection(const Selection& selection) {
    auto found = std::ranges::find(problems_, selection, &Problem::target);
    if (found == problems_.end() || selection.empty()) {
        found = std::ranges::find_if(
            problems_, [&](const Problem& problem) { return selection.touches(problem.target); });
    }
    table_->mark(found == problems_.end() ? std::nullopt
                                          : std::optional<std::size_t>(found - problems_.begin()));
}

}  // namespace lowerdeck::views
