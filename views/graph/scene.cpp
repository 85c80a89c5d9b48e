#include "views/graph/scene.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPainterPath>
#include <cmath>

#include "views/style/icons.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

constexpr double padding = 11;
constexpr double smallestScaleWithText = 0.35;
constexpr double smallestScaleWithEdgeLabels = 0.55;

double widthOf(const QString& words, TextStyle style) {
    return QFontMetricsF(font(style)).horizontalAdvance(words);
}

/// An operator's size does not depend on where it runs, so that a toggle moves little.
QSizeF sizeOf(const DiagramNode& node) {
    const double title = std::ceil(widthOf(node.title, TextStyle::Strong));
    switch (node.kind) {
        case Kind::Terminal:
            return {
                std::min(title + std::ceil(widthOf(node.subtitle, TextStyle::Small)) + 40, 320.0),
                26};
        case Kind::Conversion: return {std::max(title + 76, 140.0), 24};
        default: return {std::clamp(title + 2 * padding + 6, 212.0, 320.0), 40};
    }
}

void drawText(QPainter& painter, const QRectF& box, const QString& words, TextStyle style,
              const QColor& color, Qt::Alignment alignment = Qt::AlignLeft) {
    painter.setFont(font(style));
    painter.setPen(color);
    const QString fitting =
        QFontMetricsF(painter.font()).elidedText(words, Qt::ElideRight, box.width() + 1);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                     fitting);
}

void drawRounded(QPainter& painter, const QRectF& box, double radius, const QBrush& fill,
                 const QPen& outline = Qt::NoPen) {
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, radius, radius);
}

QColor hueOf(const DiagramNode& node) {
    return node.kind == Kind::Terminal ? theme().ink : node.hue;
}

/// Shape tells the kinds apart as well as colour: CPU kernels have square corners.
double radiusOf(const DiagramNode& node, const QRectF& box) {
    if (node.kind == Kind::Cpu) return 1;
    return node.kind == Kind::Delegated ? 7 : box.height() / 2;
}

void paintBody(QPainter& painter, const DiagramNode& node, const QRectF& box) {
    const Theme& colors = theme();
    const QColor hue = hueOf(node);
    const double radius = radiusOf(node, box);
    switch (node.kind) {
        case Kind::Terminal: drawRounded(painter, box, radius, hue); break;
        case Kind::Delegated:
            drawRounded(painter, box.translated(0, 1.5), radius, colors.wash(hue, 0.2F));
            drawRounded(painter, box, radius, colors.surface, QPen(colors.wash(hue, 0.55F), 1));
            break;
        case Kind::Cpu:
            drawRounded(painter, box, radius, colors.wash(hue, 0.16F), QPen(hue, 1.6));
            break;
        case Kind::Conversion:
            drawRounded(painter, box, radius, colors.canvas,
                        QPen(node.cluster ? colors.edge : hue, 1.1, Qt::DashLine));
            break;
    }
}

/// Draws the tag at the right end of `line`, and returns what is left of the line.
QRectF paintTag(QPainter& painter, const DiagramNode& node, const QRectF& line) {
    if (node.tag.isEmpty()) return line;
    const QColor hue = hueOf(node);
    const double width = widthOf(node.tag, TextStyle::SmallStrong) + 10;
    const QRectF box(line.right() - width + 4, line.center().y() - 7, width, 14);
    drawRounded(painter, box, 4, node.cluster ? theme().wash(hue, 0.14F) : hue);
    drawText(painter, box, node.tag, TextStyle::SmallStrong,
             node.cluster ? theme().inkOf(hue) : theme().ink, Qt::AlignHCenter);
    return line.adjusted(0, 0, -width, 0);
}

void paintWords(QPainter& painter, const DiagramNode& node, const QRectF& box) {
    const Theme& colors = theme();
    const QRectF inner = box.adjusted(padding, 0, -padding, 0);
    if (node.kind == Kind::Terminal) {
        const QRectF line = inner.adjusted(5, 0, -5, 0);
        drawText(painter, line, node.subtitle, TextStyle::Small, colors.border);
        drawText(painter, line.adjusted(widthOf(node.subtitle, TextStyle::Small) + 7, 0, 0, 0),
                 node.title, TextStyle::Strong, colors.surface);
    } else if (node.kind == Kind::Conversion) {
        const QRectF line = paintTag(painter, node, inner).adjusted(17, 0, 0, 0);
        const double indent = (line.width() - widthOf(node.title, TextStyle::Small)) / 2;
        icon(Icon::Swap)
            .paint(&painter, QRectF(inner.left() + indent, box.center().y() - 6, 12, 12).toRect());
        drawText(painter, line, node.title, TextStyle::Small, colors.ink, Qt::AlignHCenter);
    } else {
        const QRectF first(inner.left(), box.top() + 4, inner.width(), 17);
        drawText(painter, first, node.title, TextStyle::Strong, colors.ink);
        drawText(painter, paintTag(painter, node, first.translated(0, 16)), node.subtitle,
                 TextStyle::Small, colors.muted);
    }
}

