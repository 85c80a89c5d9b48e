#include "views/common/label_places.h"

#include <algorithm>

namespace lowerdeck::views {

void LabelPlaces::avoid(const QList<QPointF>& curve, const QRectF& within) {
    constexpr int steps = 8;
    for (qsizetype knot = 0; knot + 3 < curve.size(); knot += 3) {
        QPointF last = curve[knot];
        for (int step = 1; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            const double rest = 1 - share;
            const QPointF point =
                rest * rest * (rest * curve[knot] + 3 * share * curve[knot + 1]) +
                share * share * (3 * rest * curve[knot + 2] + share * curve[knot + 3]);
            const QRectF box =
                QRectF(std::exchange(last, point), point).normalized().adjusted(-1, -1, 1, 1);
            if (box.intersects(within)) avoid(box);
        }
    }
}

std::optional<QRectF> LabelPlaces::take(std::span<const QRectF> candidates) {
    for (const QRectF& box : candidates) {
        if (std::ranges::none_of(taken_,
                                 [&](const QRectF& other) { return other.intersects(box); }))
            return taken_.emplace_back(box);
    }
    return std::nullopt;
}

}  // namespace lowerdeck::views
