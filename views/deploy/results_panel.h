#pragma once

#include <QStackedWidget>
#include <span>

#include "views/charts/tradeoff_chart.h"
#include "views/deploy/run_table.h"

class QComboBox;
class QLineEdit;

namespace lowerdeck::views {

enum class Axis : std::uint8_t { Accuracy, Latency, Size, Memory };

/// A point for each run that has either figure. Those on one device and one set of data make a
/// field, and those on other data than the current run's are faded.
std::vector<TradeoffChart::Point> pointsOf(std::span<const RunRecord> runs, Axis across, Axis up,
                                           std::optional<std::size_t> current = {});

/// The title of an axis, which says where its figures came from.
QString titleOf(Axis axis, std::span<const RunRecord> runs);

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
    /// The rows that are marked, in the order of the runs.
    [[nodiscard]] std::vector<std::size_t> selected() const;
    /// Above the table, and in its context menu.
    void addCommand(QAction* action);

Q_SIGNALS:
    void chosen(std::size_t run);
    void selectedChanged();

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
    QLineEdit* filter_;
    std::vector<std::size_t> shown_;  // the run of each row
};

}  // namespace lowerdeck::views
