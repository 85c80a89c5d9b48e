#pragma once

#include <stop_token>

#include "views/graph/dot_layout.h"

namespace lowerdeck::views {

/// All that layout depends on: equal requests have equal answers.
struct LayoutRequest {
    struct Box {
        QSizeF size;
        std::optional<std::size_t> group;

        bool operator==(const Box&) const = default;
    };

    std::vector<Box> nodes;
    std::vector<DiagramEdge> edges;
    std::vector<std::optional<std::size_t>> parents;  // of each group
    bool sideways = false;

    bool operator==(const LayoutRequest&) const = default;
};

/// The rectangles that together make one outline.
using Frame = std::vector<QRectF>;

/// Where everything lies, in the order of the request. The y axis points down.
struct Arrangement {
    std::vector<QRectF> nodes;
    std::vector<Frame> groups;
    std::vector<Curve> edges;
    std::vector<QRectF> edgeBounds;
    QRectF bounds;
    bool sideways = false;

    void addEdge(Curve curve);
};

/// Lays out each group on its own, and then as a box in the one around it. It blocks, so it belongs
/// on a worker thread. Any thread may call it.
Result<Arrangement> arrange(const LayoutRequest& request, const std::stop_token& stop = {});

}  // namespace lowerdeck::views
