#include <QPainter>

#include "views/graph/scene_painter.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

void paintEdgesFromAfar(QPainter& painter, const Scene& scene, const QRectF& visible,
                        const QTransform& camera) {
    constexpr double shortest = 4;
    QList<QLineF> lines;
    for (std::size_t index = 0; index < scene.arrangement.edges.size(); ++index) {
        const QRectF& bounds = scene.arrangement.edgeBounds[index];
        if (std::max(bounds.width(), bounds.height()) * camera.m22() < shortest ||
            !bounds.intersects(visible))
            continue;
        const Curve& curve = scene.arrangement.edges[index];
        for (qsizetype knot = 3; knot < curve.size(); knot += 3)
            lines << camera.map(QLineF(curve[knot - 3], curve[knot]));
    }
    painter.setPen(QPen(theme().border, 0));
    painter.drawLines(lines);
}

}  // namespace

void paintOverview(QPainter& painter, const Scene& scene, const QRectF& viewport,
                   const QTransform& camera, const Highlights& highlights) {
    const Theme& colors = theme();
    const QRectF visible = camera.inverted().mapRect(viewport);
    painter.setRenderHint(QPainter::Antialiasing, false);
    // Thousands of nodes may share a pixel, and the first of them will do.
    QRect last;
    const auto fill = [&](const QRectF& box, int thinnest, const auto& colorOf) {
        if (!box.intersects(visible)) return;
        QRect pixels = (camera.mapRect(box) & viewport).toRect();
        pixels.setSize(pixels.size().expandedTo({thinnest, thinnest}));
        if (std::exchange(last, pixels) != pixels) painter.fillRect(pixels, colorOf());
    };
    for (std::size_t index = 0; index < scene.clusters.size(); ++index) {
        for (const QRectF& part : scene.clusters[index])
            fill(part, 0, [&] { return colors.wash(scene.diagram.clusters[index].hue, 0.14F); });
    }
    paintEdgesFromAfar(painter, scene, visible, camera);
    // What matters most is painted last and thickest, so that it shows in a crowd.
    const auto paintNodes = [&](int thinnest, const auto& wanted, const auto& colorOf) {
        last = {};
        for (std::size_t index = 0; index < scene.diagram.nodes.size(); ++index) {
            if (wanted(index))
                fill(scene.arrangement.nodes[index], thinnest,
                     [&] { return colorOf(scene.diagram.nodes[index]); });
        }
    };
    const auto always = [](const QColor& color) {
        return [color](const DiagramNode&) { return color; };
    };
    const auto plain = [&](const DiagramNode& node) {
        const QColor hue = node.kind == DiagramNode::Kind::Terminal ? colors.ink : node.hue;
        return node.fill.isValid() ? node.fill : colors.wash(hue, 0.6F);
    };
    paintNodes(
        1, [&](std::size_t index) { return highlights.fades(index); }, always(colors.line));
    paintNodes(
        1, [&](std::size_t index) { return !highlights.fades(index); }, plain);
    paintNodes(
        2,
        [&](std::size_t index) {
            const DiagramNode& node = scene.diagram.nodes[index];
            return node.holdsCpu && !node.fill.isValid() && !highlights.fades(index);
        },
        always(colors.cpu));
    paintNodes(
        2, [&](std::size_t index) { return highlights.flags(index); }, always(colors.danger));
    paintNodes(
        2, [&](std::size_t index) { return highlights.selects(index); }, always(colors.accent));
}

}  // namespace lowerdeck::views
