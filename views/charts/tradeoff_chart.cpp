#include "views/charts/tradeoff_chart.h"

#include <QMenu>

#include "views/charts/plot.h"
#include "views/common/wording.h"

namespace lowerdeck::views {

TradeoffChart::TradeoffChart() : plot_(themedPlot(this)) {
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
        const QString title = tr("%1: %2").arg(point->run + 1).arg(point->tip.section('\n', 0, 0));
        menu->addAction(withoutMnemonics(title), this,
                        [this, run = point->run] { Q_EMIT chosen(run); });
    }
    menu->popup(plot_->mapToGlobal(position));
}

void TradeoffChart::setPoints(std::vector<Point> points, std::optional<std::size_t> currentRun,
                              const QString& latencyTitle, const QString& scoreTitle,
                              bool scoresFromZero) {
    points_ = std::move(points);
    plot_->clearPlottables();
    plot_->clearItems();
    plot_->xAxis->setLabel(latencyTitle);
    plot_->yAxis->setLabel(scoreTitle);
    fitAxes(scoresFromZero);
    for (const bool current : {false, true}) {  // the current one on top
        for (const Point& point : points_) {
            if ((point.run == currentRun) == current) draw(point, current);
        }
    }
    plot_->replot();
}

void TradeoffChart::fitAxes(bool scoresFromZero) {
    double slowest = 0;
    std::optional<QCPRange> scores;
    for (const Point& point : points_) {
        slowest = std::max(slowest, point.high);
        if (!point.score) continue;
        if (!scores) scores = QCPRange(*point.score, *point.score);
        scores->expand(*point.score);
    }
    // Latency starts at zero and the scores span at least a point, so that noise does not look big.
    plot_->xAxis->setRange(0, slowest > 0 ? slowest * 1.12 : 1);
    const QCPRange range = scores.value_or(QCPRange(0, 1));
    plot_->yAxis->setRange(range.center(), std::max(range.size() * 1.6, 1.0), Qt::AlignCenter);
    if (scoresFromZero) plot_->yAxis->setRange(0, range.upper * 1.3);
    plot_->xAxis->setTickLabels(slowest > 0);
    plot_->yAxis->setTickLabels(scores.has_value());
}

QPointF TradeoffChart::placeOf(const Point& point) const {
    const QCPRange range = plot_->yAxis->range();
    return {point.median.value_or(plot_->xAxis->range().upper),
            point.score.value_or(range.lower + range.size() * 0.06)};
}

void TradeoffChart::draw(const Point& point, bool current) {
    const QColor color = current ? theme().accent : theme().muted;
    const QPointF place = placeOf(point);
    addLabel(point, color);
    QCPGraph* graph = plot_->addGraph();
    graph->addData(place.x(), place.y());
    if (!point.median) {
        graph->addData(0, place.y());
        graph->setPen(QPen(color, current ? 1.6 : 1, Qt::DotLine));
        return;
    }
    const auto scored = point.quantized ? QCPScatterStyle::ssDiamond : QCPScatterStyle::ssCircle;
    graph->setScatterStyle({point.score ? scored : QCPScatterStyle::ssCross,
                            QPen(color, current ? 2 : 1.4),
                            QBrush(point.measured ? color : theme().surface),
                            (point.quantized ? 11.0 : 8.0) + (current ? 2 : 0)});
    if (point.best) {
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

/// Points that all but coincide share the label of the first of them.
void TradeoffChart::addLabel(const Point& point, const QColor& color) {
    const auto isClose = [&](const Point& other) {
        const QPointF gap = placeOf(other) - placeOf(point);
        return std::abs(gap.x()) < plot_->xAxis->range().size() * 0.03 &&
               std::abs(gap.y()) < plot_->yAxis->range().size() * 0.09;
    };
    if (std::ranges::find_if(points_, isClose)->run != point.run) return;
    QStringList numbers;
    for (const Point& other : points_) {
        if (isClose(other)) numbers << QString::number(other.run + 1);
    }
    constexpr int maxNumbers = 3;
    if (numbers.size() > maxNumbers) numbers = numbers.mid(0, maxNumbers) << "…";
    auto* label = new QCPItemText(plot_);
    label->position->setCoords(placeOf(point));
    label->setPositionAlignment(point.median ? Qt::AlignHCenter | Qt::AlignBottom
                                             : Qt::AlignRight | Qt::AlignTop);
    label->setPadding({0, 2, 0, 9});
    label->setText(point.median ? numbers.join(", ")
                                : tr("%1: no latency").arg(numbers.join(", ")));
    label->setFont(views::font(TextStyle::SmallStrong));
    label->setColor(color);
    label->setClipToAxisRect(false);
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

}  // namespace lowerdeck::views
