#include "views/charts/tradeoff_chart.h"

#include "views/charts/plot.h"
#include "views/wording.h"

namespace lowerdeck::views {

TradeoffChart::TradeoffChart(QWidget* parent) : QWidget(parent), plot_(themedPlot(this)) {
    setObjectName("tradeoff");
    setAccessibleName(tr("Accuracy against latency"));
    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        const Point* point = pointNear(event->pos());
        if (point != nullptr && event->button() == Qt::LeftButton) Q_EMIT chosen(point->run);
    });
    connect(plot_, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const Point* point = pointNear(event->pos());
        plot_->setCursor(point != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
        plot_->setToolTip(point != nullptr ? plainTip(point->tip) : QString());
    });
}

void TradeoffChart::setPoints(std::vector<Point> points, std::optional<std::size_t> currentRun,
                              const QString& latencyTitle, const QString& scoreTitle) {
    points_ = std::move(points);
    plot_->clearPlottables();
    plot_->clearItems();
    plot_->xAxis->setLabel(latencyTitle);
    plot_->yAxis->setLabel(scoreTitle);
    fitAxes();
    for (const bool current : {false, true}) {  // the current one on top
        for (const Point& point : points_) {
            if ((point.run == currentRun) == current) draw(point, current);
        }
    }
    plot_->replot();
}

void TradeoffChart::fitAxes() {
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
    plot_->yAxis->setTickLabels(scores.has_value());
}

double TradeoffChart::heightOf(const Point& point) const {
    const QCPRange range = plot_->yAxis->range();
    return point.score.value_or(range.lower + range.size() * 0.06);
}

void TradeoffChart::draw(const Point& point, bool current) {
    const QColor color = current ? theme().accent : theme().muted;
    QCPGraph* graph = plot_->addGraph();
    graph->addData(point.median, heightOf(point));
    const auto scored = point.quantized ? QCPScatterStyle::ssDiamond : QCPScatterStyle::ssCircle;
    graph->setScatterStyle({point.score ? scored : QCPScatterStyle::ssCross, QPen(color, 1.6),
                            QBrush(current ? color : theme().surface),
                            point.quantized ? 12.0 : 9.0});

    auto* spread = new QCPErrorBars(plot_->xAxis, plot_->yAxis);  // the plot owns it
    spread->setDataPlottable(graph);
    spread->setErrorType(QCPErrorBars::etKeyError);
    spread->addData(point.median - point.low, point.high - point.median);
    spread->setPen(QPen(color, 1));
    spread->setWhiskerWidth(6);
    spread->setSymbolGap(11);

    // Points that all but coincide share the label of the first of them.
    const auto isClose = [&](const Point& other) {
        return std::abs(other.median - point.median) < plot_->xAxis->range().size() * 0.03 &&
               std::abs(heightOf(other) - heightOf(point)) < plot_->yAxis->range().size() * 0.06;
    };
    if (std::ranges::find_if(points_, isClose)->run != point.run) return;
    QStringList numbers;
    for (const Point& other : points_) {
        if (isClose(other)) numbers << QString::number(other.run + 1);
    }
    constexpr int mostNumbers = 3;
    if (numbers.size() > mostNumbers) numbers = numbers.mid(0, mostNumbers) << "…";
    auto* label = new QCPItemText(plot_);
    label->position->setCoords(point.median, heightOf(point));
    label->setPositionAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    label->setPadding({0, 0, 0, 7});
    label->setText(numbers.join(", "));
    label->setFont(views::font(TextStyle::SmallStrong));
    label->setColor(color);
    label->setClipToAxisRect(false);
}

QPoint TradeoffChart::positionOf(std::size_t index) const {
    const Point& point = points_.at(index);
    return QPointF(plot_->xAxis->coordToPixel(point.median),
                   plot_->yAxis->coordToPixel(heightOf(point)))
        .toPoint();
}

const TradeoffChart::Point* TradeoffChart::pointNear(QPoint position) const {
    const Point* nearest = nullptr;
    double reach = 14;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const double distance = QLineF(position, positionOf(index)).length();
        if (distance > reach) continue;
        reach = distance;
        nearest = &points_[index];
    }
    return nearest;
}

}  // namespace lowerdeck::views
