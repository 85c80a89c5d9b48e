#include "views/graph/diagram.h"

#include <queue>
#include <ranges>
#include <set>

namespace lowerdeck::views {

Diagram inReadingOrder(Diagram diagram, const std::vector<std::size_t>& priorities) {
    const std::size_t count = diagram.nodes.size();
    std::vector<std::vector<std::size_t>> readers(count);
    std::vector<std::size_t> awaited(count);
    std::set<DiagramEdge> seen;
    std::erase_if(diagram.edges, [&](DiagramEdge edge) {
        return edge.from == edge.to || !seen.insert(edge).second;
    });
    for (const auto [from, to] : diagram.edges) {
        readers[from].push_back(to);
        ++awaited[to];
    }
    using Entry = std::pair<std::size_t, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
    for (std::size_t node = 0; node < count; ++node) {
        if (awaited[node] == 0) ready.emplace(priorities[node], node);
    }
    std::vector<DiagramNode> nodes;
    nodes.reserve(count);
    std::vector<std::size_t> places(count);
    while (!ready.empty()) {
        const std::size_t node = ready.top().second;
        ready.pop();
        places[node] = nodes.size();
        nodes.push_back(std::move(diagram.nodes[node]));
        for (const std::size_t reader : readers[node]) {
            if (--awaited[reader] == 0) ready.emplace(priorities[reader], reader);
        }
    }
    Q_ASSERT(nodes.size() == count);
    diagram.nodes = std::move(nodes);
    for (DiagramEdge& edge : diagram.edges) edge = {places[edge.from], places[edge.to]};
    std::ranges::stable_sort(diagram.edges, {}, &DiagramEdge::to);
    return diagram;
}

Diagram beginningOf(const Diagram& diagram, std::size_t count) {
    Diagram part{.clusters = diagram.clusters, .legend = diagram.legend};
    part.nodes.assign(diagram.nodes.begin(),
                      diagram.nodes.begin() + std::min(count, diagram.nodes.size()));
    std::ranges::copy_if(diagram.edges, std::back_inserter(part.edges),
                         [&](DiagramEdge edge) { return edge.to < count; });
    std::size_t groups = 0;
    for (const DiagramNode& node : part.nodes) {
        if (node.group) groups = std::max(groups, *node.group + 1);
    }
    part.groups.assign(diagram.groups.begin(), diagram.groups.begin() + groups);
    return part;
}

std::vector<bool> withKin(const Diagram& diagram, std::vector<bool> marked, Kin kin) {
    if (kin == Kin::Descendants) {
        for (const auto [from, to] : diagram.edges) marked[to] = marked[to] || marked[from];
    } else {
        for (const auto [from, to] : std::views::reverse(diagram.edges))
            marked[from] = marked[from] || marked[to];
    }
    return marked;
}

Selection selectionOf(const Diagram& diagram, const std::vector<bool>& marked) {
    if (std::ranges::count(marked, true) == 1)
        return diagram.nodes[std::ranges::find(marked, true) - marked.begin()].target;
    Selection selection;
    for (std::size_t index = 0; index < marked.size(); ++index) {
        if (marked[index]) selection.origins << diagram.nodes[index].target.origins;
    }
    selection.origins.removeDuplicates();
    selection.several = !selection.origins.isEmpty();
    return selection;
}

}  // namespace lowerdeck::views
