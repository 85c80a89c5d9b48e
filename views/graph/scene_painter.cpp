#include "views/graph/scene_painter.h"

#include <QPainter>
#include <cmath>
#include <ranges>

#include "views/common/label_places.h"
#include "views/common/wording.h"
#include "views/style/text_face.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

constexpr double padding = 11;
constexpr double smallestScaleWithShapes = 0.2;
constexpr double smallestScaleWithDetail = 0.72;
constexpr double markWidth = 20;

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
                if (scene_.arrangement.nodes[index].intersects(visible_)) shown_.push_back(index);
            }
            for (const std::size_t index : shown_) paintNode(index);
            if (hasDetail()) paintValues();
        }
        painter_.restore();
        painter_.setRenderHint(QPainter::Antialiasing);
        paintAtOwnScale();
    }

private:
    [[nodiscard]] bool hasDetail() const { return scale_ >= smallestScaleWithDetail; }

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
            const bool isPicked = scene_.diagram.groups[index].target.node == highlights_.picked;
            for (const QRectF& part : scene_.arrangement.groups[index]) {
                if (!part.intersects(visible_)) continue;
                drawRounded(part & visible_, 9, Qt::NoBrush,
                            QPen(isPicked ? theme().accent : theme().border, isPicked ? 2 : 1.2));
            }
        }
    }

    void paintEdges() {
        for (std::size_t index = 0; index < scene_.diagram.edges.size(); ++index) {
            if (!scene_.arrangement.edgeBounds[index].intersects(visible_)) continue;
            const auto [from, to] = scene_.diagram.edges[index];
            const Curve& curve = scene_.arrangement.edges[index];
            QColor color = highlights_.selects(from) || highlights_.selects(to) ? theme().accent
                                                                                : theme().edge;
            if (highlights_.fades(from) || highlights_.fades(to)) color = theme().line;
            // A hairline is far cheaper, and up to actual size it looks the same.
            painter_.strokePath(
                pathOf(curve),
                QPen(color, scale_ * painter_.device()->devicePixelRatio() < 1 ? 0 : 1.2));
            if (scale_ >= smallestScaleWithWords) paintArrow(curve, color);
            if (hasDetail()) valuePlaces_.avoid(curve, visible_);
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
        painter_.setOpacity(highlights_.fades(index) ? 0.3 : 1);
        paintBody(node, box);
        if (hasDetail()) paintWords(node, box);
        for (std::size_t each = 0; each < node.conversions.size(); ++each)
            paintConversion(node.conversions[each], scene_.boxOfConversion(index, each));
        painter_.setOpacity(1);
        const double radius = radiusOf(node, box);
        if (highlights_.selects(index)) {
            paintRing(box, radius, theme().accent);
        } else if (highlights_.hovered == index) {
            paintRing(box, radius, theme().wash(theme().accent, 0.3F));
        }
        if (highlights_.flags(index)) paintRing(box, radius, theme().accent, 5, Qt::DotLine);
    }

    void paintBody(const DiagramNode& node, const QRectF& box) {
        const Theme& colors = theme();
        const double radius = radiusOf(node, box);
        if (node.kind == Kind::Terminal) {
            drawRounded(box, radius, colors.ink);
            return;
        }
        const bool isGroup = node.kind == Kind::Group;
        QColor fill = isGroup ? colors.surface : colors.wash(hueOf(node.family), 0.12F);
        if (node.holdsCpu) fill = colors.wash(node.hue, 0.22F);
        const QPen outline =
            node.holdsCpu ? QPen(node.hue, 1.6) : QPen(colors.wash(node.hue, 0.6F), 1);
        if (isGroup)
            drawRounded(box.translated(4, 4), radius, colors.wash(node.hue, 0.2F), outline);
        drawRounded(box, radius, node.fill.isValid() ? node.fill : fill, outline);
        if (isGroup) return;
        const QRectF mark(box.left() + 3, box.top() + 3, hasDetail() ? markWidth - 3 : 8,
                          box.height() - 6);
        drawRounded(mark, std::min(radius, 4.0), hueOf(node.family));
        if (hasDetail()) drawText(mark, markOf(node.family), strong_, Qt::white, Qt::AlignHCenter);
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
        if (node.kind == Kind::Group) {
            drawText(line, "+ " + strong_.fitted(node.title, line.width() - 12, Qt::ElideLeft),
                     strong_, colors.ink);
        } else {
            line.setLeft(box.left() + markWidth + 6);
            drawText(line, node.title, strong_, colors.ink);
        }
        const QColor muted = node.fill.isValid() ? colors.ink : colors.muted;
        line.translate(0, 16);
        drawText(paintTag(node, line), node.subtitle, small_, muted);
        for (const QString& words : node.lines) {
            line.translate(0, lineHeight);
            drawText(line, words, small_, muted);
        }
    }

    void paintValues() {
        for (const std::size_t index : shown_) valuePlaces_.avoid(scene_.arrangement.nodes[index]);
        for (const std::size_t index : shown_) {
            painter_.setOpacity(highlights_.fades(index) ? 0.3 : 1);
            if (exits_.contains(index)) paintValue(index);
        }
        painter_.setOpacity(1);
    }

    /// One label serves all the edges that leave a node, since they carry the same value. It stands
    /// beside them, and is left to the tooltip where there is no room.
    void paintValue(std::size_t index) {
        const DiagramNode& node = scene_.diagram.nodes[index];
        const QRectF& box = scene_.arrangement.nodes[index];
        const QPointF exit = exits_[index];
        const double badge = node.crossing.isEmpty() ? 0 : tiny_.widthOf(node.crossing) + 10;
        const QSizeF size(small_.widthOf(node.value) + 4 + badge, 13);
        std::vector<QRectF> places;
        for (const double away : {5, 20, 40, 70}) {
            if (scene_.arrangement.sideways) {
                places.emplace_back(QPointF(box.right() + 6, exit.y() - away - size.height()),
                                    size);
            } else {
                places.emplace_back(QPointF(exit.x() - away - size.width(), box.bottom() + 5),
                                    size);
                places.emplace_back(QPointF(exit.x() + away, box.bottom() + 5), size);
            }
        }
        std::optional<QRectF> place = valuePlaces_.take(places);
        if (!place) return;
        drawText(*place, node.value, small_, theme().muted);
        if (badge == 0) return;
        place->setLeft(place->right() - badge);
        drawRounded(*place, 4, theme().muted);
        drawText(*place, node.crossing, tiny_, theme().surface, Qt::AlignHCenter);
    }

    void paintConversion(const Conversion& conversion, const QRectF& box) {
        const double radius = conversion.onCpu ? 1 : box.height() / 2;
        drawRounded(box, radius, theme().wash(conversion.hue, conversion.onCpu ? 0.16F : 0.0F),
                    QPen(conversion.hue, 1.1, Qt::DashLine));
        if (hasDetail()) {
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

    /// The words that keep their size however far the camera is.
    void paintAtOwnScale() {
        for (const std::size_t index : shown_) {
            const QRectF box = camera_.mapRect(scene_.arrangement.nodes[index]);
            labelPlaces_.avoid(box);
            const std::vector<Conversion>& conversions = scene_.diagram.nodes[index].conversions;
            for (std::size_t each = 0; each < conversions.size(); ++each) {
                const QRectF pill = camera_.mapRect(scene_.boxOfConversion(index, each));
                labelPlaces_.avoid(pill);
                if (!hasDetail() && pill.height() >= 10)
                    drawText(pill, conversions[each].title, faint_, theme().ink, Qt::AlignHCenter);
            }

            if (!hasDetail() && box.height() >= 6.5) paintBrief(index, box);
            if (highlights_.flags(index)) paintMark(highlights_.marks[index], box);
        }
        for (std::size_t index = 0; index < scene_.clusters.size(); ++index)
            paintClusterLabel(index);
        for (std::size_t index = 0; index < scene_.diagram.groups.size(); ++index)
            paintGroupLabel(index);
    }

    void paintBrief(std::size_t index, const QRectF& box) {
        const DiagramNode& node = scene_.diagram.nodes[index];
        painter_.setOpacity(highlights_.fades(index) ? 0.3 : 1);
        QRectF line = box.adjusted(14 * scale_, 0, -2, 0);
        if (node.kind == Kind::Terminal) {
            drawText(box, node.title, tiny_, theme().surface, Qt::AlignHCenter);
        } else {
            const bool isGroup = node.kind == Kind::Group;
            const QString first =
                isGroup ? tiny_.fitted(node.title, line.width(), Qt::ElideLeft) : node.brief;
            QString second = isGroup ? node.subtitle : node.module;
            if (!node.figure.isEmpty()) second = node.figure;
            if (box.height() >= 21 && !second.isEmpty()) {
                line = {line.left(), box.center().y() - 11, line.width(), 11};
                drawText(line.translated(0, 10.5),
                         faint_.fitted(second, line.width(), Qt::ElideLeft), faint_, theme().ink);
            }
            drawText(line, first.isEmpty() ? node.title : first, tiny_, theme().ink);
        }
        painter_.setOpacity(1);
    }

    void paintMark(const QString& words, const QRectF& box) {
        QRectF flag(0, box.top() - 12, std::min(tiny_.widthOf(words) + 12, box.width() + 30), 14);
        flag.moveRight(box.right() + 6);
        drawRounded(flag, 4, theme().accent);
        drawText(flag.adjusted(5, 0, -5, 0), words, tiny_, theme().surface, Qt::AlignHCenter);
    }

    /// What is in sight of the frame's pieces that are large enough to name.
    [[nodiscard]] std::vector<QRectF> piecesInSight(const Frame& frame) const {
        constexpr double smallest = 14;
        constexpr std::size_t enough = 8;
        std::vector<QRectF> pieces;
        for (const QRectF& part : frame) {
            const QRectF shown = camera_.mapRect(part) & viewport_;
            if (std::max(shown.width(), shown.height()) >= 2 * smallest &&
                shown.height() >= smallest)
                pieces.push_back(shown);
            if (pieces.size() == enough) break;
        }
        return pieces;
    }

    /// Beside, above or below one of the pieces, and wholly in sight.
    std::optional<QRectF> placeNear(const std::vector<QRectF>& pieces, QSizeF size) {
        std::vector<QRectF> places;
        for (const QRectF& piece : pieces) {
            for (const QPointF corner : {QPointF(piece.left() - size.width() + 2, piece.top() + 4),
                                         QPointF(piece.left() - size.width() + 2, piece.top() + 12),
                                         QPointF(piece.right() - 2, piece.top() + 4),
                                         QPointF(piece.left(), piece.top() - size.height() + 2),
                                         QPointF(piece.left(), piece.bottom() - 5)}) {
                if (viewport_.contains(QRectF(corner, size))) places.emplace_back(corner, size);
            }
        }
        return labelPlaces_.take(places);
    }

    /// As much of it as there is room for: with its traffic, its name, or its number alone.
    void paintClusterLabel(std::size_t index) {
        const std::vector<QRectF> pieces = piecesInSight(scene_.clusters[index]);
        if (pieces.empty()) return;
        const DiagramCluster& cluster = scene_.diagram.clusters[index];
        for (const auto& [name, traffic] :
             {std::pair(cluster.label, hasDetail() ? cluster.traffic : QString()),
              {cluster.label, {}},
              {cluster.label.section(" · ", 0, 0), {}},
              {'#' + QString::number(index + 1), {}}}) {
            const double width = std::max(tiny_.widthOf(name), small_.widthOf(traffic)) + 12;
            const std::optional<QRectF> label =
                placeNear(pieces, {width, traffic.isEmpty() ? 15.0 : 29.0});
            if (!label) continue;
            drawRounded(*label, 5, theme().inkOf(cluster.hue));
            const QRectF line(label->left() + 6, label->top() + 1, width - 8, 13);
            drawText(line, name, tiny_, theme().surface);
            drawText(line.translated(0, 13), traffic, small_, theme().surface);
            return;
        }
    }

    void paintGroupLabel(std::size_t index) {
        for (const QRectF& piece : piecesInSight(scene_.arrangement.groups[index])) {
            const QString words =
                "− " + tiny_.fitted(scene_.diagram.groups[index].label,
                                    std::max(piece.width() - 24, 120.0), Qt::ElideLeft);
            const QRectF inside(piece.left() + 7, piece.top() + 3, tiny_.widthOf(words) + 4, 13);
            const auto place = labelPlaces_.take(std::array{inside, inside.translated(0, -10)});
            if (!place) continue;
            drawRounded(*place, 3, theme().canvas);
            drawText(*place, words, tiny_, theme().muted, Qt::AlignHCenter);
            return;
        }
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
    TextFace faint_{TextStyle::Tiny};
    std::vector<std::size_t> shown_;     // the nodes that are drawn as shapes
    LabelPlaces valuePlaces_;            // in the scene
    LabelPlaces labelPlaces_;            // in the viewport
    QHash<std::size_t, QPointF> exits_;  // where each node's most central edge leaves it
};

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

}  // namespace lowerdeck::views
