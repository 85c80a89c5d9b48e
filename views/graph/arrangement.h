#pragma once

#include <QList>
#include <QRectF>
#include <optional>
#include <vector>

#include "compiler_core/base/result.h"
#include "views/graph/diagram.h"

namespace lowerdeck::views {

/// All that layout depends on: equal requests have equal answers.
struct LayoutRequest {
    struct Box {
        QSizeF size;
        std::optional<std::size_t> cluster;

        bool operator==(const Box&) const = default;
    };

    std::vector<Box> nodes;
    std::vector<DiagramEdge> edges;
    std::size_t clusterCount = 0;
    bool sideways = false;

    bool operator==(const LayoutRequest&) const = default;
};

/// Where everything lies, in the order of the request. The y axis points down.
struct Arrangement {
    std::vector<QRectF> nodes;
    std::vector<QRectF> clusters;
    std::vector<QList<QPointF>> edges;  // a start, then three points for each cubic Bézier piece
    QRectF bounds;
    bool sideways = false;
};

/// Blocks, so it belongs on a worker thread. Any thread may call it.
Result<Arrangement> arrange(const LayoutRequest& request);

}  // namespace lowerdeck::views
