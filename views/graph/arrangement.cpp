#include "views/graph/arrangement.h"

#include <QPolygonF>
#include <map>

#include "views/graph/flow_layout.h"

namespace lowerdeck::views {
namespace {

/// One thing in a group: a node, a group, or the point at which a node's value passes its frame.
struct Item {
    enum class Role : std::uint8_t { Entry, Inside, Exit };

    Role role = Role::Inside;
    std::size_t node = 0;  // the first, for a group
    std::optional<std::size_t> level;

    auto operator<=>(const Item&) const = default;
};

/// The part of an edge that lies in one group.
struct Leg {
    Item to;
    Item from;
    std::size_t value = 0;

    auto operator<=>(const Leg&) const = default;
};

/// A group, or the whole graph. Everything here runs from top to bottom.
struct Level {
    std::size_t parent = 0;
    std::size_t firstNode = SIZE_MAX;
    std::map<Item, std::size_t> items;  // and their places in the flow
    std::map<Leg, std::size_t> legs;
    FlowLayout layout;
    QPointF shift;  // into the whole picture
};

class Arranger {
public:
    Arranger(const LayoutRequest& request, const std::stop_token& stop)
        : request_(request), levels_(request.parents.size() + 1), flows_(stop) {}

    Result<Arrangement> arrange() && {
        collectItems();
        auto routes =
            transformed<Route>(request_.edges, [&](DiagramEdge edge) { return route(edge); });
        for (std::size_t level = levels_.size(); level-- > 0;) LD_TRY(layOut(level));

        Arrangement result{.bounds = turned(levels_[0].layout.bounds),
                           .sideways = request_.sideways};
        for (std::size_t level = 1; level < levels_.size(); ++level) {
            const QRectF frame = boxOf(levels_[level].parent, itemOf(level));
            levels_[level].shift = frame.center() - levels_[level].layout.bounds.center();
            result.groups.push_back({turned(frame)});
        }
        for (std::size_t node = 0; node < request_.nodes.size(); ++node)
            result.nodes.push_back(turned(boxOf(levelOf(node), {Item::Role::Inside, node})));
        for (const Route& route : routes) result.addEdge(curveAlong(route));
        return result;
    }

private:
    using Route = std::vector<std::pair<std::size_t, Leg>>;

    [[nodiscard]] std::size_t levelOf(std::size_t node) const {
        const std::optional<std::size_t> group = request_.nodes[node].group;
        return group ? *group + 1 : 0;
    }
    [[nodiscard]] Item itemOf(std::size_t level) const {
        return {Item::Role::Inside, levels_[level].firstNode, level};
    }
    [[nodiscard]] QRectF turned(const QRectF& box) const {
        return request_.sideways ? QRectF(box.topLeft().transposed(), box.size().transposed())
                                 : box;
    }
    [[nodiscard]] QRectF boxOf(std::size_t level, const Item& item) const {
        const Level& around = levels_[level];
        return around.layout.boxes[around.items.at(item)].translated(around.shift);
    }

    void collectItems() {
        for (std::size_t group = 0; group < request_.parents.size(); ++group)
            levels_[group + 1].parent = request_.parents[group] ? *request_.parents[group] + 1 : 0;
        for (std::size_t node = 0; node < request_.nodes.size(); ++node) {
            levels_[levelOf(node)].items[{Item::Role::Inside, node}];
            for (std::size_t level = levelOf(node); level != 0 && levels_[level].firstNode > node;
                 level = levels_[level].parent) {
                levels_[level].firstNode = node;
                levels_[levels_[level].parent].items[itemOf(level)];
            }
        }
    }

    /// Out of the writer's groups, and into the reader's. An inner group has the higher number.
    Route route(DiagramEdge edge) {
        Route out;
        Route in;
        Item from{Item::Role::Inside, edge.from};
        Item to{Item::Role::Inside, edge.to};
        std::size_t fromLevel = levelOf(edge.from);
        std::size_t toLevel = levelOf(edge.to);
        while (fromLevel != toLevel) {
            if (fromLevel > toLevel) {
                out.push_back({fromLevel, {{Item::Role::Exit, edge.from}, from, edge.from}});
                from = itemOf(fromLevel);
                fromLevel = levels_[fromLevel].parent;
            } else {
                in.push_back({toLevel, {to, {Item::Role::Entry, edge.from}, edge.from}});
                to = itemOf(toLevel);
                toLevel = levels_[toLevel].parent;
            }
        }
        out.push_back({fromLevel, {to, from, edge.from}});
        out.insert(out.end(), in.rbegin(), in.rend());
        for (const auto& [level, leg] : out) {
            levels_[level].legs[leg];
            levels_[level].items[leg.from];
            levels_[level].items[leg.to];
        }
        return out;
    }

