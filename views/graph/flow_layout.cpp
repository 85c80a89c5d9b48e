#include "views/graph/flow_layout.h"

#include <QHashFunctions>
#include <map>
#include <numeric>

#include "compiler_core/base/progress.h"

namespace lowerdeck::views {
namespace {

/// dot's time for a box doubles from about here on.
constexpr std::size_t largestPiece = 120;

/// The edges that are left to dot, which spends a hidden node on every row that one crosses. In a
/// graph as dense as DenseNet those would otherwise outnumber the real ones twenty to one.
std::vector<bool> shortEdgesOf(const Flow& flow) {
    std::vector<std::size_t> depths(flow.boxes.size());
    for (const auto [from, to] : flow.edges) depths[to] = std::max(depths[to], depths[from] + 1);
    // What reads nothing can move down to its first reader.
    for (const auto [from, to] : flow.edges) {
        const bool isNear = to - from < largestPiece / 2;
        if (depths[from] == 0 && from >= flow.entries && isNear) depths[from] = depths[to] - 1;
    }
    std::vector<std::size_t> spans;
    spans.reserve(flow.edges.size());
    for (const auto [from, to] : flow.edges)
        spans.push_back(std::max(depths[to], depths[from] + 1) - depths[from]);

    std::size_t longest = 48;
    std::vector<std::size_t> sorted = spans;
    std::ranges::sort(sorted);
    std::size_t hidden = 0;
    for (const std::size_t span : sorted) {
        hidden += span - 1;
        if (hidden > flow.boxes.size() * 3 / 2 + 400) longest = std::min(longest, span - 1);
    }
    std::vector<bool> isShort(spans.size());
    for (std::size_t index = 0; index < spans.size(); ++index)
        isShort[index] = spans[index] <= longest;
    return isShort;
}

/// The last box of each piece, which is the first of the next as well.
std::vector<std::size_t> cutsOf(const Flow& flow, const std::vector<bool>& isShort) {
    const std::size_t last = flow.boxes.size() - 1;
    std::vector<int> passing(last + 2);  // edges that go past each box
    for (std::size_t index = 0; index < flow.edges.size(); ++index) {
        if (!isShort[index]) continue;
        ++passing[flow.edges[index].from + 1];
        --passing[flow.edges[index].to];
    }
    std::partial_sum(passing.begin(), passing.end(), passing.begin());
    std::vector<std::size_t> cuts;
    std::size_t start = 0;
    for (std::size_t box = std::max<std::size_t>(flow.entries, 1); box + flow.exits < last; ++box) {
        if (passing[box] > 0 && box - start < largestPiece) continue;
        if (passing[box] > 0) {
            const auto half = passing.begin() + static_cast<std::ptrdiff_t>(box - largestPiece / 2);
            box = std::min_element(half, half + largestPiece / 2) - passing.begin();
        }
        cuts.push_back(start = box);
    }
    cuts.push_back(last);
    return cuts;
}

Curve throughLane(QPointF from, QPointF to, double lane) {
    constexpr double bend = 12;
    const QPointF first(lane, from.y());
    const QPointF second(lane, to.y());
    const QPointF in(bend, 0);
    const QPointF down(0, bend);
    return {from,
            from,
            first + in,
            first + in,  // out
            first,
            first,
            first + down,  // a corner
            first + down,
            second - down,
            second - down,  // along the lane
            second,
            second,
            second + in,  // a corner
            second + in,
            to,
            to};
}

/// Gives the edges that have no curve one. Each value has a lane for as long as it is read.
void addLanes(FlowLayout& layout, const Flow& flow) {
    constexpr double laneWidth = 10;
    constexpr std::size_t maxLanes = 48;
    std::map<std::size_t, std::size_t> lastReaders;
    for (std::size_t index = 0; index < flow.edges.size(); ++index) {
        if (layout.curves[index].isEmpty())
            lastReaders[flow.edges[index].from] = flow.edges[index].to;
    }
    std::vector<std::size_t> busyUntil;
    std::map<std::size_t, double> lanes;
    const double margin = layout.bounds.left() - laneWidth;
    for (const auto& [from, until] : lastReaders) {
        auto lane = std::ranges::min_element(busyUntil);
        if (lane == busyUntil.end() || (*lane >= from && busyUntil.size() < maxLanes))
            lane = busyUntil.insert(busyUntil.end(), until);
        *lane = std::max(*lane, until);
        lanes[from] = margin - laneWidth * static_cast<double>(lane - busyUntil.begin() + 1);
        layout.bounds.setLeft(std::min(layout.bounds.left(), lanes[from]));
    }
    const auto sideOf = [&](std::size_t box) {
        return QPointF(layout.boxes[box].left(), layout.boxes[box].center().y());
    };
    for (std::size_t index = 0; index < flow.edges.size(); ++index) {
        const auto [from, to] = flow.edges[index];
        if (layout.curves[index].isEmpty())
            layout.curves[index] = throughLane(sideOf(from), sideOf(to), lanes[from]);
    }
}

}  // namespace

std::size_t FlowArranger::FlowHash::operator()(const Flow& flow) const {
    std::size_t hash = 0;
    for (const QSizeF& box : flow.boxes) hash = qHashMulti(hash, box.width(), box.height());
    for (const auto [from, to] : flow.edges) hash = qHashMulti(hash, from, to);
    return hash;
}

Result<const FlowLayout*> FlowArranger::layOutPiece(const Flow& piece) {
    if (const auto known = pieces_.find(piece); known != pieces_.end()) return &known->second;
    LD_TRY(Progress{stop_}.report("Laying out"));
    FlowLayout layout = LD_TRY(layOutWithDot(piece));
    return &pieces_.emplace(piece, std::move(layout)).first->second;
}

Result<FlowLayout> FlowArranger::layOut(const Flow& flow) {
    FlowLayout layout;
    if (flow.boxes.empty()) return layout;
    layout.boxes.resize(flow.boxes.size());
    layout.curves.resize(flow.edges.size());
    const std::vector<bool> isShort = shortEdgesOf(flow);
    std::size_t start = 0;
    std::size_t nextEdge = 0;
    for (const std::size_t end : cutsOf(flow, isShort)) {
        const bool isLast = end + 1 == flow.boxes.size();
        Flow piece{.entries = start == 0 ? std::min(flow.entries, end) : 1,
                   .exits = isLast ? std::min(flow.exits, end - start) : 1,
                   .rowGap = flow.rowGap};
        for (std::size_t box = start; box <= end; ++box) piece.boxes.push_back(flow.boxes[box]);
        std::vector<std::size_t> edges;
        for (; nextEdge < flow.edges.size() && flow.edges[nextEdge].to <= end; ++nextEdge) {
            const auto [from, to] = flow.edges[nextEdge];
            if (!isShort[nextEdge] || from < start) continue;
            piece.edges.push_back({from - start, to - start});
            edges.push_back(nextEdge);
        }
        const FlowLayout& placed = *LD_TRY(layOutPiece(piece));
        // The first box is at the origin, so that an edit further down moves nothing above it.
        const QPointF shift = layout.boxes[start].center() - placed.boxes.front().center();
        for (std::size_t box = start; box <= end; ++box)
            layout.boxes[box] = placed.boxes[box - start].translated(shift);
        for (std::size_t index = 0; index < edges.size(); ++index) {
            for (const QPointF point : placed.curves[index])
                layout.curves[edges[index]] << point + shift;
        }
        layout.bounds |= placed.bounds.translated(shift);
        start = end;
    }
    addLanes(layout, flow);
    return layout;
}

}  // namespace lowerdeck::views
