#include "views/graph/scene_painter.h"

#include <QPainter>
#include <cmath>
#include <ranges>

#include "views/common/wording.h"
#include "views/style/text_face.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

constexpr double padding = 11;
constexpr double smallestScaleWithShapes = 0.2;
constexpr double smallestScaleWithTitles = 0.38;
constexpr double smallestScaleWithDetail = 0.55;

bool at(const std::vector<bool>& flags, std::size_t index) {
    return index < flags.size() && flags[index];
}

bool isMarked(const Highlights& highlights, std::size_t index) {
    return index < highlights.marks.size() && !highlights.marks[index].isEmpty();
}

/// Shape tells the kinds apart as well as colour: CPU kernels have square corners.
double radiusOf(const DiagramNode& node, const QRectF& box) {
    if (node.kind == Kind::Terminal) return box.height() / 2;
    return node.holdsCpu ? 1 : 7;
}

class ScenePainter {
public:
    ScenePainter(QPainter& painter, const Scene& scene, const QRectF& viewport,
                 const QTransform& camera, const Highlights& highlights)
        : painter_(painter),
          scene_(scene),
          highlights_(highlights),
          camera_(camera),
          viewport_(viewport),
          visible_(camera.inverted().mapRect(viewport).adjusted(-220, -40, 220, 40)),
          scale_(camera.m11()) {}

    void paint() {
        painter_.save();
        if (scale_ < smallestScaleWithShapes) {
            paintOverview(painter_, scene_, viewport_, camera_, highlights_);
        } else {
            painter_.setRenderHint(QPainter::Antialiasing);
            painter_.setTransform(camera_, true);
            paintClusters();
            paintGroups();
            paintEdges();
            for (std::size_t index = 0; index < scene_.diagram.nodes.size(); ++index) {
                if (scene_.arrangement.nodes[index].intersects(visible_)) paintNode(index);
            }
        }
        painter_.restore();
        painter_.setRenderHint(QPainter::Antialiasing);
        for (std::size_t index = 0; index < scene_.clusters.size(); ++index)
            paintClusterLabel(index);
    }

private:
    void drawText(const QRectF& box, const QString& words, const TextFace& face,
                  const QColor& color, Qt::Alignment alignment = Qt::AlignLeft) {
        if (words.isEmpty()) return;
        painter_.setFont(face.font());
        painter_.setPen(color);
        painter_.drawText(
            box,
            static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
            face.fitted(words, box.width() + 1, Qt::ElideRight));
    }

    void drawRounded(const QRectF& box, double radius, const QBrush& fill,
                     const QPen& outline = Qt::NoPen) {
        painter_.setPen(outline);
        painter_.setBrush(fill);
        painter_.drawRoundedRect(box, radius, radius);
    }

    /// All outlines go under all fills, so that the parts of a cluster read as one shape.
    void paintClusters() {
        for (std::size_t index = 0; index < scene_.clusters.size(); ++index) {
            for (const auto& [rim, strength] :
                 {std::pair(std::max(1.2, 1 / scale_), 0.6F), std::pair(0.0, 0.07F)}) {
                for (const QRectF& part : scene_.clusters[index]) {
                    if (!part.intersects(visible_)) continue;
                    drawRounded((part & visible_).adjusted(-rim, -rim, rim, rim), 11 + rim,
                                theme().wash(scene_.diagram.clusters[index].hue, strength));
                }
            }
        }
    }

    void paintGroups() {
        for (std::size_t index = 0; index < scene_.diagram.groups.size(); ++index) {
            const QRectF& frame = scene_.arrangement.groups[index];
            if (!frame.intersects(visible_)) continue;
            const DiagramGroup& group = scene_.diagram.groups[index];
            const bool isPicked = group.target.node == highlights_.picked;
            drawRounded(frame & visible_, 9, Qt::NoBrush,
                        QPen(isPicked ? theme().accent : theme().border, isPicked ? 2 : 1.2));
            if (scale_ < smallestScaleWithTitles) continue;
            drawText({frame.left() + 9, frame.top() + 4, frame.width() - 18, 16},
                     "− " + group.label, tiny_, theme().muted);
        }
    }

