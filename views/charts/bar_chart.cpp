#include "views/charts/bar_chart.h"

#include "views/charts/plot.h"
#include "views/common/wording.h"

namespace lowerdeck::views {

namespace {

/// The hue, with the pattern darker on top of it.
QBrush brushOf(const BarChart::Bar& bar) {
    if (bar.pattern == Qt::SolidPattern) return bar.hue;
    QImage tile(8, 8, QImage::Format_RGB32);
    tile.fill(bar.hue);
    QPainter(&tile).fillRect(tile.rect(), QBrush(theme().inkOf(bar.hue), bar.pattern));
    return tile;
}

}  // namespace

BarChart::BarChart() : plot_(themedPlot(this)) {
    setObjectName("bars");
    setAccessibleName(tr("Time by operator"));
    plot_->xAxis->grid()->setVisible(false);
    plot_->xAxis->setTickLabels(false);
    plot_->legend->setVisible(true);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setBrush(Qt::NoBrush);
    plot_->legend->setFont(views::font(TextStyle::Small));
    plot_->legend->setTextColor(theme().muted);
    plot_->legend->setIconSize(13, 13);
    plot_->legend->setIconTextPadding(3);
    plot_->legend->setMargins({});
    plot_->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot_->axisRect()->insetLayout()->setMargins({});

    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        const auto index = barAt(event->pos());
        if (index && event->button() == Qt::LeftButton) Q_EMIT chosen(*index);
    });
    connect(plot_, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const auto index = barAt(event->pos());
        plot_->setCursor(index ? Qt::PointingHandCursor : Qt::ArrowCursor);
        plot_->setToolTip(index ? plainTip(bars_[*index].tip) : QString());
    });
}

void BarChart::setBars(std::vector<Bar> bars, const QString& orderTitle,
                       const QString& valueTitle) {
    bars_ = std::move(bars);
    plot_->clearPlottables();
    QHash<QString, QCPBars*> groups;
    double tallest = 0;
    double deepest = 0;
    double place = 0;
    for (const Bar& bar : bars_) {
        QCPBars*& group = groups[bar.group];
        if (group == nullptr) {
            group = new QCPBars(plot_->xAxis, plot_->yAxis);  // the plot owns it
            group->setName(bar.group);
            group->setPen(QPen(bar.hue));
            group->setBrush(brushOf(bar));
            group->setWidth(0.66);
        }
        group->addData(place++, bar.value);
        tallest = std::max(tallest, bar.value);
        deepest = std::min(deepest, bar.value);
    }
    constexpr double minPlaces = 12;  // or two bars would fill the chart
    plot_->xAxis->setRange(-0.7, std::max(place, minPlaces) - 0.3);
    plot_->yAxis->setRange(deepest * 1.1, tallest > 0 ? tallest + (tallest - deepest) * 0.22
                                                      : 1);  // with room for the legend
    plot_->xAxis->setLabel(orderTitle);
    plot_->yAxis->setLabel(valueTitle);
    nameBars();
    mark({});
}

void BarChart::resizeEvent(QResizeEvent* /*event*/) {
    nameBars();
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

/// By the ends of their names, which is where modules' paths differ.
void BarChart::nameBars() {
    constexpr double narrowest = 20;
    const double room = (width() - 60) / plot_->xAxis->range().size() - 3;
    const QFontMetricsF metrics(views::font(TextStyle::Small));
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t index = 0; index < bars_.size() && room >= narrowest; ++index) {
        QString name = bars_[index].name;
        while (metrics.horizontalAdvance(name) > room && name.contains('.'))
            name = name.section('.', 1);
        if (!name.isEmpty() && metrics.horizontalAdvance(name) <= room)
            names->addTick(static_cast<double>(index), name);
    }
    plot_->xAxis->setTicker(names);
    plot_->xAxis->setTickLabels(!names->ticks().isEmpty());
}

void BarChart::mark(const std::vector<std::size_t>& indexes) {
    plot_->clearItems();
    for (auto first = indexes.begin(); first != indexes.end();) {
        auto last = std::adjacent_find(first, indexes.end(), [](std::size_t one, std::size_t next) {
            return next != one + 1;
        });
        if (last == indexes.end()) --last;
        auto* band = new QCPItemRect(plot_);
        band->topLeft->setCoords(static_cast<double>(*first) - 0.5, plot_->yAxis->range().upper);
        band->bottomRight->setCoords(static_cast<double>(*last) + 0.5, plot_->yAxis->range().lower);
        band->setPen(QPen(theme().wash(theme().accent, 0.35F)));
        band->setBrush(theme().accentWash);
        band->setLayer("grid");
        first = last + 1;
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

QPoint BarChart::positionOf(std::size_t index) const {
    return QPointF(plot_->xAxis->coordToPixel(static_cast<double>(index)),
                   plot_->yAxis->coordToPixel(bars_.at(index).value / 2) - 1)
        .toPoint();
}

std::optional<std::size_t> BarChart::barAt(QPoint position) const {
    if (!plot_->axisRect()->rect().contains(position)) return std::nullopt;
    const long place = std::lround(plot_->xAxis->pixelToCoord(position.x()));
    if (place < 0 || place >= std::ssize(bars_)) return std::nullopt;
    return place;
}

}  // namespace lowerdeck::views
