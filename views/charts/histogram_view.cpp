#include "views/charts/histogram_view.h"

#include <QPainter>
#include <cmath>

#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::views {

HistogramView::HistogramView(Histogram histogram, std::optional<Interval> representable)
    : histogram_(std::move(histogram)), representable_(representable) {
    setObjectName("histogram");
    setAccessibleName(Words::tr("Histogram"));
    setFixedHeight(72);
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
    const Interval seen = histogram_.range();
    const Interval held = representable_.value_or(seen);
    const double low = std::min(seen.low, held.low);
    const double high = std::max(seen.high, held.high);
    const QRectF plot = QRectF(rect()).adjusted(0, 0, 0, -16);
    const auto shareOf = [&](double value) {
        return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
    };

    constexpr double pitch = 4;
    std::vector<double> bars(static_cast<std::size_t>(std::max(plot.width() / pitch, 1.0)));
    for (std::size_t bin = 0; bin < histogram_.counts().size(); ++bin) {
        const auto bar = static_cast<std::size_t>(shareOf(histogram_.binStart(bin)) *
                                                  static_cast<double>(bars.size()));
        bars[std::min(bar, bars.size() - 1)] += static_cast<double>(histogram_.counts()[bin]);
    }

    QPainter painter(this);
    const double from = shareOf(held.low) * plot.width();
    const double to = shareOf(held.high) * plot.width();
    if (representable_)
        painter.fillRect(QRectF(from, 0, to - from, plot.height()), theme().accentWash);
    const double tallest = std::log1p(std::max(std::ranges::max(bars), 1.0));
    double left = 0;
    for (const double count : bars) {
        const double height = std::log1p(count) / tallest * (plot.height() - 3);
        const bool clipped = left + pitch < from || left > to;
        painter.fillRect(QRectF(left, plot.bottom() - height, pitch - 1, height),
                         clipped ? theme().danger : theme().wash(theme().accent, 0.8F));
        left += pitch;
    }
    painter.fillRect(QRectF(0, plot.bottom(), plot.width(), 1), theme().border);
    painter.setFont(views::font(TextStyle::Small));
    painter.setPen(theme().muted);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, numberText(low));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, numberText(high));
}

}  // namespace lowerdeck::views
