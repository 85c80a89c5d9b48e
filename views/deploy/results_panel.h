#pragma once

#include <QStackedWidget>
#include <span>

#include "views/charts/tradeoff_chart.h"
#include "views/deploy/run_table.h"

namespace lowerdeck::views {

class ChoiceBox;

enum class Axis : std::uint8_t { Accuracy, Latency, Size, Memory };

/// A point for each run that has either figure. A point is the best if no run on the same device
/// and data is as good on both axes and better on one; one that has no rival is not.
std::vector<TradeoffChart::Point> pointsOf(std::span<const Run> runs, Axis across, Axis up);

/// The runs, as a chart with axes to choose and as a table.
class ResultsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(QWidget* parent = nullptr);

    void setRuns(std::span<const Run> runs, std::optional<std::size_t> current);
    /// Beside the axes.
    void addCommand(QAction* action);

Q_SIGNALS:
    void chosen(std::size_t run);

private:
    ChoiceBox* addAxis(const char* name, const QString& title, Axis first, Axis& axis);
    void showRuns();

    std::vector<Run> runs_;
    std::optional<std::size_t> current_;
    Axis across_ = Axis::Latency;
    Axis up_ = Axis::Accuracy;
    QWidget* header_;
    TradeoffChart* chart_;
    TableView* table_;
};

}  // namespace lowerdeck::views
