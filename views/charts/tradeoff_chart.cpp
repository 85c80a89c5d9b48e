#include "views/charts/tradeoff_chart.h"

#include <QMenu>

#include <map>
#include <numeric>
#include "views/charts/plot.h"
#include "views/common/label_places.h"
#include "views/common/wording.h"

namespace lowerdeck::views {

/// They are placed as they are drawn, since only then is the size of the plot known.
class TradeoffChart::Labels : public QCPLayerable {
public:
    explicit Labels(const TradeoffChart& chart)
        : QCPLayerable(chart.plot_, "axes"), chart_(chart) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(true);
    }

    void draw(QCPPainter* painter) override {
        painter->setFont(views::font(TextStyle::SmallStrong));
        for (const Label& label : chart_.labels()) {
            painter->setPen(label.current ? theme().accent : theme().muted);
            painter->drawText(label.box, Qt::AlignCenter, label.words);
        }
    }

private:
    const TradeoffChart& chart_;
};

TradeoffChart::TradeoffChart() : plot_(themedPlot(this)) {
    new Labels(*this);  // the plot owns it
    setObjectName("tradeoff");
    setAccessibleName(tr("Accuracy against latency"));
    connect(plot_, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* event) {
        if (event->button() == Qt::LeftButton) pickAt(event->pos());
    });
    connect(plot_, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        QStringList tips;
        for (const Point* point : pointsNear(event->pos())) tips << point->tip;
        plot_->setCursor(tips.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
        plot_->setToolTip(plainTip(tips.mid(0, 3).join("\n\n")));
    });
}

void TradeoffChart::pickAt(QPoint position) {
    const std::vector<const Point*> near = pointsNear(position);
    if (near.size() == 1) Q_EMIT chosen(near.front()->run);
    if (near.size() <= 1) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Point* point : near) {
        const QString title = tr("%1: %2").arg(point->label, point->tip.section('\n', 0, 0));
        menu->addAction(withoutMnemonics(title), this,
                        [this, run = point->run] { Q_EMIT chosen(run); });
    }
    menu->popup(plot_->mapToGlobal(position));
}

void TradeoffChart::setPoints(std::vector<Point> points, std::optional<std::size_t> currentRun,
                              const QString& latencyTitle, const QString& scoreTitle,
                              bool scoresFromZero) {
    points_ = std::move(points);
    current_ = currentRun;
    for (Point& point : points_) {
        if (point.label.isEmpty()) point.label = QString::number(point.run + 1);
    }
    plot_->clearPlottables();
    plot_->clearItems();
    plot_->xAxis->setLabel(latencyTitle);
    plot_->yAxis->setLabel(scoreTitle);
    fitAxes(scoresFromZero);
    drawFrontiers();
    for (const bool current : {false, true}) {  // the current one on top
        for (const Point& point : points_) {
            if ((point.run == currentRun) == current) draw(point, current);
        }
    }
    plot_->replot(isVisible() ? QCustomPlot::rpRefreshHint : QCustomPlot::rpQueuedReplot);
}

void TradeoffChart::fitAxes(bool scoresFromZero) {
    std::optional<QCPRange> across;
    std::optional<QCPRange> scores;
    const auto widen = [](std::optional<QCPRange>& range, double value) {
        if (!range) range = QCPRange(value, value);
        range->expand(value);
    };
    double farthest = 0;
    for (const Point& point : points_) {
        if (point.median > 0) widen(across, *point.median);
        if (point.score) widen(scores, *point.score);
        // One slow inference must not push all the points into a corner.
        farthest = std::max(farthest, std::min(point.high, 2 * point.median.value_or(0)));
    }
    constexpr double widestLinear = 12;
    if (across && across->upper > widestLinear * across->lower) {
        plot_->xAxis->setScaleType(QCPAxis::stLogarithmic);
        plot_->xAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
        plot_->xAxis->setRange(across->lower / 2, across->upper * 2.2);
        plot_->xAxis->setLabel(tr("%1; log scale").arg(plot_->xAxis->label()));
    } else {
        // Latency starts at zero and the scores span at least a point, so that noise does not look
        // big.
        plot_->xAxis->setScaleType(QCPAxis::stLinear);
        plot_->xAxis->setTicker(QSharedPointer<QCPAxisTicker>::create());
        plot_->xAxis->setRange(0, across ? farthest * 1.12 : 1);
    }
    const QCPRange range = scores.value_or(QCPRange(0, 1));
    const double margin = std::max(range.size() * 0.14, (1 - range.size()) / 2);
    plot_->yAxis->setRange(range.lower - margin, range.upper + margin);
    if (scoresFromZero) plot_->yAxis->setRange(0, range.upper * 1.3);
    plot_->xAxis->setTickLabels(across.has_value());
    plot_->yAxis->setTickLabels(scores.has_value());
}

