#include "views/graph/wrapping.h"

#include <QPolygonF>
#include <algorithm>
#include <cmath>

#include "views/graph/camera.h"

namespace lowerdeck::views {
namespace {

constexpr double gutter = 56;
constexpr double overhang = 14;  // of an edge that turns, above and below a column
/// Room below a row for the label of its value, and for its cluster's rim.
constexpr double footing = 26;

QRectF turned(const QRectF& box, bool sideways) {
    return sideways ? QRectF(box.topLeft().transposed(), box.size().transposed()) : box;
}

Curve turned(Curve curve, bool sideways) {
    if (sideways) std::ranges::transform(curve, curve.begin(), &QPointF::transposed);
    return curve;
}

using Cubic = std::array<QPointF, 4>;

std::pair<Cubic, Cubic> split(const Cubic& piece, double share) {
    const auto between = [share](QPointF from, QPointF to) { return from + (to - from) * share; };
    const QPointF first = between(piece[0], piece[1]);
    const QPointF middle = between(piece[1], piece[2]);
    const QPointF last = between(piece[2], piece[3]);
    const QPointF before = between(first, middle);
    const QPointF after = between(middle, last);
    const QPointF cut = between(before, after);
    return {{piece[0], first, before, cut}, {cut, after, last, piece[3]}};
}

/// The piece must begin above `y` and end below it.
std::pair<Cubic, Cubic> splitAt(const Cubic& piece, double y) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 24; ++step) {
        const double share = (low + high) / 2;
        (split(piece, share).first[3].y() < y ? low : high) = share;
    }
    return split(piece, high);
}

/// Goes on through these points in straight lines, with round corners.
void extend(Curve& curve, const QList<QPointF>& points) {
    constexpr double radius = 9;
    const auto towards = [](QPointF from, QPointF to) {
        const double length = QLineF(from, to).length();
        return length > 0 ? from + (to - from) * std::min(radius / length, 0.5) : from;
    };
    for (qsizetype index = 0; index + 1 < points.size(); ++index) {
        const QPointF start = curve.back();
        const QPointF corner = points[index];
        const QPointF entry = towards(corner, start);
        curve << start << entry << entry << corner << corner << towards(corner, points[index + 1]);
    }
    const QPointF start = curve.back();
    curve << start << points.back() << points.back();
}

}  // namespace

/// The end of a row of nodes, where a column may end.
struct Wrapping::Gap {
    QRectF row;  // all that lies between the gap before and this one
    int edges = 0;
};

std::vector<Wrapping::Gap> Wrapping::gapsOf(const Arrangement& straight) {
    const auto downward = [&](const QRectF& box) { return turned(box, straight.sideways); };
    std::vector<QRectF> boxes;
    boxes.reserve(straight.nodes.size() + 2 * straight.groups.size());
    for (const QRectF& box : straight.nodes) boxes.push_back(downward(box));
    // A frame's title stays with its first node, and its foot with the last.
    for (const Frame& frame : straight.groups) {
        const QRectF box = downward(frame.front());
        boxes.emplace_back(box.left(), box.top(), box.width(), 70);
        boxes.emplace_back(box.left(), box.bottom() - 30, box.width(), 30 - footing / 2);
    }
    std::ranges::sort(boxes, {}, &QRectF::top);
    std::vector<Gap> gaps;
    for (QRectF box : boxes) {
        box.setBottom(box.bottom() + footing);
        if (gaps.empty() || box.top() >= gaps.back().row.bottom()) {
            box.setTop(gaps.empty() ? box.top() - footing : gaps.back().row.bottom());
            gaps.push_back({box});
        }
        gaps.back().row |= box;
    }
    const auto cover = [&](const QRectF& box, int edges) {
        auto gap = std::ranges::upper_bound(gaps, box.top(), {},
                                            [](const Gap& each) { return each.row.bottom(); });
        for (; gap != gaps.end() && gap->row.top() < box.bottom(); ++gap) {
            gap->row.setLeft(std::min(gap->row.left(), box.left()));
            gap->row.setRight(std::max(gap->row.right(), box.right()));
            if (gap->row.bottom() < box.bottom()) gap->edges += edges;
        }
    };
    for (const QRectF& box : straight.edgeBounds) cover(downward(box), 1);
    for (const Frame& frame : straight.groups) cover(downward(frame.front()), 0);
    return gaps;
}

