#pragma once

#include <QHash>
#include <QPainterPath>

#include "views/graph/scene.h"

class QPainter;

namespace lowerdeck::views {

/// Of an attribute on a node.
inline constexpr double lineHeight = 15;

/// From further away, few words fit on a node.
inline constexpr double smallestScaleWithWords = 0.26;

/// Each list is empty, or has an entry for each node.
struct Highlights {
    std::vector<bool> selected;
    std::vector<bool> faded;
    std::vector<QString> marks;  // what differs, or would
    QString picked;              // the key of a selected conversion or group
    std::optional<std::size_t> hovered;

    [[nodiscard]] bool selects(std::size_t node) const {
        return node < selected.size() && selected[node];
    }
    [[nodiscard]] bool fades(std::size_t node) const { return node < faded.size() && faded[node]; }
    [[nodiscard]] bool flags(std::size_t node) const {
        return node < marks.size() && !marks[node].isEmpty();
    }
};

QPainterPath pathOf(const Curve& curve);

/// Paints what `camera` brings into `viewport`, with less detail from further away.
void paintScene(QPainter& painter, const Scene& scene, const QRectF& viewport,
                const QTransform& camera, const Highlights& highlights = {});
/// Blocks of colour alone, for the minimap and from afar.
void paintOverview(QPainter& painter, const Scene& scene, const QRectF& viewport,
                   const QTransform& camera, const Highlights& highlights);

}  // namespace lowerdeck::views