    void paintEdges() {
        for (std::size_t index = 0; index < scene_.diagram.edges.size(); ++index) {
            if (!scene_.arrangement.edgeBounds[index].intersects(visible_)) continue;
            const auto [from, to] = scene_.diagram.edges[index];
            const Curve& curve = scene_.arrangement.edges[index];
            QColor color = at(highlights_.selected, from) || at(highlights_.selected, to)
                               ? theme().accent
                               : theme().edge;
            if (at(highlights_.faded, from) || at(highlights_.faded, to)) color = theme().line;
            // A hairline is far cheaper, and up to actual size it looks the same.
            painter_.strokePath(
                pathOf(curve),
                QPen(color, scale_ * painter_.device()->devicePixelRatio() < 1 ? 0 : 1.2));
            if (scale_ >= smallestScaleWithTitles) paintArrow(curve, color);
            const auto offCenter = [&](QPointF point) {
                return QLineF(point, scene_.arrangement.nodes[from].center()).length();
            };
            if (!exits_.contains(from) || offCenter(curve.front()) < offCenter(exits_[from]))
                exits_[from] = curve.front();
        }
    }

    void paintArrow(const Curve& curve, const QColor& color) {
        const QPointF tip = curve.back();
        const auto before = std::ranges::find_if(std::views::reverse(curve),
                                                 [&](QPointF point) { return point != tip; });
        if (before == curve.rend()) return;
        const QLineF back = QLineF(tip, *before).unitVector();
        const QPointF along(back.dx(), back.dy());
        const QPointF across(-back.dy(), back.dx());
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(color);
        painter_.drawPolygon(
            QPolygonF({tip, tip + along * 7 + across * 3.4, tip + along * 7 - across * 3.4}));
    }

    void paintNode(std::size_t index) {
        const DiagramNode& node = scene_.diagram.nodes[index];
        const QRectF& box = scene_.arrangement.nodes[index];
        painter_.setOpacity(at(highlights_.faded, index) ? 0.3 : 1);
        paintBody(node, box);
        if (scale_ >= smallestScaleWithTitles) paintWords(node, box);
        if (scale_ >= smallestScaleWithDetail && exits_.contains(index))
            paintValue(node, box, exits_[index]);
        for (std::size_t each = 0; each < node.conversions.size(); ++each)
            paintConversion(node.conversions[each], scene_.boxOfConversion(index, each));
        painter_.setOpacity(1);
        const double radius = radiusOf(node, box);
        if (at(highlights_.selected, index)) {
            paintRing(box, radius, theme().accent);
        } else if (highlights_.hovered == index) {
            paintRing(box, radius, theme().wash(theme().accent, 0.3F));
        }
        if (isMarked(highlights_, index)) paintMark(highlights_.marks[index], box, radius);
    }

    void paintBody(const DiagramNode& node, const QRectF& box) {
        const Theme& colors = theme();
        const double radius = radiusOf(node, box);
        if (node.kind == Kind::Terminal) {
            drawRounded(box, radius, colors.ink);
            return;
        }
        QColor fill = node.holdsCpu ? colors.wash(node.hue, 0.16F) : colors.surface;
        if (scale_ < smallestScaleWithTitles) fill = colors.wash(node.hue, 0.6F);
        const QPen outline =
            node.holdsCpu ? QPen(node.hue, 1.6) : QPen(colors.wash(node.hue, 0.6F), 1);
        if (node.kind == Kind::Group)
            drawRounded(box.translated(4, 4), radius, colors.wash(node.hue, 0.2F), outline);
        drawRounded(box, radius, node.fill.isValid() ? node.fill : fill, outline);
    }

