#include "app/gui/results/run_comparison.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <QSplitter>
#include "app/gui/common/controls.h"
#include "app/gui/common/indexed.h"
#include "views/common/differences.h"
#include "views/deploy/run_differences.h"
#include "views/deploy/run_table.h"
#include "views/graph/graph_view.h"
#include "views/graph/plan_diagram.h"
#include "views/widgets/choice_box.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

/// "×1.8" where a node's time has changed by half, and by enough to show in the whole.
QString timeChange(const views::NodeDifference& node, double wholeMs) {
    constexpr double noise = 1.5;
    constexpr double minShare = 0.03;
    if (std::abs(node.millisecondsAfter.value_or(0) - node.millisecondsBefore.value_or(0)) <
        minShare * wholeMs)
        return {};
    if (node.millisecondsBefore.value_or(0) <= 0 || node.millisecondsAfter.value_or(0) <= 0)
        return {};
    const double ratio = *node.millisecondsAfter / *node.millisecondsBefore;
    if (ratio < noise && ratio > 1 / noise) return {};
    return RunComparison::tr("time ×%1").arg(QLocale().toString(ratio, 'f', ratio < 10 ? 2 : 0));
}

QString changeOf(const views::NodeDifference& node) {
    return node.before + " → " + node.after;
}

/// The change that most nodes have, if any. Flags on all of them would hide the others.
QString usualChange(const std::vector<views::NodeDifference>& nodes) {
    QHash<QString, std::size_t> counts;
    for (const views::NodeDifference& node : nodes) {
        if (node.changed() && 2 * ++counts[changeOf(node)] > nodes.size()) return changeOf(node);
    }
    return {};
}

}  // namespace

RunComparison::RunComparison(Document& document)
    : document_(document),
      sides_{{{new views::ChoiceBox, new views::GraphView},
              {new views::ChoiceBox, new views::GraphView}}},
      summary_(withName(views::plainLabel({}, "muted"), "differences")),
      headline_(withName(views::paragraph(), "comparisonHeadline")),
      figures_(withName(new views::TableView(tr("Figures")), "comparedFigures")),
      recipes_(withName(new views::TableView(tr("Recipes")), "comparedRecipes")) {
    setObjectName("runComparison");
    summary_->setMinimumWidth(1);
    auto* close = new QAction(tr("Back to the Graph"), this);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(10, 3, 6, 0);
    top->addWidget(summary_, 1);
    top->addWidget(withName(views::segment(close), "closeComparison"));
    auto* graphs = new QWidget;
    auto* grid = new QGridLayout(graphs);
    views::withHeader(this, nullptr, views::sideBySide({makeFindings(), graphs}, {3400, 6600}));
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addLayout(top, 0, 0, 1, 2);
    for (const int index : {0, 1}) {
        Side& side = sides_.at(index);
        views::GraphView* other = sides_.at(1 - index).graph;
        side.choice->setObjectName(index == 0 ? "leftRun" : "rightRun");
        side.choice->setAccessibleName(index == 0 ? tr("Left run") : tr("Right run"));
        side.choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        side.graph->setObjectName(index == 0 ? "leftGraph" : "rightGraph");
        for (QAction* action : side.graph->actions())
            action->setShortcutContext(Qt::WidgetShortcut);
        grid->addWidget(side.choice, 1, index);
        grid->addWidget(side.graph, 2, index);
        connect(side.choice, &views::ChoiceBox::chosen, this, [this, &side] {
            side.run = side.choice->currentIndex();
            build();
        });
        connect(side.graph, &views::GraphView::moved, other,
                [&side, other] { other->follow(*side.graph); });
        connect(side.graph, &views::GraphView::laidOut, this,
                [this, &side] { side.graph->setSelection(document_.selection()); });
        connect(side.graph, &views::GraphView::picked, &document, &Document::select);
        connect(&document, &Document::selectionChanged, this,
                [this, &side] { side.graph->setSelection(document_.selection()); });
    }
    grid->setRowStretch(2, 1);
    connect(close, &QAction::triggered, this, &RunComparison::closed);
    for (const auto signal : {&Document::opened, &Document::runsMoved}) {
        connect(&document, signal, this, [this] {
            job_.cancel();
            comparing_.cancel();
            Q_EMIT closed();
        });
    }
    connect(&document, &Document::runsChanged, this, &RunComparison::showChoices);
}

QWidget* RunComparison::makeFindings() {
    auto* findings = new QWidget;
    auto* column = new QVBoxLayout(findings);
    column->setContentsMargins({});
    column->setSpacing(0);
    headline_->setContentsMargins(12, 10, 12, 8);
    figures_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    for (views::TableView* table : {figures_, recipes_}) table->setMinimumHeight(50);
    column->addWidget(headline_);
    column->addWidget(figures_);
    column->addWidget(recipes_, 1);
    return findings;
}

