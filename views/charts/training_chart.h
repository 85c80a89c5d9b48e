#pragma once

#include <QWidget>
#include <optional>

class QCustomPlot;

namespace lowerdeck::views {

/// Loss and accuracy, a point a step. Each is drawn faintly, and smoothed on top of that.
class TrainingChart : public QWidget {
    Q_OBJECT

public:
    TrainingChart();

    void reset(std::int64_t steps, const QString& accuracyTitle);
    void append(double loss, std::optional<double> accuracy);
    [[nodiscard]] int pointCount() const;

private:
    QCustomPlot* plot_;
    double smoothing_ = 1;  // the weight of the latest step
};

}  // namespace lowerdeck::views
