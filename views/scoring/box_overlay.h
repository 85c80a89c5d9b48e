#pragma once

#include <QColor>
#include <QRectF>
#include <vector>

#include "compiler_core/metrics/answers.h"

class QPainter;

namespace lowerdeck::views {

struct DrawnBox {
    QRectF place;  // in shares of the model's input
    std::int32_t label = 0;
    bool dashed = false;  // an object that does not count, or a box that found none
};

using BoxOverlay = std::vector<DrawnBox>;

/// `input` is what the model's input covers of the picture.
BoxOverlay overlayOf(std::span<const LabelledBox> objects, const Box& input);
/// The confident boxes.
BoxOverlay overlayOf(const Answer& row, bool labelled);

/// The golden angle keeps the hues of neighbouring classes apart.
QColor classColour(std::int32_t number);
void paintBoxes(QPainter& painter, const QRect& picture, const BoxOverlay& boxes);

}  // namespace lowerdeck::views
