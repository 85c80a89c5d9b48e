#pragma once

#include <QList>
#include <QRectF>
#include <optional>
#include <span>
#include <vector>

namespace lowerdeck::views {

/// Keeps labels off each other, and off whatever else it is told of.
class LabelPlaces {
public:
    void avoid(const QRectF& box) { taken_.push_back(box); }
    /// A start, then three points for each cubic Bézier piece.
    void avoid(const QList<QPointF>& curve, const QRectF& within);

    /// The first of them that is free, which is then taken.
    std::optional<QRectF> take(std::span<const QRectF> candidates);

private:
    std::vector<QRectF> taken_;
};

}  // namespace lowerdeck::views