bool TradeoffChart::isLogarithmic() const {
    return plot_->xAxis->scaleType() == QCPAxis::stLogarithmic;
}

/// Steps, since nothing was run between two points.
void TradeoffChart::drawFrontiers() {
    std::map<std::size_t, QCPGraph*> frontiers;
    for (const Point& point : points_) {
        if (!point.best || point.faded || !point.median || !point.score) continue;
        QCPGraph*& frontier = frontiers[point.field];
        if (frontier == nullptr) {
            frontier = plot_->addGraph();
            frontier->setName("frontier");
            frontier->setLineStyle(QCPGraph::lsStepLeft);
            frontier->setPen(QPen(theme().wash(theme().good, 0.6F), 1.6));
        }
        frontier->addData(*point.median, *point.score);
    }
    for (const auto& [field, frontier] : frontiers)
        frontier->addData(plot_->xAxis->range().upper,
                          frontier->dataMainValue(frontier->dataCount() - 1));
}

QPointF TradeoffChart::placeOf(const Point& point) const {
    const QCPRange range = plot_->yAxis->range();
    return {point.median.value_or(plot_->xAxis->range().upper),
            point.score.value_or(range.lower + range.size() * 0.06)};
}

void TradeoffChart::draw(const Point& point, bool current) {
    QColor color = current ? theme().accent : theme().muted;
    if (point.faded) color = theme().border;
    const QPointF place = placeOf(point);
    QCPGraph* graph = plot_->addGraph();
    graph->addData(place.x(), place.y());
    if (!point.median) {
        graph->addData(plot_->xAxis->range().lower, place.y());
        graph->setPen(QPen(color, current ? 1.6 : 1, Qt::DotLine));
        return;
    }
    const auto scored = point.quantized ? QCPScatterStyle::ssDiamond : QCPScatterStyle::ssCircle;
    graph->setScatterStyle({point.score ? scored : QCPScatterStyle::ssCross,
                            QPen(color, current ? 2 : 1.4),
                            QBrush(point.measured ? color : theme().surface),
                            (point.quantized ? 11.0 : 8.0) + (current ? 2 : 0)});
    if (point.best && !point.faded) {
        QCPGraph* ring = plot_->addGraph();
        ring->addData(place.x(), place.y());
        ring->setScatterStyle({QCPScatterStyle::ssCircle, theme().good, 19});
    }
    if (point.atLeast) {
        auto* arrow = new QCPItemLine(plot_);
        auto* anchor = new QCPItemTracer(plot_);
        anchor->setStyle(QCPItemTracer::tsNone);
        anchor->position->setCoords(place);
        arrow->start->setParentAnchor(anchor->position);
        arrow->end->setParentAnchor(anchor->position);
        arrow->start->setCoords(8, 0);  // in pixels from it
        arrow->end->setCoords(19, 0);
        arrow->setHead({QCPLineEnding::esLineArrow, 6, 4});
        arrow->setPen(QPen(color, 1));
    }
    if (point.low == point.high) return;

    auto* spread = new QCPErrorBars(plot_->xAxis, plot_->yAxis);  // the plot owns it
    spread->setDataPlottable(graph);
    spread->setErrorType(QCPErrorBars::etKeyError);
    spread->addData(place.x() - point.low, point.high - place.x());
    spread->setPen(QPen(color, 1));
    spread->setWhiskerWidth(6);
    spread->setSymbolGap(11);
}

