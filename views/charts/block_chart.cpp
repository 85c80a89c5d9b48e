#include "views/charts/block_chart.h"

#include "views/charts/plot.h"
#include "views/common/wording.h"

namespace lowerdeck::views {

/// One item for all blocks, since the plot takes quadratic time to manage thousands.
class BlockChart::Blocks : public QCPLayerable {
public:
    explicit Blocks(const BlockChart& chart) : QCPLayerable(chart.plot_), chart_(chart) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(false);
    }
    [[nodiscard]] QRect clipRect() const override { return chart_.plot_->axisRect()->rect(); }

    void draw(QCPPainter* painter) override {
        painter->setFont(views::font(TextStyle::Small));
        for (std::size_t index = 0; index < chart_.picture_.blocks.size(); ++index) {
            const Block& block = chart_.picture_.blocks[index];
            const QRectF box = chart_.pixelsOf(block) & QRectF(clipRect());
            if (box.isEmpty()) continue;
            const bool marked = index < chart_.marked_.size() && chart_.marked_[index];
            painter->setPen(marked ? QPen(theme().accent, 2) : QPen(block.hue));
            painter->setBrush(marked ? theme().accentWash : theme().wash(block.hue, 0.3F));
            painter->drawRect(box);
            if (box.width() < 34 || box.height() < 13) continue;
            painter->setPen(theme().ink);
            painter->drawText(box, Qt::AlignCenter,
                              painter->fontMetrics().elidedText(block.label, Qt::ElideRight,
                                                                static_cast<int>(box.width()) - 4));
        }
        if (const auto& limit = chart_.picture_.limit) {
            const double y = chart_.plot_->yAxis->coordToPixel(limit->first);
            painter->setPen(QPen(theme().danger, 1.5));
            painter->drawLine(QLineF(clipRect().left(), y, clipRect().right(), y));
            painter->drawText(QRectF(clipRect().left(), y - 15, clipRect().width() - 4, 14),
                              Qt::AlignRight, limit->second);
        }
        double height = clipRect().top() + 11;
        for (const auto& [place, words] : chart_.picture_.lines) {
            const double x = chart_.plot_->xAxis->coordToPixel(place);
            painter->setPen(QPen(theme().ink, 1, Qt::DashLine));
            painter->drawLine(QLineF(x, clipRect().top(), x, clipRect().bottom()));
            const int width = painter->fontMetrics().horizontalAdvance(words);
            painter->drawText(
                QPointF(x + width + 4 < clipRect().right() ? x + 4 : x - width - 4, height), words);
            height += 13;
        }
    }

private:
    const BlockChart& chart_;
};

BlockChart::BlockChart(const char* name, const QString& title) : plot_(themedPlot(this)) {
    setObjectName(name);
    setAccessibleName(title);
    new Blocks(*this);  // the plot owns it
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot_->axisRect()->setRangeDrag(Qt::Horizontal);
    plot_->axisRect()->setRangeZoom(Qt::Horizontal);
    connect(plot_->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this](QCPRange range) {
                plot_->xAxis->setRange(range.bounded(bounds_.left(), bounds_.right()));
            });
    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        const auto index = blockAt(event->pos());
        if (index && event->button() == Qt::LeftButton) Q_EMIT chosen(*index);
    });
    connect(plot_, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const auto index = blockAt(event->pos());
        plot_->setToolTip(index ? plainTip(picture_.blocks[*index].tip) : QString());
    });
}

void BlockChart::setPicture(Picture picture) {
    picture_ = std::move(picture);
    marked_.clear();
    bounds_ = {};
    for (const Block& block : picture_.blocks) bounds_ |= block.area;
    if (bounds_.isEmpty()) bounds_ = {0, 0, 1, 1};
    plot_->xAxis->setRange(bounds_.left(), bounds_.right());
    const double top = std::max(bounds_.bottom(), picture_.limit ? picture_.limit->first : 0);
    plot_->yAxis->setRange(0, top * (picture_.lines.empty() ? 1.04 : 1.2));
    plot_->xAxis->setLabel(picture_.acrossTitle);
    plot_->yAxis->setLabel(picture_.upTitle);
    if (!picture_.rows.empty()) {
        const auto names = QSharedPointer<QCPAxisTickerText>::create();
        names->setTicks(QMap(picture_.rows));
        plot_->yAxis->setTicker(names);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void BlockChart::mark(std::vector<bool> marked) {
    if (std::exchange(marked_, std::move(marked)) != marked_)
        plot_->replot(QCustomPlot::rpQueuedReplot);
}

QRectF BlockChart::pixelsOf(const Block& block) const {
    const auto pixel = [&](QPointF point) {
        return QPointF(plot_->xAxis->coordToPixel(point.x()),
                       plot_->yAxis->coordToPixel(point.y()));
    };
    QRectF box(pixel(block.area.bottomLeft()), pixel(block.area.topRight()));
    box.setSize(box.size().expandedTo({1, 1}));
    return box;
}

QPoint BlockChart::positionOf(std::size_t index) const {
    return pixelsOf(picture_.blocks.at(index)).center().toPoint();
}

std::optional<std::size_t> BlockChart::blockAt(QPoint position) const {
    for (const double slack : {0, 3}) {
        for (std::size_t index = 0; index < picture_.blocks.size(); ++index) {
            if (pixelsOf(picture_.blocks[index])
                    .adjusted(-slack, -slack, slack, slack)
                    .contains(position))
                return index;
        }
    }
    return std::nullopt;
}

}  // namespace lowerdeck::views
