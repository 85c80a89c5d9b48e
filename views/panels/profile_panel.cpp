#include "views/panels/profile_panel.h"

#include <QSplitter>

#include "views/charts/bar_chart.h"
#include "views/compiled.h"
#include "views/panels/table.h"
#include "views/panels/widgets.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

BarChart::Bar barOf(const OperatorTime& time) {
    if (time.op == "overhead" || time.op == "unattributed") {
        return {time.milliseconds, Words::tr("Other"), theme().border, Qt::Dense6Pattern};
    }
    const bool onCpu = isCpu(time.backend);
    return {time.milliseconds, backendTitle(time.backend),
            onCpu ? theme().cpu : theme().partition(0),
            onCpu ? Qt::BDiagPattern : Qt::SolidPattern};
}

}  // namespace

ProfilePanel::ProfilePanel(QWidget* parent)
    : QStackedWidget(parent), chart_(new BarChart), table_(new TableView(tr("Operators"))) {
    table_->setObjectName("operators");
    auto* both = new QSplitter;
    both->setHandleWidth(1);
    both->addWidget(chart_);
    both->addWidget(table_);
    both->setSizes({4800, 5200});
    addWidget(new EmptyState(Icon::Bars, tr("No profile yet"),
                             tr("Press Deploy to time each operator. A click on a bar then selects "
                                "its node.")));
    addWidget(both);
    connect(chart_, &BarChart::chosen, this, &ProfilePanel::pick);
    connect(table_, &TableView::chosen, this, &ProfilePanel::pick);
}

void ProfilePanel::setProfile(std::vector<Entry> entries, Provenance provenance,
                              const QString& subject) {
    entries_ = std::move(entries);
    double total = 0;
    for (const Entry& entry : entries_) total += entry.time.milliseconds;

    const QString source = provenanceText(provenance);
    std::vector<BarChart::Bar> bars;
    Table table{.columns = {{tr("Node")},
                            {tr("Operator")},
                            {tr("Runs on")},
                            {tr("Time, %1").arg(source), true},
                            {tr("Share"), true}},
                .wideColumn = 1};
    for (const Entry& entry : entries_) {
        const OperatorTime& time = entry.time;
        const QString duration = millisecondsText(time.milliseconds);
        const QString share = percentText(total > 0 ? 100 * time.milliseconds / total : 0, 1);
        bars.push_back(barOf(time));
        bars.back().tip = dotted({text(time.name), text(time.op), backendTitle(time.backend)}) +
                          '\n' + dotted({duration, share, source});
        table.rows.push_back({{text(time.name), table.rows.size()},
                              {text(time.op)},
                              {backendTitle(time.backend)},
                              {duration, time.milliseconds},
                              {share, time.milliseconds}});
    }
    chart_->setBars(std::move(bars),
                    tr("%1: %2 with the tracer on, in order of execution")
                        .arg(subject, millisecondsText(total)),
                    tr("Time (ms), %1").arg(source));
    table_->setTable(std::move(table));
    setCurrentIndex(entries_.empty() ? 0 : 1);
}

void ProfilePanel::setSelection(const Selection& selection) {
    std::vector<std::size_t> touched;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (selection.touches(entries_[index].target)) touched.push_back(index);
    }
    chart_->mark(touched);
    const auto exact = std::ranges::find(entries_, selection, &Entry::target);
    if (touched.empty()) {
        table_->mark(std::nullopt);
    } else {
        table_->mark(exact == entries_.end() ? touched.front() : exact - entries_.begin());
    }
}

void ProfilePanel::pick(std::size_t index) {
    const Selection target = entries_[index].target;
    Q_EMIT picked(target);
    if (!target.empty()) return;
    chart_->mark({index});
    table_->mark(index);
}

}  // namespace lowerdeck::views