    /// Draws the tag at the right end of `line`, and returns what is left of the line.
    QRectF paintTag(const DiagramNode& node, const QRectF& line) {
        const QString& words = node.figure.isEmpty() ? node.tag : node.figure;
        if (words.isEmpty()) return line;
        const double width = tiny_.widthOf(words) + 10;
        const QRectF box(line.right() - width + 4, line.center().y() - 7, width, 14);
        QColor ink = theme().ink;
        if (node.figure.isEmpty()) {
            drawRounded(box, 4, node.holdsCpu ? node.hue : theme().wash(node.hue, 0.14F));
            ink = node.holdsCpu ? theme().onCpu : theme().inkOf(node.hue);
        }
        drawText(box, words, tiny_, ink, Qt::AlignHCenter);
        return line.adjusted(0, 0, -width, 0);
    }

    void paintWords(const DiagramNode& node, const QRectF& box) {
        const Theme& colors = theme();
        if (node.kind == Kind::Terminal) {
            const double role = small_.widthOf(node.subtitle) + 7;
            const double indent =
                std::max((box.width() - role - strong_.widthOf(node.title)) / 2, 14.0);
            const QRectF line = box.adjusted(indent, 0, -14, 0);
            drawText(line, node.subtitle, small_, colors.line);
            drawText(line.adjusted(role, 0, 0, 0), node.title, strong_, colors.surface);
            return;
        }
        QRectF line(box.left() + padding, box.top() + 4, box.width() - 2 * padding, 17);
        drawText(line, node.kind == Kind::Group ? "+ " + node.title : node.title, strong_,
                 colors.ink);
        if (scale_ < smallestScaleWithDetail) return;
        const QColor muted = node.fill.isValid() ? colors.ink : colors.muted;
        line.translate(0, 16);
        drawText(paintTag(node, line), node.subtitle, small_, muted);
        for (const QString& words : node.lines) {
            line.translate(0, lineHeight);
            drawText(line, words, small_, muted);
        }
    }

    /// One label serves all the edges that leave a node, since they carry the same value.
    void paintValue(const DiagramNode& node, const QRectF& box, QPointF exit) {
        const bool sideways = scene_.arrangement.sideways;
        const auto label = [&](const QString& words, const TextFace& face, double lift) {
            QRectF place(0, 0, face.widthOf(words) + 6, 13);
            place.moveCenter(sideways
                                 ? QPointF(box.right() + 16 + place.width() / 2, exit.y() - lift)
                                 : QPointF(exit.x(), box.bottom() + 12));
            return place;
        };
        const QRectF type = label(node.value, small_, 10);
        drawRounded(type, 3,
                    node.cluster && !sideways ? theme().wash(node.hue, 0.07F) : theme().canvas);
        drawText(type, node.value, small_, theme().muted, Qt::AlignHCenter);
        if (node.crossing.isEmpty()) return;
        QRectF bytes = label(node.crossing, tiny_, 25).adjusted(-2, 0, 2, 0);
        if (!sideways) bytes.moveLeft(type.right() + 1);
        drawRounded(bytes, 4, theme().muted);
        drawText(bytes, node.crossing, tiny_, theme().surface, Qt::AlignHCenter);
    }

    void paintConversion(const Conversion& conversion, const QRectF& box) {
        const double radius = conversion.onCpu ? 1 : box.height() / 2;
        drawRounded(box, radius, theme().wash(conversion.hue, conversion.onCpu ? 0.16F : 0.0F),
                    QPen(conversion.hue, 1.1, Qt::DashLine));
        if (scale_ >= smallestScaleWithDetail) {
            drawText(box.adjusted(4, 0, -4, 0), dotted({conversion.title, conversion.cost}), small_,
                     theme().ink, Qt::AlignHCenter);
        }
        if (conversion.target.node == highlights_.picked) paintRing(box, radius, theme().accent);
    }

    void paintRing(const QRectF& box, double radius, const QColor& color, double gap = 3,
                   Qt::PenStyle style = Qt::SolidLine) {
        drawRounded(box.adjusted(-gap, -gap, gap, gap), radius + gap, Qt::NoBrush,
                    QPen(color, std::max(2.0, 1.5 / scale_), style));
    }

