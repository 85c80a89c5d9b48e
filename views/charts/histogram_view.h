#pragma once

#include <QWidget>
#include <optional>

#include "compiler_core/quantize/statistics.h"

namespace lowerdeck::views {

/// A value's distribution, and the range that it is clipped to.
struct Distribution {
    Histogram histogram;
    std::optional<Interval> representable;  // by the quantized type
    bool symmetric = false;                 // its ends can only move together
    bool adjustable = false;
    std::optional<Interval> chosen;  // by the user
};

/// Draws a Distribution on a logarithmic scale. The ends of an adjustable range can be dragged.
/// From the keyboard, Home and End pick an end, the arrows move it (further with Shift), and Delete
/// gives the range back to the recipe's method.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    HistogramView();

    /// It is ignored while an end is being moved, except that other values end the move.
    void setDistribution(Distribution distribution);
    /// Where a value lies on the axis.
    [[nodiscard]] QPoint positionOf(double value) const;

Q_SIGNALS:
    /// Once the button or the key is let go.
    void rangeChosen(lowerdeck::Interval range);
    void resetRequested();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] double xOf(double value) const;
    [[nodiscard]] double valueAt(double x) const;
    [[nodiscard]] Interval range() const { return moving_.value_or(settled_); }
    /// True for the high end.
    [[nodiscard]] std::optional<bool> endNear(double x) const;
    void moveEndTo(double value);
    void commit();
    void paintBars(QPainter& painter) const;
    void paintHandles(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

    Distribution distribution_;
    Interval axis_{0, 1};
    Interval settled_{0, 1};
    std::optional<Interval> moving_;
    bool dragging_ = false;
    bool highEnd_ = true;  // the one that moves
};

}  // namespace lowerdeck::views
