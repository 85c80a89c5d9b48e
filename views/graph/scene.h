#pragma once

#include <QTransform>
#include <optional>
#include <vector>

#include "views/graph/arrangement.h"

class QPainter;

namespace lowerdeck::views {

/// Measures the diagram's text, so it belongs on the GUI thread.
LayoutRequest layoutRequestFor(const Diagram& diagram, bool sideways);

/// A diagram in its arrangement, and how to paint it.
struct Scene {
    Diagram diagram;
    Arrangement arrangement;

    struct Highlights {
        std::vector<bool> selected;  // by node
        std::optional<std::size_t> hovered;
    };

    [[nodiscard]] std::optional<std::size_t> nodeAt(QPointF point) const;
    [[nodiscard]] std::optional<std::size_t> nodeWithKey(const QString& key) const;

    /// Paints what `camera` brings into `viewport`, with less detail from further away.
    void paint(QPainter& painter, const QRectF& viewport, const QTransform& camera,
               const Highlights& highlights) const;
    /// Blocks of colour alone, for the minimap.
    void paintOverview(QPainter& painter, const QTransform& camera,
                       const Highlights& highlights) const;
};

}  // namespace lowerdeck::views