/// Points that all but coincide share one. The current point and the best choose first.
std::vector<TradeoffChart::Label> TradeoffChart::labels() const {
    constexpr double reach = 9;
    constexpr qsizetype maxNames = 3;
    LabelPlaces places;
    std::vector<std::size_t> order(points_.size());
    std::iota(order.begin(), order.end(), 0);
    for (const std::size_t index : order) {
        const Point& point = points_[index];
        const QPointF center = positionOf(index);
        if (!point.median) {
            places.avoid({0, center.y() - 1, center.x(), 2});
            continue;
        }
        const double radius = point.best ? 10 : 7;
        places.avoid({center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
        places.avoid({QPointF(plot_->xAxis->coordToPixel(point.low), center.y() - 3),
                      QPointF(plot_->xAxis->coordToPixel(point.high) + (point.atLeast ? 19 : 1),
                              center.y() + 3)});
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(points_[index].run != current_, !points_[index].best);
    });
    const QFontMetricsF metrics(views::font(TextStyle::SmallStrong));
    std::vector<Label> labels;
    while (!order.empty()) {
        const Point& point = points_[order.front()];
        const QPointF center = positionOf(order.front());
        QStringList names;
        std::erase_if(order, [&](std::size_t other) {
            if (QLineF(center, positionOf(other)).length() >= reach) return false;
            names << points_[other].label;
            return true;
        });
        if (names.size() > maxNames) names = names.mid(0, maxNames - 1) << "…";
        const QString words =
            point.median ? names.join(", ") : tr("%1: no latency").arg(names.join(", "));
        QRectF box(0, 0, metrics.horizontalAdvance(words) + 8, 12);
        std::vector<QRectF> candidates;
        for (const double away : {11, 17}) {
            for (const QPointF side : {QPointF(0, -1),
                                       {0, 1},
                                       {1, 0},
                                       {-1, 0},
                                       {0.8, -0.8},
                                       {-0.8, -0.8},
                                       {0.8, 0.8},
                                       {-0.8, 0.8},
                                       {-1, -0.6},
                                       {-1, 0.6}}) {
                box.moveCenter(center + QPointF(side.x() * (away + box.width() / 2),
                                                side.y() * (away + box.height() / 2)));
                if (QRectF(plot_->axisRect()->rect()).adjusted(0, -12, 8, 0).contains(box))
                    candidates.push_back(box);
            }
        }
        if (const auto place = places.take(candidates))
            labels.push_back({words, *place, point.run == current_});
    }
    return labels;
}

QPoint TradeoffChart::positionOf(std::size_t index) const {
    const QPointF place = placeOf(points_.at(index));
    return QPointF(plot_->xAxis->coordToPixel(place.x()), plot_->yAxis->coordToPixel(place.y()))
        .toPoint();
}

std::vector<const TradeoffChart::Point*> TradeoffChart::pointsNear(QPoint position) const {
    constexpr double reach = 14;
    constexpr double markRadius = 6;
    std::vector<double> distances;
    double nearest = reach;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        // A line can be hit anywhere along it, but gives way to a point that lies on it.
        const QPoint place = positionOf(index);
        distances.push_back(points_[index].median ? QLineF(position, place).length()
                                                  : std::abs(position.y() - place.y()) + 9);
        nearest = std::min(nearest, distances.back());
    }
    std::vector<const Point*> near;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        if (distances[index] <= std::min(nearest + markRadius, reach))
            near.push_back(&points_[index]);
    }
    return near;
}

void markBest(std::vector<TradeoffChart::Point>& points, bool higherIsBetter) {
    const double sign = higherIsBetter ? -1 : 1;
    for (auto& point : points) {
        if (!point.median || !point.score) continue;
        bool beaten = false;
        for (const auto& other : points) {
            if (&other == &point || !other.median || !other.score || other.field != point.field)
                continue;
            point.best = true;
            const double across = *other.median - *point.median;
            const double up = sign * (*other.score - *point.score);
            beaten = beaten || (across <= 0 && up <= 0 && across + up < 0);
        }
        point.best = point.best && !beaten;
    }
}

}  // namespace lowerdeck::views