void RunComparison::compareFigures() {
    const std::vector<RunRecord>& runs = document_.project().runs;
    const auto nameOf = [&](const Side& side) {
        return tr("Run %1").arg(numberOf(runs, side.run));
    };
    using Found = Result<views::RunDifferences>;
    const auto work =
        [first = runs[sides_[0].run], second = runs[sides_[1].run],
         names = std::array{nameOf(sides_[0]), nameOf(sides_[1])}](const Progress&) -> Found {
        return views::differencesOf(first, second, names);
    };
    comparing_.start({}, work, [this](const Found& found) {
        headline_->setText(found ? found->headline : views::sentence(found.error()));
        figures_->setTable(found ? found->figures : report::Table());
        recipes_->setTable(found ? found->recipes : report::Table());
    });
}

bool RunComparison::isPossible(const Document& document) {
    const auto hasRecipe = [](const RunRecord& run) { return run.recipe.has_value(); };
    const std::vector<RunRecord>& runs = document.project().runs;
    return document.isModel() && runs.size() > 1 && std::ranges::all_of(runs, hasRecipe);
}

bool RunComparison::isBusy() const {
    return job_.running() || comparing_.running() || sides_[0].graph->isLayingOut() ||
           sides_[1].graph->isLayingOut();
}

void RunComparison::start(Runs runs) {
    sides_[0].run = runs[0];
    sides_[1].run = runs[1];
    for (const Side& side : sides_) side.graph->clear(tr("Compiling…"));
    showChoices();
    build();
    sides_[0].graph->setFocus();
}

void RunComparison::showChoices() {
    std::vector<views::Choice> choices;
    for (const RunRecord& run : document_.project().runs) {
        choices.push_back(
            {QString::number(choices.size()),
             tr("Run %1: %2")
                 .arg(QString::number(numberOf(document_.project().runs, choices.size())),
                      views::labelOf(run)),
             views::text(run.note)});
    }
    for (const Side& side : sides_) side.choice->setChoices(choices, QString::number(side.run));
}

void RunComparison::build() {
    using Builds = std::array<BuildPtr, 2>;
    compareFigures();
    const std::vector<RunRecord>& runs = document_.project().runs;
    const auto work =
        [builder = document_.builder(), left = *runs[sides_[0].run].recipe,
         right = *runs[sides_[1].run].recipe](const Progress& progress) -> Result<Builds> {
        const BuildPtr first = LD_TRY(builder->build(left, progress));
        const BuildPtr second = LD_TRY(builder->build(right, progress));
        return Builds{first, second};
    };
    job_.start({}, work, [this](const Result<Builds>& builds) {
        summary_->clear();
        if (builds) {
            showBuilds(*builds);
            return;
        }
        for (const Side& side : sides_)
            side.graph->clear(tr("Not built"), views::sentence(builds.error()));
    });
}

void RunComparison::showBuilds(const std::array<BuildPtr, 2>& builds) {
    const std::array indexes{indexed(builds[0]), indexed(builds[1])};
    std::array<views::NodeFigures, 2> times;
    for (const int index : {0, 1}) {
        times.at(index) = views::timesOf(document_.project().runs[sides_.at(index).run].result,
                                         indexes.at(index));
        sides_.at(index).graph->setDiagram(
            [model = builds.at(index)->model, plan = indexes.at(index), figures = times.at(index)] {
                return views::diagramOf(plan, model->origins, {}, figures);
            });
    }
    std::array<QHash<QString, QString>, 2> marks;
    int changed = 0;
    double wholeMs = 0;
    for (const views::NodeFigures& run : times) {
        double sum = 0;
        for (const std::optional<double>& time : run.milliseconds) sum += time.value_or(0);
        wholeMs = std::max(wholeMs, sum);
    }
    const bool comparable = times[0].timeSource == times[1].timeSource;
    const auto nodes =
        views::differencesOf(builds[0]->model->origins, indexes[0], indexes[1], times[0], times[1]);
    const QString usual = usualChange(nodes);
    for (const views::NodeDifference& node : nodes) {
        changed += node.changed() ? 1 : 0;
        const bool standsOut = node.changed() && changeOf(node) != usual;
        const QString mark =
            views::dotted({standsOut ? node.after : QString(),
                           comparable && usual.isEmpty() ? timeChange(node, wholeMs) : QString()});
        if (standsOut) marks[0][node.origin] = node.before;
        if (!mark.isEmpty()) marks[1][node.origin] = mark;
    }
    for (const int index : {0, 1}) sides_.at(index).graph->setMarks(marks.at(index));
    summary_->setText(views::dotted(
        {tr("Placement or precision differs for %1").arg(views::operatorCount(changed)),
         usual.isEmpty() ? QString() : tr("unless flagged, %1").arg(usual),
         tr("partitions %1 → %2")
             .arg(builds[0]->plan.partitions.size())
             .arg(builds[1]->plan.partitions.size()),
         comparable && !times[1].milliseconds.empty()
             ? tr("times %1").arg(views::provenanceText(times[1].timeSource))
             : QString()}));
}

}  // namespace lowerdeck::gui
