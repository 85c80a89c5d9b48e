#pragma once

// QCustomPlot, in the theme's colours. Its header is slow to compile: keep it to source files.

// It uses two of the Qt keywords that this project switches off.
#define signals Q_SIGNALS  // NOLINT(readability-identifier-naming)
#define foreach Q_FOREACH  // NOLINT(readability-identifier-naming)
#include <qcustomplot.h>
#undef foreach
#undef signals

#include "views/style/theme.h"

namespace lowerdeck::views {

inline void styleAxis(QCPAxis& axis, const QColor& labels) {
    axis.setBasePen(QPen(theme().border));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelFont(font(TextStyle::Small));
    axis.setTickLabelColor(labels);
    axis.setLabelFont(font(TextStyle::Small));
    axis.setLabelColor(labels);
    axis.setLabelPadding(4);
}

/// An empty plot that fills `parent`.
inline QCustomPlot* themedPlot(QWidget* parent) {
    auto* plot = new QCustomPlot;
    plot->setBackground(theme().surface);
    plot->plotLayout()->setMargins({4, 0, 4, 2});
    for (QCPAxis* axis : {plot->xAxis, plot->yAxis}) {
        styleAxis(*axis, theme().muted);
        axis->grid()->setPen(QPen(theme().hover));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot->yAxis->ticker()->setTickCount(4);
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(plot);
    return plot;
}

}  // namespace lowerdeck::views