    void paintMark(const QString& words, const QRectF& box, double radius) {
        paintRing(box, radius, theme().danger, 5, Qt::DotLine);
        if (scale_ < smallestScaleWithTitles) return;
        QRectF flag(0, box.top() - 11, std::min(tiny_.widthOf(words) + 12, box.width()), 15);
        flag.moveRight(box.right() + 8);
        drawRounded(flag, 4, theme().danger);
        drawText(flag.adjusted(5, 0, -5, 0), words, tiny_, theme().surface, Qt::AlignHCenter);
    }

    /// In the viewport's own scale, beside the cluster, and in sight for as long as that is.
    void paintClusterLabel(std::size_t index) {
        QRectF shown;
        for (const QRectF& part : scene_.clusters[index])
            shown |= camera_.mapRect(part) & viewport_;
        constexpr double height = 31;
        const bool sideways = scene_.arrangement.sideways;
        if ((sideways ? shown.width() / 4 : shown.height()) < height * 1.2) return;
        const DiagramCluster& cluster = scene_.diagram.clusters[index];
        const double width =
            std::max(tiny_.widthOf(cluster.label), small_.widthOf(cluster.traffic)) + 16;
        QPointF corner = sideways ? QPointF(shown.left() + 6, shown.top() - height + 4)
                                  : QPointF(shown.left() - width + 6, shown.top() + 6);
        if (!sideways && corner.x() < viewport_.left())
            corner.setX(std::min(shown.right() - 6, viewport_.right() - width - 4));
        const QRectF label(std::max(corner.x(), viewport_.left() + 4),
                           std::max(corner.y(), viewport_.top() + 4), width, height);
        drawRounded(label, 6, theme().inkOf(cluster.hue));
        drawText(label.adjusted(8, 2, -4, -15), cluster.label, tiny_, theme().surface);
        drawText(label.adjusted(8, 14, -4, -2), cluster.traffic, small_, theme().surface);
    }

    QPainter& painter_;
    const Scene& scene_;
    const Highlights& highlights_;
    QTransform camera_;
    QRectF viewport_;
    QRectF visible_;
    double scale_;
    TextFace strong_{TextStyle::Strong};
    TextFace small_{TextStyle::Small};
    TextFace tiny_{TextStyle::SmallStrong};
    QHash<std::size_t, QPointF> exits_;  // where each node's most central edge leaves it
};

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

QPainterPath pathOf(const Curve& curve) {
    QPainterPath path(curve.front());
    for (qsizetype index = 1; index + 2 < curve.size(); index += 3)
        path.cubicTo(curve[index], curve[index + 1], curve[index + 2]);
    return path;
}

void paintScene(QPainter& painter, const Scene& scene, const QRectF& viewport,
                const QTransform& camera, const Highlights& highlights) {
    ScenePainter(painter, scene, viewport, camera, highlights).paint();
}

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
        const QColor hue = node.kind == Kind::Terminal ? colors.ink : node.hue;
        return node.fill.isValid() ? node.fill : colors.wash(hue, 0.6F);
    };
    paintNodes(
        1, [&](std::size_t index) { return at(highlights.faded, index); }, always(colors.line));
    paintNodes(
        1, [&](std::size_t index) { return !at(highlights.faded, index); }, plain);
    paintNodes(
        2,
        [&](std::size_t index) {
            const DiagramNode& node = scene.diagram.nodes[index];
            return node.holdsCpu && !node.fill.isValid() && !at(highlights.faded, index);
        },
        always(colors.cpu));
    paintNodes(
        2, [&](std::size_t index) { return isMarked(highlights, index); }, always(colors.danger));
    paintNodes(
        2, [&](std::size_t index) { return at(highlights.selected, index); },
        always(colors.accent));
}

}  // namespace lowerdeck::views