void paintRing(QPainter& painter, const DiagramNode& node, const QRectF& box, const QColor& color,
               double scale) {
    const double gap = 3;
    drawRounded(painter, box.adjusted(-gap, -gap, gap, gap), radiusOf(node, box) + gap, Qt::NoBrush,
                QPen(color, std::max(2.0, 1.5 / scale)));
}

void paintEdge(QPainter& painter, const QList<QPointF>& points, const QColor& color, double scale) {
    QPainterPath path(points.front());
    for (qsizetype index = 1; index + 2 < points.size(); index += 3) {
        path.cubicTo(points[index], points[index + 1], points[index + 2]);
    }
    painter.strokePath(path, QPen(color, scale < smallestScaleWithText ? 0 : 1.2));
    if (scale < smallestScaleWithText) return;

    const QPointF tip = points.back();
    const QLineF back =
        QLineF(tip, path.pointAtPercent(path.percentAtLength(std::max(path.length() - 6, 0.0))))
            .unitVector();
    const QPointF along(back.dx(), back.dy());
    const QPointF across(-back.dy(), back.dx());
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(
        QPolygonF({tip, tip + along * 7 + across * 3.4, tip + along * 7 - across * 3.4}));
}

/// One label serves all the edges that leave a node, since they carry the same value.
void paintValue(QPainter& painter, const Scene& scene, std::size_t index, QPointF exit) {
    const DiagramNode& node = scene.diagram.nodes[index];
    const QRectF& box = scene.arrangement.nodes[index];
    QRectF label(0, 0, widthOf(node.value, TextStyle::Small) + 6, 13);
    label.moveCenter(scene.arrangement.sideways
                         ? QPointF(box.right() + 4 + label.width() / 2, exit.y() - 10)
                         : QPointF(exit.x(), box.bottom() + 11.5));
    const QColor ground = node.cluster ? theme().wash(hueOf(node), 0.07F) : theme().canvas;

    drawRounded(painter, label, 3, ground);
    drawText(painter, label, node.value, TextStyle::Small, theme().muted, Qt::AlignHCenter);
}

/// In the viewport's own scale, and kept inside it for as long as the cluster is.
void paintClusterLabel(QPainter& painter, const QString& words, const QColor& hue,
                       const QRectF& cluster, double entry, const QRectF& viewport) {
    QRectF label(0, 0, widthOf(words, TextStyle::SmallStrong) + 16, 18);
    if (!cluster.intersects(viewport) || cluster.height() < label.height() * 1.2) return;
    // Out to the left where it would otherwise cover the edge that comes in.
    const double left = std::min(cluster.left() + 8, entry - label.width() - 10);
    label.moveLeft(std::max(left, viewport.left() + 6));
    label.moveTop(std::min(std::max(cluster.top() - 9, viewport.top() + 6), cluster.bottom() - 20));
    if (label.top() > cluster.top()) {  // riding along: keep clear of the nodes
        label.moveLeft(std::max(cluster.left() - label.width() + 10, viewport.left() + 6));
    }
    drawRounded(painter, label, 9, theme().inkOf(hue));
    drawText(painter, label, words, TextStyle::SmallStrong, theme().surface, Qt::AlignHCenter);
}

/// Returns, for each node, where its most central edge leaves it.
std::vector<std::optional<QPointF>> paintEdges(QPainter& painter, const Scene& scene,
                                               const QRectF& visible, double scale,
                                               const std::vector<bool>& selected) {
    std::vector<std::optional<QPointF>> exits(scene.diagram.nodes.size());
    for (std::size_t index = 0; index < scene.diagram.edges.size(); ++index) {
        const QList<QPointF>& points = scene.arrangement.edges[index];
        if (!QPolygonF(points).boundingRect().adjusted(-4, -4, 4, 4).intersects(visible)) continue;
        const DiagramEdge& edge = scene.diagram.edges[index];
        const bool lit = selected[edge.from] || selected[edge.to];
        paintEdge(painter, points, lit ? theme().accent : theme().edge, scale);
        std::optional<QPointF>& exit = exits[edge.from];
        const auto offCenter = [&](QPointF point) {
            return QLineF(point, scene.arrangement.nodes[edge.from].center()).length();
        };
        if (!exit || offCenter(points.front()) < offCenter(*exit)) exit = points.front();
    }
    return exits;
}

}  // namespace

