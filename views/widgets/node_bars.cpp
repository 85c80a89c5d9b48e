#include "views/widgets/node_bars.h"

#include <QSplitter>

#include "views/charts/bar_chart.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

NodeBars::NodeBars(const QString& title, QWidget* header)
    : empty_(new EmptyState(Icon::Bars, {}, {})),
      charts_(new QStackedWidget),
      chart_(new BarChart),
      table_(new TableView(title)) {
    showChart(chart_);
    addWidget(empty_);
    addWidget(sideBySide({withHeader(new QWidget, header, charts_), table_}, {4200, 5800}));
    connect(chart_, &BarChart::chosen, this, &NodeBars::pick);
    connect(table_, &TableView::chosen, this, &NodeBars::pick);
}

void NodeBars::showNothing(const QString& headline, const QString& hint) {
    targets_.clear();
    table_->setTable({});
    empty_->setWords(headline, hint);
    setCurrentWidget(empty_);
}

void NodeBars::setTable(report::Table rows, const QStringList& modules) {
    rows.columns.insert(rows.columns.begin() + 1, {report::tr("Module")});
    for (qsizetype index = 0; report::Row & row : rows.rows)
        row.cells.insert(row.cells.begin() + 1, modules[index++].toStdString());
    rows.wideColumn = 1;
    table_->setTable(std::move(rows));
}

void NodeBars::showChart(QWidget* chart) {
    if (charts_->indexOf(chart) < 0) charts_->addWidget(chart);
    charts_->setCurrentWidget(chart);
}

void NodeBars::showBarsFor(std::vector<Selection> targets) {
    targets_ = std::move(targets);
    setCurrentIndex(1);
    setSelection(selection_);
}

void NodeBars::setSelection(const Selection& selection) {
    selection_ = selection;
    std::vector<std::size_t> touched;
    std::vector<bool> marked;
    const SelectionIndex picked(selection);
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        marked.push_back(picked.touches(targets_[index]));
        if (marked.back()) touched.push_back(index);
    }
    chart_->mark(touched);
    markElsewhere(marked);
    const auto exact = std::ranges::find(targets_, selection);
    if (touched.empty()) {
        table_->mark(std::nullopt);
    } else {
        table_->mark(exact == targets_.end() ? touched.front() : exact - targets_.begin());
    }
}

void NodeBars::pick(std::size_t index) {
    const Selection target = targets_[index];
    Q_EMIT picked(target);
    if (!target.empty()) return;
    chart_->mark({index});
    table_->mark(index);
}

}  // namespace lowerdeck::views
