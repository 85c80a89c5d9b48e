#pragma once

#include <memory>

#include "views/graph/arrangement.h"

namespace lowerdeck::views {

/// A diagram in its arrangement. Once made it never changes, so any thread may read it.
struct Scene {
    Diagram diagram;
    LayoutRequest request;
    std::shared_ptr<const Arrangement> straight;  // before it was wrapped
    QSizeF room;                                  // that it was wrapped for
    Arrangement arrangement;
    /// For each cluster, rectangles that together hold its nodes and no other.
    std::vector<Frame> clusters;

    /// What lies at a point.
    struct Hit {
        Selection target;
        QString tip;
        std::optional<std::size_t> node;
        QString group;  // the key that a double click expands or collapses

        bool operator==(const Hit&) const = default;
    };

    /// A node, a conversion, an edge (which stands for its value), or else a frame.
    [[nodiscard]] Hit hitAt(QPointF point) const;
    [[nodiscard]] std::optional<std::size_t> nodeWithKey(const QString& key) const;
    [[nodiscard]] QRectF boxOfConversion(std::size_t node, std::size_t conversion) const;
    [[nodiscard]] bool liesLike(const Scene& other) const {
        return room == other.room && request == other.request;
    }
    /// With the frames and the words around the nodes.
    [[nodiscard]] QRectF extent() const;
};

using ScenePtr = std::shared_ptr<const Scene>;

LayoutRequest layoutRequestFor(const Diagram& diagram, bool sideways);

/// Takes over the arrangement of `earlier`, which may be null, if that fits. A long one is wrapped
/// to suit `room`, unless that is empty. It blocks.
Result<ScenePtr> sceneOf(Diagram diagram, bool sideways, QSizeF room = {},
                         const Scene* earlier = nullptr, const std::stop_token& stop = {});

}  // namespace lowerdeck::views
