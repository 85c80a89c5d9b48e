#include "views/graph/scene.h"

#include <QFontMetricsF>
#include <cmath>
#include <map>

#include "views/graph/folding.h"
#include "views/graph/scene_painter.h"
#include "views/graph/wrapping.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

/// An operator's size does not depend on where it runs, so that a toggle moves nothing.
class Ruler {
public:
    QSizeF sizeOf(const DiagramNode& node) {
        double& title = titles_[node.title];
        if (title == 0) title = std::ceil(strong_.horizontalAdvance(node.title));
        if (node.kind == Kind::Terminal)
            return {std::clamp(title + std::ceil(small_.horizontalAdvance(node.subtitle)) + 40,
                               120.0, 320.0),
                    26};
        const double lines = lineHeight * static_cast<double>(node.lines.size());
        return {std::clamp(title + 46, 244.0, 320.0), 40 + lines};
    }

private:
    QFontMetricsF strong_{font(TextStyle::Strong)};
    QFontMetricsF small_{font(TextStyle::Small)};
    QHash<QString, double> titles_;
};

/// Neighbours in one row that share a cluster.
struct Band {
    std::optional<std::size_t> cluster;
    QRectF box;
};

/// As if the graph ran downward.
std::vector<std::vector<Band>> rowsOf(const Scene& scene) {
    const bool sideways = scene.straight->sideways;
    std::map<long, std::map<double, Band>> nodesByRow;
    for (std::size_t index = 0; index < scene.diagram.nodes.size(); ++index) {
        QRectF box = scene.straight->nodes[index];
        if (sideways) box = {box.topLeft().transposed(), box.size().transposed()};
        nodesByRow[std::lround(box.center().y())][box.left()] = {
            scene.diagram.nodes[index].cluster, box.adjusted(-13, -8, 13, sideways ? 13 : 21)};
    }
    std::vector<std::vector<Band>> rows;
    for (const auto& [place, nodes] : nodesByRow) {
        std::vector<Band>& row = rows.emplace_back();
        for (const auto& [left, node] : nodes) {
            if (row.empty() || row.back().cluster != node.cluster) row.push_back(node);
            row.back().box |= node.box;
        }
    }
    return rows;
}

/// Rows that a cluster has to itself make one rectangle. Elsewhere it winds around the others.
std::vector<Frame> clusterBoxesOf(const Scene& scene) {
    std::vector<Frame> clusters(scene.diagram.clusters.size());
    if (clusters.empty()) return clusters;
    std::vector<Band> above;
    for (const std::vector<Band>& row : rowsOf(scene)) {
        for (const auto& [cluster, box] : row) {
            if (!cluster) continue;
            std::vector<QRectF>& parts = clusters[*cluster];
            if (row.size() == 1 && above.size() == 1 && above[0].cluster == cluster) {
                parts.back() |= box;
                continue;
            }
            for (const Band& upper : above) {
                const QRectF bridge(
                    QPointF(std::max(box.left(), upper.box.left()), upper.box.center().y()),
                    QPointF(std::min(box.right(), upper.box.right()), box.center().y()));
                if (upper.cluster == cluster && bridge.width() > 0) parts.push_back(bridge);
            }
            parts.push_back(box);
        }
        above = row;
    }
    if (!scene.straight->sideways) return clusters;
    for (std::vector<QRectF>& parts : clusters) {
        for (QRectF& part : parts) part = {part.topLeft().transposed(), part.size().transposed()};
    }
    return clusters;
}

bool passesNear(const Curve& curve, QPointF point) {
    QPainterPathStroker stroker;
    stroker.setWidth(9);
    return stroker.createStroke(pathOf(curve)).contains(point);
}

}  // namespace

LayoutRequest layoutRequestFor(const Diagram& diagram, bool sideways) {
    LayoutRequest request{.edges = diagram.edges, .sideways = sideways};
    Ruler ruler;
    for (const DiagramNode& node : diagram.nodes)
        request.nodes.push_back({ruler.sizeOf(node), node.group});
    for (const DiagramGroup& group : diagram.groups) request.parents.push_back(group.parent);
    return request;
}

Result<ScenePtr> sceneOf(Diagram diagram, bool sideways, QSizeF room, const Scene* earlier,
                         const std::stop_token& stop) {
    auto scene = std::make_shared<Scene>();
    scene->request = layoutRequestFor(diagram, sideways);
    scene->diagram = std::move(diagram);
    if (earlier != nullptr && earlier->request == scene->request)
        scene->straight = earlier->straight;
    if (!scene->straight)
        scene->straight =
            std::make_shared<const Arrangement>(LD_TRY(arrange(scene->request, stop)));
    scene->room = room;
    const Wrapping wrapping(*scene->straight, room);
    scene->arrangement = wrapping.apply(*scene->straight);
    for (const Frame& frame : clusterBoxesOf(*scene))
        scene->clusters.push_back(wrapping.apply(frame));
    return scene;
}

QRectF Scene::extent() const {
    return arrangement.bounds.adjusted(-150, -40, 60, 30);
}

QRectF Scene::boxOfConversion(std::size_t node, std::size_t conversion) const {
    constexpr double height = 17;
    const QRectF& box = arrangement.nodes[node];
    const auto place = static_cast<double>(conversion);
    if (arrangement.sideways)
        return {box.left() - 166, box.center().y() + 4 + place * (height + 2), 148, height};
    const auto count = static_cast<double>(diagram.nodes[node].conversions.size());
    const double pitch = std::min(152.0, (count > 2 ? 390 : 290) / count);
    return {box.center().x() + (place - count / 2) * pitch + 2, box.top() - 11 - height, pitch - 4,
            height};
}

Scene::Hit Scene::hitAt(QPointF point) const {
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const DiagramNode& node = diagram.nodes[index];
        if (arrangement.nodes[index].contains(point))
            return {node.target, node.tip, index,
                    node.kind == Kind::Group ? node.target.node : QString()};
        for (std::size_t each = 0; each < node.conversions.size(); ++each) {
            if (boxOfConversion(index, each).contains(point))
                return {node.conversions[each].target, node.conversions[each].tip};
        }
    }
    for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
        if (!arrangement.edgeBounds[index].contains(point) ||
            !passesNear(arrangement.edges[index], point))
            continue;
        const DiagramNode& writer = diagram.nodes[diagram.edges[index].from];
        return {writer.target, writer.title + " → " + diagram.nodes[diagram.edges[index].to].title +
                                   '\n' + writer.value};
    }
    const auto holds = [&](const QRectF& part) { return part.contains(point); };
    for (std::size_t index = diagram.groups.size(); index-- > 0;) {
        const auto part = std::ranges::find_if(arrangement.groups[index], holds);
        if (part == arrangement.groups[index].end()) continue;
        const DiagramGroup& group = diagram.groups[index];
        const bool onTitle = point.y() < part->top() + 24;
        return {.target = onTitle ? group.target : Selection(), .group = group.target.node};
    }
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        if (std::ranges::any_of(clusters[index], holds)) return {.group = keyOfPartition(index)};
    }
    return {};
}

std::optional<std::size_t> Scene::nodeWithKey(const QString& key) const {
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        if (diagram.nodes[index].target.node == key) return index;
    }
    return std::nullopt;
}

}  // namespace lowerdeck::views
