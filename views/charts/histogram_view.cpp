#include "views/charts/histogram_view.h"

#include <QKeyEvent>
#include <QPainter>
#include <cmath>

#include "compiler_core/diagnose/data_checks.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr double labelHeight = 16;
constexpr double handleReach = 7;  // in pixels

bool isEditingKey(int key) {
    return key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home ||
           key == Qt::Key_End || key == Qt::Key_Delete;
}

}  // namespace

HistogramView::HistogramView() {
    setObjectName("histogram");
    setAccessibleName(tr("Histogram"));
    setFixedHeight(80);
    setMouseTracking(true);
}

void HistogramView::setDistribution(Distribution distribution) {
    if (distribution.histogram != distribution_.histogram || !distribution.adjustable) {
        moving_.reset();
        dragging_ = false;
    }
    if (moving_) return;
    distribution_ = std::move(distribution);
    const Interval seen = distribution_.histogram.range();
    const Interval held = distribution_.representable.value_or(seen);
    settled_ = distribution_.chosen.value_or(held);
    axis_ = {std::min({seen.low, held.low, settled_.low}),
             std::max({seen.high, held.high, settled_.high})};
    const float room = axis_.high > axis_.low ? 0.05F * (axis_.high - axis_.low) : 1;
    axis_ = {axis_.low - room, axis_.high + room};  // so that a range can be widened too

    setFocusPolicy(distribution_.adjustable ? Qt::StrongFocus : Qt::NoFocus);
    setToolTip(distribution_.adjustable
                   ? plainTip(tr("Drag an end of the range. Or pick one with Home or End, and move "
                                 "it with the arrow keys. Delete resets the range."))
                   : QString());
    setAccessibleDescription(
        tr("From %1 to %2").arg(numberText(settled_.low), numberText(settled_.high)));
    update();
}

QRectF HistogramView::plot() const {
    return QRectF(rect()).adjusted(0, 0, 0, -labelHeight);
}

double HistogramView::xOf(double value) const {
    return (value - axis_.low) / (double{axis_.high} - axis_.low) * width();
}

double HistogramView::valueAt(double x) const {
    return axis_.low + x / width() * (double{axis_.high} - axis_.low);
}

QPoint HistogramView::positionOf(double value) const {
    return QPointF(xOf(value), plot().center().y()).toPoint();
}

std::optional<bool> HistogramView::endNear(double x) const {
    const double toLow = std::abs(x - xOf(range().low));
    const double toHigh = std::abs(x - xOf(range().high));
    if (!distribution_.adjustable || std::min(toLow, toHigh) > handleReach) return {};
    return toHigh <= toLow;
}

/// Every quantized range holds zero, so neither end passes it.
void HistogramView::moveEndTo(double value) {
    const float narrowest = 0.002F * (axis_.high - axis_.low);
    const float place = std::clamp(static_cast<float>(value), axis_.low, axis_.high);
    Interval next = range();
    if (highEnd_) {
        next.high = std::max({place, 0.0F, next.low + narrowest});
    } else {
        next.low = std::min({place, 0.0F, next.high - narrowest});
    }
    if (distribution_.symmetric) {
        const float reach = std::max(highEnd_ ? next.high : -next.low, narrowest);
        next = {-reach, reach};
    }
    moving_ = next;
    update();
}

void HistogramView::commit() {
    dragging_ = false;
    const std::optional<Interval> moved = std::exchange(moving_, std::nullopt);
    if (!moved || *moved == settled_) return;
    settled_ = *moved;
    Q_EMIT rangeChosen(*moved);
}

bool HistogramView::event(QEvent* event) {
    // These keys may be shortcuts of the window too.
    if (event->type() == QEvent::ShortcutOverride &&
        isEditingKey(static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void HistogramView::mousePressEvent(QMouseEvent* event) {
    const std::optional<bool> end = endNear(event->position().x());
    if (!end || event->button() != Qt::LeftButton) return;
    highEnd_ = *end;
    dragging_ = true;
    update();
}

void HistogramView::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_) moveEndTo(valueAt(event->position().x()));
    setCursor(dragging_ || endNear(event->position().x()) ? Qt::SizeHorCursor : Qt::ArrowCursor);
}

void HistogramView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) commit();
}