LayoutRequest layoutRequestFor(const Diagram& diagram, bool sideways) {
    LayoutRequest request{
        .edges = diagram.edges, .clusterCount = diagram.clusters.size(), .sideways = sideways};
    for (const DiagramNode& node : diagram.nodes) {
        request.nodes.push_back({sizeOf(node), node.cluster});
    }
    return request;
}

std::optional<std::size_t> Scene::nodeAt(QPointF point) const {
    for (std::size_t index = 0; index < arrangement.nodes.size(); ++index) {
        if (arrangement.nodes[index].contains(point)) return index;
    }
    return std::nullopt;
}

std::optional<std::size_t> Scene::nodeWithKey(const QString& key) const {
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        if (diagram.nodes[index].target.node == key) return index;
    }
    return std::nullopt;
}

void Scene::paint(QPainter& painter, const QRectF& viewport, const QTransform& camera,
                  const Highlights& highlights) const {
    const Theme& colors = theme();
    const double scale = camera.m11();
    const QRectF visible = camera.inverted().mapRect(viewport).adjusted(-200, -30, 30, 30);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.save();
    painter.setTransform(camera, true);

    for (std::size_t index = 0; index < arrangement.clusters.size(); ++index) {
        if (!arrangement.clusters[index].intersects(visible)) continue;
        const QColor hue = diagram.clusters[index].hue;
        drawRounded(painter, arrangement.clusters[index], 12, colors.wash(hue, 0.07F),
                    QPen(colors.wash(hue, 0.6F), std::max(1.2, 1 / scale)));
    }
    const auto exits = paintEdges(painter, *this, visible, scale, highlights.selected);
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const DiagramNode& node = diagram.nodes[index];
        const QRectF& box = arrangement.nodes[index];
        if (!box.intersects(visible)) continue;
        if (scale < smallestScaleWithText) {
            painter.fillRect(box, colors.wash(hueOf(node), 0.7F));
        } else {
            paintBody(painter, node, box);
            paintWords(painter, node, box);
        }
        if (exits[index] && scale >= smallestScaleWithEdgeLabels && !node.value.isEmpty()) {
            paintValue(painter, *this, index, *exits[index]);
        }
        if (highlights.selected[index]) {
            paintRing(painter, node, box, colors.accent, scale);
        } else if (highlights.hovered == index) {
            paintRing(painter, node, box, colors.wash(colors.accent, 0.3F), scale);
        }
    }
    painter.restore();

    std::vector<bool> labelled(arrangement.clusters.size());
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const std::optional<std::size_t> cluster = diagram.nodes[index].cluster;
        if (!cluster || labelled[*cluster]) continue;
        labelled[*cluster] = true;
        const QRectF frame = camera.mapRect(arrangement.clusters[*cluster]);
        const double entry =
            arrangement.sideways ? HUGE_VAL : camera.map(arrangement.nodes[index].center()).x();
        paintClusterLabel(painter, diagram.clusters[*cluster].label, diagram.clusters[*cluster].hue,
                          frame, entry, viewport);
    }
}

void Scene::paintOverview(QPainter& painter, const QTransform& camera,
                          const Highlights& highlights) const {
    const Theme& colors = theme();
    for (std::size_t index = 0; index < arrangement.clusters.size(); ++index) {
        painter.fillRect(camera.mapRect(arrangement.clusters[index]),
                         colors.wash(diagram.clusters[index].hue, 0.14F));
    }
    // What matters most is painted last and never thinner than a line, so that it shows in a crowd.
    const auto paintNodes = [&](double thinnest, const auto& colorOf) {
        for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
            const QColor color = colorOf(index);
            if (!color.isValid()) continue;
            QRectF box = camera.mapRect(arrangement.nodes[index]);
            box.setSize(box.size().expandedTo({thinnest, thinnest}));
            painter.fillRect(box, color);
        }
    };
    paintNodes(0,
               [&](std::size_t index) { return colors.wash(hueOf(diagram.nodes[index]), 0.6F); });
    paintNodes(1.5, [&](std::size_t index) {
        return diagram.nodes[index].kind == Kind::Cpu ? colors.cpu : QColor();
    });
    paintNodes(2, [&](std::size_t index) {
        return highlights.selected[index] ? colors.accent : QColor();
    });
}

}  // namespace lowerdeck::views