    Result<void> layOut(std::size_t index) {
        Level& level = levels_[index];
        Flow flow{.rowGap =
                      request_.sideways ? 190.0 : 58.0};  // for an edge's label and conversions
        for (auto& [item, place] : level.items) {
            place = flow.boxes.size();
            flow.entries += item.role == Item::Role::Entry ? 1 : 0;
            flow.exits += item.role == Item::Role::Exit ? 1 : 0;
            QSizeF size(2, 2);
            if (item.role == Item::Role::Inside)
                size = turned({{}, request_.nodes[item.node].size}).size();
            flow.boxes.push_back(item.level ? levels_[*item.level].layout.bounds.size() : size);
        }
        for (auto& [leg, place] : level.legs) {
            place = flow.edges.size();
            flow.edges.push_back({level.items.at(leg.from), level.items.at(leg.to)});
        }
        level.layout = LD_TRY(flows_.layOut(flow));
        if (index != 0) frame(level, flow);
        return {};
    }

    /// Draws the rows of entries and exits closer, or nested frames would be mostly air.
    void frame(Level& level, const Flow& flow) const {
        FlowLayout& layout = level.layout;
        QRectF inner;
        for (std::size_t box = flow.entries; box + flow.exits < layout.boxes.size(); ++box)
            inner |= layout.boxes[box];
        const bool opensWithGroup =
            std::next(level.items.begin(), static_cast<std::ptrdiff_t>(flow.entries))
                ->first.level.has_value();
        const double above = opensWithGroup ? 28 : flow.rowGap - 6;
        const double below = 24;
        const auto squeezed = [&](QPointF point) {
            const double outside = point.y() - std::clamp(point.y(), inner.top(), inner.bottom());
            const double room = outside < 0 ? above : below;
            const double share = std::min(std::abs(outside) / flow.rowGap, 1.0);
            return QPointF(point.x(), point.y() - outside + std::copysign(share * room, outside));
        };
        for (QRectF& box : layout.boxes) box.moveCenter(squeezed(box.center()));
        for (Curve& curve : layout.curves) std::ranges::transform(curve, curve.begin(), squeezed);
        const double side = request_.sideways ? 28 : 16;
        layout.bounds = {QPointF(layout.bounds.left() - side, inner.top() - above),
                         QPointF(layout.bounds.right() + side, inner.bottom() + below)};
    }

    [[nodiscard]] Curve curveAlong(const Route& route) const {
        Curve whole;
        for (const auto& [index, leg] : route) {
            const Level& level = levels_[index];
            Curve curve = level.layout.curves[level.legs.at(leg)];
            for (QPointF& point : curve) point += level.shift;
            // dot aims at a group's middle, but the value passes its frame at a point of its own.
            const auto bendTo = [&](qsizetype end, qsizetype handle, QPointF port) {
                curve[handle] += port - curve[end];
                curve[end] = port;
            };
            if (leg.from.level)
                bendTo(0, 1, boxOf(*leg.from.level, {Item::Role::Exit, leg.value}).center());
            if (leg.to.level)
                bendTo(curve.size() - 1, curve.size() - 2,
                       boxOf(*leg.to.level, {Item::Role::Entry, leg.value}).center());
            whole << (whole.isEmpty() ? curve : curve.mid(1));
        }
        if (request_.sideways) std::ranges::transform(whole, whole.begin(), &QPointF::transposed);
        return whole;
    }

    const LayoutRequest& request_;
    std::vector<Level> levels_;  // the whole graph, then each group
    FlowArranger flows_;
};

}  // namespace

void Arrangement::addEdge(Curve curve) {
    edgeBounds.push_back(QPolygonF(curve).boundingRect().adjusted(-4, -4, 4, 4));
    edges.push_back(std::move(curve));
}

Result<Arrangement> arrange(const LayoutRequest& request, const std::stop_token& stop) {
    return Arranger(request, stop).arrange();
}

}  // namespace lowerdeck::views
