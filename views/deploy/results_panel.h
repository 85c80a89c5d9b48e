#pragma once

#include <QStackedWidget>
#include <span>

#include "views/charts/tradeoff_chart.h"
#include "views/deploy/run_table.h"

class QComboBox;

namespace lowerdeck::views {

enum class Axis : std::uint8_t { Accuracy, Latency, Size, Memory };

/// A point for each run that has either figure. A point is the best if no run on the same device
/// and data is as good on both axes and better on one; one that has no rival is not.
std::vector<TradeoffChart::Point> pointsOf(std::span<const RunRecord> runs, Axis across, Axis up);

/// The runs, as a chart with axes to choose and as a table.
class ResultsPanel : public QStackedWidget {
    Q_OBJECT

public:
    struct Axes {
        Axis across = Axis::Latency;
        Axis up = Axis::Accuracy;
    };

    ResultsPanel();

    [[nodiscard]] Axes axes() const;
    void setAxes(Axes axes);

    void setRuns(std::span<const RunRecord> runs, std::optional<std::size_t> current);
    /// Beside the axes.
    void addCommand(QAction* action);

Q_SIGNALS:
    void chosen(std::size_t run);

private:
    QComboBox* makeAxisBox(const char* name, const QString& title, Axis first) const;
    void showRuns();

    std::vector<RunRecord> runs_;
    std::optional<std::size_t> current_;
    QWidget* header_;
    TradeoffChart* chart_;
    TableView* table_;
    QComboBox* across_;
    QComboBox* up_;
};

}  // namespace lowerdeck::views