/// Each column ends near its share of what is left, and where few edges pass.
std::vector<Wrapping::Column> Wrapping::columnsAt(std::span<const Gap> gaps, std::size_t count) {
    constexpr double costOfEdge = 130;  // in distance from the even share
    std::vector<Column> columns;
    double left = gaps.front().row.left();
    const double ceiling = gaps.front().row.top();
    for (; !gaps.empty(); --count) {
        const double top = gaps.front().row.top();
        const double wanted = top + (gaps.back().row.bottom() - top) / static_cast<double>(count);
        auto last = std::ranges::min_element(gaps, {}, [&](const Gap& gap) {
            return std::abs(gap.row.bottom() - wanted) + costOfEdge * gap.edges;
        });
        if (count == 1) last = gaps.end() - 1;
        QRectF area;
        for (const Gap& gap : std::span(gaps.begin(), last + 1)) area |= gap.row;
        columns.push_back({area, QPointF(left, ceiling) - area.topLeft()});
        left += area.width() + gutter;
        gaps = {last + 1, gaps.end()};
    }
    return columns;
}

QRectF Wrapping::boundsOf(std::span<const Column> columns) {
    QRectF bounds;
    for (const Column& column : columns) bounds |= column.area.translated(column.shift);
    return bounds.adjusted(0, -overhang, 0, overhang);
}

Wrapping::Wrapping(const Arrangement& straight, QSizeF room)
    : columns_{{turned(straight.bounds, straight.sideways), {}}}, sideways_(straight.sideways) {
    if (room.isEmpty() || straight.nodes.empty()) return;
    const std::vector<Gap> gaps = gapsOf(straight);
    const auto scaleOf = [&](std::span<const Column> columns) {
        return Camera::fitting(boundsOf(columns), turned({{}, room}, sideways_)).scale;
    };
    constexpr std::size_t maxColumns = 40;
    constexpr double worthAnother = 1.06;
    for (std::size_t count = 2; count <= std::min(gaps.size(), maxColumns); ++count) {
        std::vector<Column> columns = columnsAt(gaps, count);
        if (scaleOf(columns) > worthAnother * scaleOf(columns_)) columns_ = std::move(columns);
    }
}

std::size_t Wrapping::columnAt(double y) const {
    const auto found = std::ranges::lower_bound(
        columns_, y, {}, [](const Column& column) { return column.area.bottom(); });
    return std::min<std::size_t>(found - columns_.begin(), columns_.size() - 1);
}

/// At the foot of a column an edge climbs the gutter, and enters the next from above.
Curve Wrapping::rerouted(Curve curve) const {
    std::size_t index = columnAt(curve.front().y());
    Curve whole{curve.front() + columns_[index].shift};
    const auto append = [&](const Cubic& piece) {
        for (const QPointF point : std::span(piece).subspan(1))
            whole << point + columns_[index].shift;
    };
    for (qsizetype knot = 0; knot + 3 < curve.size(); knot += 3) {
        Cubic piece{curve[knot], curve[knot + 1], curve[knot + 2], curve[knot + 3]};
        while (index < columnAt(piece[3].y())) {
            const auto [before, after] = splitAt(piece, columns_[index].area.bottom());
            append(before);
            const QRectF area = columns_[index].area.translated(columns_[index].shift);
            const QPointF out = whole.back();
            const QPointF in = after[0] + columns_[++index].shift;
            // Edges that pass side by side get lanes of their own.
            const double side = (out.x() - area.left()) / area.width();
            const double lane = area.right() + gutter * (0.7 - 0.4 * side);
            const double below = out.y() + overhang * (1 - side / 2);
            const double above = in.y() - overhang * (0.5 + side / 2);
            extend(whole, {{out.x(), below}, {lane, below}, {lane, above}, {in.x(), above}, in});
            piece = after;
        }
        append(piece);
    }
    return whole;
}

Frame Wrapping::apply(const Frame& straight) const {
    if (columns_.size() == 1) return straight;
    Frame pieces;
    for (const QRectF& part : straight) {
        const QRectF box = turned(part, sideways_);
        for (std::size_t index = columnAt(box.top()); index <= columnAt(box.bottom()); ++index) {
            const auto& [area, shift] = columns_[index];
            // A cluster is as wide as its widest row, which may lie in another column.
            const QRectF piece = box & area.adjusted(-13, 0, 13, 0);
            if (piece.height() > 4) pieces.push_back(turned(piece.translated(shift), sideways_));
        }
    }
    return pieces;
}

Arrangement Wrapping::apply(const Arrangement& straight) const {
    if (columns_.size() == 1) return straight;
    Arrangement wrapped{.bounds = turned(boundsOf(columns_), sideways_), .sideways = sideways_};
    for (const QRectF& node : straight.nodes) {
        const QRectF box = turned(node, sideways_);
        wrapped.nodes.push_back(
            turned(box.translated(columns_[columnAt(box.center().y())].shift), sideways_));
    }
    for (const Frame& frame : straight.groups) wrapped.groups.push_back(apply(frame));
    for (const Curve& curve : straight.edges)
        wrapped.addEdge(turned(rerouted(turned(curve, sideways_)), sideways_));
    return wrapped;
}

}  // namespace lowerdeck::views
