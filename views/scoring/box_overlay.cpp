#include "views/scoring/box_overlay.h"

#include <QPainter>
#include <cmath>

namespace lowerdeck::views {
namespace {

QRectF within(const Box& input, const Box& box) {
    const auto share = [&](float x, float y) {
        return QPointF((x - input.left) / (input.right - input.left),
                       (y - input.top) / (input.bottom - input.top));
    };
    return {share(box.left, box.top), share(box.right, box.bottom)};
}

}  // namespace

BoxOverlay overlayOf(std::span<const LabelledBox> objects, const Box& input) {
    return transformed<DrawnBox>(objects, [&](const LabelledBox& object) {
        return DrawnBox{within(input, object.box), object.label,
                        object.kind != LabelledBox::Kind::Counted};
    });
}

BoxOverlay overlayOf(const Answer& row, bool labelled) {
    BoxOverlay boxes;
    for (const Detection& found : row.detections) {
        if (found.score >= confidentScore)
            boxes.push_back(
                {within(row.input, found.box), found.label, labelled && (found.hits & 1U) == 0});
    }
    return boxes;
}

QColor classColour(std::int32_t number) {
    return QColor::fromHsvF(
        static_cast<float>(std::fmod(0.728034 + 0.381966 * std::abs(number), 1.0)), 0.9F, 1);
}

void paintBoxes(QPainter& painter, const QRect& picture, const BoxOverlay& boxes) {
    const QTransform place(picture.width(), 0, 0, picture.height(), picture.left(), picture.top());
    painter.save();
    painter.setClipRect(picture, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const DrawnBox& box : boxes) {
        painter.setPen(QPen(QColor(0, 0, 0, 140), 3));  // so that it shows on any picture
        painter.drawRect(place.mapRect(box.place));
        painter.setPen(QPen(classColour(box.label), 1.5, box.dashed ? Qt::DotLine : Qt::SolidLine));
        painter.drawRect(place.mapRect(box.place));
    }
    painter.restore();
}

}  // namespace lowerdeck::views
