#pragma once

#include <QStackedWidget>
#include <span>

#include "views/panels/table.h"
#include "views/run.h"

namespace lowerdeck::views {

class TradeoffChart;

Table tableOf(std::span<const Run> runs);
/// A run in one line, for the log.
QString summaryOf(const Run& run);

/// The runs, as a chart of accuracy against latency and as a table.
class ResultsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(QWidget* parent = nullptr);

    void setRuns(std::span<const Run> runs, std::optional<std::size_t> current);

Q_SIGNALS:
    void chosen(std::size_t run);

private:
    TradeoffChart* chart_;
    TableView* table_;
};

}  // namespace lowerdeck::views
