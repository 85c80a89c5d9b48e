#pragma once

#include <QWidget>
#include <optional>
#include <vector>

class QCustomPlot;

namespace lowerdeck::views {

/// Accuracy against latency, a point a run.
class TradeoffChart : public QWidget {
    Q_OBJECT

public:
    struct Point {
        std::size_t run = 0;
        double median = 0;
        double low = 0;  // the ends of the latency's spread
        double high = 0;
        std::optional<double> score;  // a run without one lies on the axis, as a cross
        bool quantized = false;       // a diamond, where float is a disc
        QString tip;
    };

    explicit TradeoffChart(QWidget* parent = nullptr);

    void setPoints(std::vector<Point> points, std::optional<std::size_t> currentRun,
                   const QString& latencyTitle, const QString& scoreTitle);
    /// Where the point with this index is drawn.
    [[nodiscard]] QPoint positionOf(std::size_t index) const;

Q_SIGNALS:
    void chosen(std::size_t run);

private:
    void fitAxes();
    void draw(const Point& point, bool current);
    [[nodiscard]] double heightOf(const Point& point) const;
    [[nodiscard]] const Point* pointNear(QPoint position) const;

    QCustomPlot* plot_;
    std::vector<Point> points_;
};

}  // namespace lowerdeck::views