void HistogramView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape && moving_) {
        moving_.reset();
        dragging_ = false;
    } else if (!distribution_.adjustable || !isEditingKey(key)) {
        QWidget::keyPressEvent(event);
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        highEnd_ = key == Qt::Key_End;
    } else if (key == Qt::Key_Delete) {
        Q_EMIT resetRequested();
    } else {
        const double share = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 0.01;
        const double stride = share * (axis_.high - axis_.low) * (key == Qt::Key_Left ? -1 : 1);
        moveEndTo((highEnd_ ? range().high : range().low) + stride);
    }
    update();
}

void HistogramView::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat() && !dragging_) commit();
    QWidget::keyReleaseEvent(event);
}

void HistogramView::focusOutEvent(QFocusEvent* event) {
    commit();
    QWidget::focusOutEvent(event);
}

void HistogramView::paintBars(QPainter& painter) const {
    constexpr double pitch = 4;
    const Histogram& histogram = distribution_.histogram;
    std::vector<double> bars(static_cast<std::size_t>(std::max(width() / pitch, 1.0)));
    for (std::size_t bin = 0; bin < histogram.counts().size(); ++bin) {
        const auto bar =
            static_cast<std::size_t>(std::max(xOf(histogram.binStart(bin)), 0.0) / pitch);
        bars[std::min(bar, bars.size() - 1)] += static_cast<double>(histogram.counts()[bin]);
    }
    const Interval held = moving_.value_or(distribution_.representable.value_or(settled_));
    const double from = xOf(held.low);
    const double to = xOf(held.high);
    if (distribution_.representable)
        painter.fillRect(QRectF(from, 0, to - from, plot().height()), theme().accentWash);
    const double tallest = std::log1p(std::max(std::ranges::max(bars), 1.0));
    double left = 0;
    for (const double count : bars) {
        const double height = std::log1p(count) / tallest * (plot().height() - 12);
        const bool clipped = left + pitch < from || left > to;
        painter.fillRect(QRectF(left, plot().bottom() - height, pitch - 1, height),
                         clipped ? theme().danger : theme().wash(theme().accent, 0.8F));
        left += pitch;
    }
    painter.fillRect(QRectF(0, plot().bottom(), width(), 1), theme().border);
}

void HistogramView::paintHandles(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const bool high : {false, true}) {
        const double x = xOf(high ? range().high : range().low);
        const bool active = hasFocus() && high == highEnd_;
        painter.setPen(QPen(theme().ink, 1));
        painter.drawLine(QLineF(x, 0, x, plot().bottom()));
        painter.setBrush(active ? theme().ink : theme().surface);
        painter.drawRoundedRect(QRectF(x - 3, plot().center().y() - 8, 6, 16), 2, 2);
    }
}

/// Each end's value stands under it, as far as there is room.
void HistogramView::paintLabels(QPainter& painter) const {
    constexpr double gap = 6;
    painter.setFont(views::font(TextStyle::Small));
    painter.setPen(theme().muted);
    const QFontMetrics metrics = painter.fontMetrics();
    const QString low = numberText(range().low);
    const QString high = numberText(range().high);
    const double lowWidth = metrics.horizontalAdvance(low);
    const double highWidth = metrics.horizontalAdvance(high);
    const double lowStart = std::max(
        std::min(xOf(range().low) - lowWidth / 2, width() - highWidth - gap - lowWidth), 0.0);
    const double highStart =
        std::max(std::min(xOf(range().high) - highWidth / 2, width() - highWidth),
                 lowStart + lowWidth + gap);
    const double baseline = height() - metrics.descent();
    painter.drawText(QPointF(lowStart, baseline), low);
    painter.drawText(QPointF(highStart, baseline), high);
    if (!distribution_.representable) return;
    const double outside =
        percentOutside(distribution_.histogram, moving_.value_or(*distribution_.representable));
    painter.drawText(
        plot().adjusted(0, 1, -18, 0), Qt::AlignTop | Qt::AlignRight,
        tr("%1 clipped")
            .arg(outside > 0 && outside < 0.01 ? "< " + percentText(0.01) : percentText(outside)));
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
    if (distribution_.histogram.empty()) return;
    QPainter painter(this);
    paintBars(painter);
    if (distribution_.adjustable) paintHandles(painter);
    paintLabels(painter);
}

}  // namespace lowerdeck::views
