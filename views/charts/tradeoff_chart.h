#pragma once

#include <QWidget>
#include <optional>
#include <vector>

class QCustomPlot;

namespace lowerdeck::views {

/// One figure against another, a point a run. The fields are named for the usual two.
class TradeoffChart : public QWidget {
    Q_OBJECT

public:
    struct Point {
        std::size_t run = 0;
        std::optional<double> median;  // a run without one is a dotted line across the chart
        double low = 0;                // the ends of the latency's spread
        double high = 0;
        bool atLeast = false;         // the latency leaves something out, so an arrow points right
        std::optional<double> score;  // a run without one lies on the axis, as a cross
        bool quantized = false;       // a diamond, where float is a disc
        bool measured = false;        // filled; one that is simulated or estimated is hollow
        bool best = false;            // ringed
        QString tip;
        QString label;          // with none, `run` counted from 1
        std::size_t field = 0;  // the frontier joins the best points of one field
        bool faded = false;     // it is of other data, or misses the limits
    };

    struct Label {
        QString words;
        QRectF box;
        bool current = false;
    };

    TradeoffChart();

    void setPoints(std::vector<Point> points, std::optional<std::size_t> currentRun,
                   const QString& latencyTitle, const QString& scoreTitle,
                   bool scoresFromZero = false);
    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    /// None covers another, or a point. Those that find no room are left to the tooltips.
    [[nodiscard]] std::vector<Label> labels() const;
    [[nodiscard]] bool isLogarithmic() const;
    /// Where the point with this index is drawn.
    [[nodiscard]] QPoint positionOf(std::size_t index) const;

Q_SIGNALS:
    /// By a click, or from the menu that a click on overlapping points opens.
    void chosen(std::size_t run);

private:
    class Labels;

    void fitAxes(bool scoresFromZero);
    void draw(const Point& point, bool current);
    void drawFrontiers();
    /// In the axes' units.
    [[nodiscard]] QPointF placeOf(const Point& point) const;
    /// The nearest within reach, and those that lie too close to it to be told apart.
    [[nodiscard]] std::vector<const Point*> pointsNear(QPoint position) const;
    void pickAt(QPoint position);

    QCustomPlot* plot_;
    std::vector<Point> points_;
    std::optional<std::size_t> current_;
};

/// The best are those that no other of their field is as good as on both axes, and better than on
/// one. A point that has no rival is not.
void markBest(std::vector<TradeoffChart::Point>& points, bool higherIsBetter);

}  // namespace lowerdeck::views
