#pragma once

#include <QStackedWidget>
#include <vector>

#include "compiler_core/report/table.h"
#include "views/values/selection.h"

namespace lowerdeck::views {

class BarChart;
class EmptyState;
class TableView;

/// A bar chart beside a table, where bar i and row i stand for the same node.
class NodeBars : public QStackedWidget {
    Q_OBJECT

public:
    void setSelection(const Selection& selection);
    /// Shows these words in place of the chart.
    void showNothing(const QString& headline, const QString& hint);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

protected:
    /// `header`, unless it is null, goes above the chart.
    NodeBars(const QString& title, QWidget* header);

    [[nodiscard]] BarChart& chart() const { return *chart_; }
    [[nodiscard]] TableView& table() const { return *table_; }
    /// Shows the table with each row's module in a second column, which takes the spare room.
    void setTable(report::Table rows, const QStringList& modules);
    /// Puts another chart in the place of the bars.
    void showChart(QWidget* chart);
    void pick(std::size_t index);
    /// For each bar, whether the selection covers it.
    virtual void markElsewhere(const std::vector<bool>& /*marked*/) {}
    /// Shows the chart and the table. A target is empty for a bar that belongs to no node.
    void showBarsFor(std::vector<Selection> targets);

private:
    EmptyState* empty_;
    QStackedWidget* charts_;
    BarChart* chart_;
    TableView* table_;
    std::vector<Selection> targets_;
    Selection selection_;
};

}  // namespace lowerdeck::views
