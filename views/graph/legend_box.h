#pragma once

#include <QWidget>

#include "views/graph/diagram.h"

namespace lowerdeck::views {

/// At the size that `paintLegend` needs.
QSize sizeOf(const Legend& legend);
void paintLegend(QPainter& painter, const Legend& legend, QPoint corner);

/// Says what the graph's colours mean. It hides while there is nothing to say.
class LegendBox : public QWidget {
public:
    explicit LegendBox(QWidget* parent);

    void setLegend(const Legend& legend);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legend_;
};

}  // namespace lowerdeck::views
