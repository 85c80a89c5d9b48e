#pragma once

#include <QRectF>
#include <QTransform>
#include <algorithm>

namespace lowerdeck::views {

/// Maps a scene into a viewport: a point p is shown at p * scale + offset.
struct Camera {
    static constexpr double smallestScale = 0.0001;
    static constexpr double largestScale = 4;

    double scale = 1;
    QPointF offset;

    [[nodiscard]] QTransform transform() const {
        return {scale, 0, 0, scale, offset.x(), offset.y()};
    }
    [[nodiscard]] QPointF toView(QPointF point) const { return point * scale + offset; }
    [[nodiscard]] QPointF toScene(QPointF point) const { return (point - offset) / scale; }

    void place(QPointF inScene, QPointF inView) { offset = inView - inScene * scale; }

    void zoomTo(double wanted, QPointF fixedInView) {
        const QPointF inScene = toScene(fixedInView);
        scale = std::clamp(wanted, smallestScale, largestScale);
        place(inScene, fixedInView);
    }

    /// Shows all of `scene`, at no more than its actual size.
    static Camera fitting(const QRectF& scene, const QRectF& view) {
        Camera camera;
        if (scene.isEmpty() || view.isEmpty()) return camera;
        camera.scale =
            std::clamp(std::min(view.width() / scene.width(), view.height() / scene.height()),
                       smallestScale, 1.0);
        camera.place(scene.center(), view.center());
        return camera;
    }

    bool operator==(const Camera&) const = default;
};

}  // namespace lowerdeck::views
