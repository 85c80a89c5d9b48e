#include "views/graph/arrangement.h"

#include <gvc.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>

// NOLINTNEXTLINE(readability-identifier-naming): Graphviz's name for it
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace lowerdeck::views {
namespace {

constexpr double pointsPerInch = 72;
/// Past this many nodes, dot is told to settle for a rougher answer.
constexpr std::size_t manyNodes = 400;
/// dot cannot be stopped, and past this it would hold up every later layout for minutes.
constexpr std::size_t mostNodes = 5000;

/// With dot linked in, Graphviz loads no plug-ins, and so no font machinery beside Qt's.
GVC_t* context() {
    static const std::array<lt_symlist_t, 2> plugins{
        lt_symlist_t{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
        lt_symlist_t{nullptr, nullptr}};
    static GVC_t* const shared = gvContextPlugins(plugins.data(), 0);
    return shared;
}

std::string inches(double points) {
    return fmt::format("{:.4f}", points / pointsPerInch);
}

enum class Route : std::uint8_t {
    Spine,   // on the longest path, which should run straight
    Branch,  // wherever dot finds room
    Bypass,  // along the margin; dot would spend a hidden node on every rank that it crosses
};

/// How many ranks an edge may span and still be left to dot. In a graph as dense as DenseNet the
/// hidden nodes would otherwise outnumber the real ones twenty to one.
std::size_t longestBranch(std::vector<std::size_t> spans, std::size_t nodeCount) {
    constexpr std::size_t atMost = 48;
    const std::size_t affordable = 2 * nodeCount + 400;
    std::ranges::sort(spans);
    std::size_t hidden = 0;
    for (const std::size_t span : spans) {
        hidden += span - 1;
        if (hidden > affordable) return std::min(span - 1, atMost);
    }
    return atMost;
}

std::vector<Route> routesOf(const LayoutRequest& request) {
    const std::vector<DiagramEdge>& edges = request.edges;
    std::vector<std::size_t> order(edges.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t index) { return std::pair(edges[index].to, index); });
    std::vector<std::size_t> depths(request.nodes.size());
    std::vector<std::optional<std::size_t>> deepestInputs(request.nodes.size());
    for (const std::size_t index : order) {
        const auto [from, to] = edges[index];
        if (depths[from] < depths[to]) continue;
        depths[to] = depths[from] + 1;
        deepestInputs[to] = index;
    }

    std::vector<std::size_t> spans;
    spans.reserve(edges.size());
    for (const auto [from, to] : edges) spans.push_back(depths[to] - depths[from]);
    const std::size_t longest = longestBranch(spans, request.nodes.size());
    std::vector<Route> routes(edges.size(), Route::Branch);
    std::vector<bool> anchored(request.nodes.size());  // a node's first use holds it in place
    for (const std::size_t index : order) {
        const std::size_t from = edges[index].from;
        if (anchored[from] && spans[index] > longest) routes[index] = Route::Bypass;
        anchored[from] = true;
    }
    auto edge = deepestInputs[std::ranges::max_element(depths) - depths.begin()];
    for (; edge; edge = deepestInputs[edges[*edge].from]) routes[*edge] = Route::Spine;
    return routes;
}

/// Gives the edges that have no curve one, with a lane beside the graph for each value.
void addBypasses(Arrangement& arrangement, const std::vector<DiagramEdge>& edges) {
    constexpr double laneWidth = 12;
    constexpr double bend = 14;
    // Works as if the graph ran downward.
    const auto turned = [&](QPointF point) {
        return arrangement.sideways ? point.transposed() : point;
    };
    const auto sideOf = [&](std::size_t node) {
        const QRectF& box = arrangement.nodes[node];
        return QPointF(turned(box.topLeft()).x(), turned(box.center()).y());
    };
    std::map<std::size_t, double> lanes;
    double outermost = turned(arrangement.bounds.topLeft()).x();
    for (std::size_t index = 0; index < edges.size(); ++index) {
        if (!arrangement.edges[index].isEmpty()) continue;
        if (!lanes.contains(edges[index].from)) lanes[edges[index].from] = outermost -= laneWidth;
        const QPointF from = sideOf(edges[index].from);
        const QPointF to = sideOf(edges[index].to);
        const QPointF first(lanes[edges[index].from], from.y());
        const QPointF second(first.x(), to.y());
        const QPointF in(bend, 0);
        const QPointF down(0, to.y() > from.y() ? bend : -bend);
        for (const QPointF point : {from, from, first + in, first + in,          // out
                                    first, first, first + down,                  // a corner
                                    first + down, second - down, second - down,  // along the lane
                                    second, second, second + in,                 // a corner
                                    second + in, to, to}) {
            arrangement.edges[index] << turned(point);
        }
    }
    arrangement.sideways ? arrangement.bounds.setTop(outermost)
                         : arrangement.bounds.setLeft(outermost);
}

/// The request as a Graphviz graph. It holds no text, only boxes.
class DotGraph {
public:
    explicit DotGraph(const LayoutRequest& request)
        : graph_(agopen(std::string("diagram").data(), Agdirected, nullptr), agclose) {
        setDefaults(request);
        for (std::size_t index = 0; index < request.clusterCount; ++index) {
            clusters_.push_back(agsubg(graph_.get(), fmt::format("cluster{}", index).data(), 1));
            set(clusters_.back(), "margin", "21");
        }
        for (const LayoutRequest::Box& box : request.nodes) {
            Agraph_t* parent = box.cluster ? clusters_[*box.cluster] : graph_.get();
            nodes_.push_back(agnode(parent, std::to_string(nodes_.size()).data(), 1));
            set(nodes_.back(), "width", inches(box.size.width()));
            set(nodes_.back(), "height", inches(box.size.height()));
        }
        for (const Route route : routesOf(request)) {
            const auto [from, to] = request.edges[edges_.size()];
            edges_.push_back(route == Route::Bypass
                                 ? nullptr
                                 : agedge(graph_.get(), nodes_[from], nodes_[to], nullptr, 1));
            if (route == Route::Spine) set(edges_.back(), "weight", "40");
            // dot leaves no room for a label between a cluster's frame and the next rank.
            const bool crosses = request.nodes[from].cluster != request.nodes[to].cluster;
            if (crosses && route != Route::Bypass && !request.sideways)
                set(edges_.back(), "minlen", "2");
        }
    }

    Result<Arrangement> layOut() {
        if (gvLayout(context(), graph_.get(), "dot") != 0) {
            return fail("Graphviz could not lay out the graph");
        }
        Arrangement result;
        result.bounds = rectangleOf(GD_bb(graph_.get()));
        for (Agraph_t* cluster : clusters_) result.clusters.push_back(rectangleOf(GD_bb(cluster)));
        for (Agnode_t* node : nodes_) result.nodes.push_back(rectangleOf(node));
        for (Agedge_t* edge : edges_) result.edges.push_back(curveOf(edge));
        gvFreeLayout(context(), graph_.get());
        return result;
    }

private:
    static void set(void* object, std::string name, std::string value) {
        agsafeset(object, name.data(), value.data(), std::string().data());
    }

    void setDefaults(const LayoutRequest& request) {
        const auto declare = [&](int kind, std::string name, std::string value) {
            agattr(graph_.get(), kind, name.data(), value.data());
        };
        declare(AGRAPH, "rankdir", request.sideways ? "LR" : "TB");
        declare(AGRAPH, "ranksep", inches(request.sideways ? 190 : 31));  // room for edge labels
        declare(AGRAPH, "nodesep", inches(28));
        declare(AGNODE, "shape", "box");
        declare(AGNODE, "fixedsize", "true");
        declare(AGNODE, "label", "");
        declare(AGEDGE, "dir", "none");
        if (request.nodes.size() > manyNodes) declare(AGRAPH, "nslimit", "2");
    }

    static QPointF pointOf(pointf point) { return {point.x, -point.y}; }

    static QRectF rectangleOf(boxf box) {
        return QRectF(pointOf(box.LL), pointOf(box.UR)).normalized();
    }

    static QRectF rectangleOf(Agnode_t* node) {
        QRectF box(0, 0, ND_width(node) * pointsPerInch, ND_height(node) * pointsPerInch);
        box.moveCenter(pointOf(ND_coord(node)));
        return box;
    }

    static QList<QPointF> curveOf(Agedge_t* edge) {
        if (edge == nullptr || ED_spl(edge) == nullptr || ED_spl(edge)->size == 0) return {};
        const bezier& curve = ED_spl(edge)->list[0];
        QList<QPointF> points;
        for (int index = 0; index < curve.size; ++index) points << pointOf(curve.list[index]);
        return points;
    }

    std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph_;
    std::vector<Agraph_t*> clusters_;
    std::vector<Agnode_t*> nodes_;
    std::vector<Agedge_t*> edges_;
};

}  // namespace

Result<Arrangement> arrange(const LayoutRequest& request) {
    if (request.nodes.empty()) return Arrangement{};
    if (request.nodes.size() > mostNodes) {
        return fail(
            "the graph has {} nodes, and at most {} are drawn; Layers and Deploy still work",
            request.nodes.size(), mostNodes);
    }
    static std::mutex graphviz;  // it keeps its working state in globals
    const std::scoped_lock lock(graphviz);
    context();
    Arrangement arrangement = LD_TRY(DotGraph(request).layOut());
    arrangement.sideways = request.sideways;
    addBypasses(arrangement, request.edges);
    return arrangement;
}

}  // namespace lowerdeck::views
