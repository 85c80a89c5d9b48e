#pragma once

#include <QList>
#include <QRectF>
#include <vector>

#include "compiler_core/base/result.h"
#include "views/graph/diagram.h"

namespace lowerdeck::views {

/// A start, then three points for each cubic Bézier piece.
using Curve = QList<QPointF>;

/// Boxes to be laid out from top to bottom. Every edge leads to a later box.
struct Flow {
    std::vector<QSizeF> boxes;
    std::vector<DiagramEdge> edges;
    std::size_t entries = 0;  // the first so many have the top row to themselves
    std::size_t exits = 0;    // and the last so many the bottom row
    double rowGap = 0;

    bool operator==(const Flow&) const = default;
};

/// In the order of the flow.
struct FlowLayout {
    std::vector<QRectF> boxes;
    std::vector<Curve> curves;
    QRectF bounds;
};

/// The whole interface to Graphviz. Its time grows steeply with the size, and it cannot be stopped.
/// Any thread may call it.
Result<FlowLayout> layOutWithDot(const Flow& flow);

}  // namespace lowerdeck::views
