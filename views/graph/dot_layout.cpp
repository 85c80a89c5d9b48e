#include "views/graph/dot_layout.h"

#include <gvc.h>

#include <array>
#include <memory>
#include <mutex>

// NOLINTNEXTLINE(readability-identifier-naming): Graphviz's name for it
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;
extern "C" [[gnu::weak]] void decompose(Agraph_t* graph, int pass);

namespace lowerdeck::views {
namespace {

constexpr double pointsPerInch = 72;

/// With dot linked in, Graphviz loads no plug-ins, and so no font machinery beside Qt's.
GVC_t* context() {
    static const std::array<lt_symlist_t, 2> plugins{
        lt_symlist_t{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
        lt_symlist_t{nullptr, nullptr}};
    static GVC_t* const shared = gvContextPlugins(plugins.data(), 0);
    return shared;
}

/// Graphviz 2.42 marks visited nodes with a count of its searches, kept in one byte. When that
/// wraps to 1 inside a layout it equals another pass's mark, and freed edges are read. A layout
/// makes up to three searches, so the count is run past its wrap on a graph of our own.
void skipWrapOfSearchCount() {
    if (decompose == nullptr || sizeof(Agnodeinfo_t::mark) > 1) return;
    static Agnode_t* const node = [] {
        Agraph_t* graph = agopen(std::string("count").data(), Agdirected, nullptr);
        agbindrec(graph, std::string("Agraphinfo_t").data(), sizeof(Agraphinfo_t), 1);
        Agnode_t* only = agnode(graph, nullptr, 1);
        agbindrec(only, std::string("Agnodeinfo_t").data(), sizeof(Agnodeinfo_t), 1);
        return only;
    }();
    do {
        ND_mark(node) = 0;
        decompose(agraphof(node), 0);
    } while (static_cast<unsigned char>(ND_mark(node)) > 250);
}

std::string inches(double points) {
    return fmt::format("{:.4f}", points / pointsPerInch);
}

/// The edges of the longest path, which should run straight.
std::vector<bool> spineOf(const Flow& flow) {
    std::vector<std::size_t> depths(flow.boxes.size());
    std::vector<std::optional<std::size_t>> deepestInputs(flow.boxes.size());
    for (std::size_t index = 0; index < flow.edges.size(); ++index) {
        const auto [from, to] = flow.edges[index];
        if (depths[from] < depths[to]) continue;
        depths[to] = depths[from] + 1;
        deepestInputs[to] = index;
    }
    std::vector<bool> spine(flow.edges.size());
    auto edge = deepestInputs[std::ranges::max_element(depths) - depths.begin()];
    for (; edge; edge = deepestInputs[flow.edges[*edge].from]) spine[*edge] = true;
    return spine;
}

/// The flow as a Graphviz graph. It holds no text, only boxes.
class DotGraph {
public:
    explicit DotGraph(const Flow& flow)
        : graph_(agopen(std::string("diagram").data(), Agdirected, nullptr), agclose) {
        setDefaults(flow);
        Agraph_t* top = rowCalled("source");
        Agraph_t* bottom = rowCalled("sink");
        for (const QSizeF& box : flow.boxes) {
            Agraph_t* row = nodes_.size() < flow.entries ? top : graph_.get();
            if (nodes_.size() + flow.exits >= flow.boxes.size()) row = bottom;
            nodes_.push_back(agnode(row, std::to_string(nodes_.size()).data(), 1));
            set(nodes_.back(), "width", inches(box.width()));
            set(nodes_.back(), "height", inches(box.height()));
        }
        for (const bool isSpine : spineOf(flow)) {
            const auto [from, to] = flow.edges[edges_.size()];
            edges_.push_back(agedge(graph_.get(), nodes_[from], nodes_[to], nullptr, 1));
            if (isSpine) set(edges_.back(), "weight", "40");
        }
    }

    Result<FlowLayout> layOut() {
        if (gvLayout(context(), graph_.get(), "dot") != 0) {
            return fail("Graphviz could not lay out the graph");
        }
        FlowLayout result;
        const boxf bounds = GD_bb(graph_.get());
        result.bounds = QRectF(pointOf(bounds.LL), pointOf(bounds.UR)).normalized();
        for (Agnode_t* node : nodes_) result.boxes.push_back(rectangleOf(node));
        for (Agedge_t* edge : edges_) result.curves.push_back(curveOf(edge));
        gvFreeLayout(context(), graph_.get());
        return result;
    }

private:
    static void set(void* object, std::string name, std::string value) {
        agsafeset(object, name.data(), value.data(), std::string().data());
    }

    Agraph_t* rowCalled(std::string rank) {
        Agraph_t* row = agsubg(graph_.get(), rank.data(), 1);
        set(row, "rank", rank);
        return row;
    }

    void setDefaults(const Flow& flow) {
        const auto declare = [&](int kind, std::string name, std::string value) {
            agattr(graph_.get(), kind, name.data(), value.data());
        };
        declare(AGRAPH, "ranksep", inches(flow.rowGap));
        declare(AGRAPH, "nodesep", inches(30));
        declare(AGNODE, "shape", "box");
        declare(AGNODE, "fixedsize", "true");
        declare(AGNODE, "label", "");
        declare(AGEDGE, "dir", "none");
    }

    static QPointF pointOf(pointf point) { return {point.x, -point.y}; }

    static QRectF rectangleOf(Agnode_t* node) {
        QRectF box(0, 0, ND_width(node) * pointsPerInch, ND_height(node) * pointsPerInch);
        box.moveCenter(pointOf(ND_coord(node)));
        return box;
    }

    static Curve curveOf(Agedge_t* edge) {
        if (ED_spl(edge) == nullptr || ED_spl(edge)->size == 0) return {};
        const bezier& curve = ED_spl(edge)->list[0];
        Curve points;
        for (int index = 0; index < curve.size; ++index) points << pointOf(curve.list[index]);
        return points;
    }

    std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph_;
    std::vector<Agnode_t*> nodes_;
    std::vector<Agedge_t*> edges_;
};

}  // namespace

Result<FlowLayout> layOutWithDot(const Flow& flow) {
    static std::mutex graphviz;  // it keeps its working state in globals
    const std::scoped_lock lock(graphviz);
    context();
    skipWrapOfSearchCount();
    return DotGraph(flow).layOut();
}

}  // namespace lowerdeck::views
