#include "views/graph/folding.h"

#include <numeric>

#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;
using Members = std::vector<std::size_t>;

/// One unbroken run of a module's nodes.
struct Stretch {
    QString path;
    QString key;
    std::size_t first = 0;
    std::size_t end = 0;
    int alike = 1;  // how many have the same operators and edges
    bool framesBlocks = false;
};

QString pathIn(const QString& key) {
    return key.section(':', 1).section('@', 0, -2);
}

bool isWithin(const QString& path, const QString& module) {
    return path.startsWith(module) && (path.size() == module.size() || path[module.size()] == '.');
}

/// Outer ones first. One that holds a single node, or no more than the one around it, is left out.
std::vector<Stretch> stretchesOf(const Diagram& diagram) {
    std::vector<Stretch> all;
    std::vector<std::size_t> open;
    QHash<QString, int> calls;
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const QString& module = diagram.nodes[index].module;
        while (!open.empty() && !isWithin(module, all[open.back()].path)) open.pop_back();
        const qsizetype depth = module.isEmpty() ? 0 : module.count('.') + 1;
        while (std::ssize(open) < depth) {
            const QString path = module.section('.', 0, std::ssize(open));
            open.push_back(all.size());
            all.push_back({path, "module:" + path + '@' + QString::number(calls[path]++), index});
        }
        for (const std::size_t stretch : open) all[stretch].end = index + 1;
    }
    std::vector<Stretch> kept;
    for (Stretch& stretch : all) {
        const bool repeats =
            !kept.empty() && kept.back().first == stretch.first && kept.back().end == stretch.end;
        if (stretch.end - stretch.first > 1 && !repeats) kept.push_back(std::move(stretch));
    }
    return kept;
}

void countAlike(std::vector<Stretch>& stretches, const Diagram& diagram) {
    std::vector<std::size_t> shapes;
    QHash<std::size_t, int> counts;
    for (const Stretch& stretch : stretches) {
        std::size_t shape = 0;
        for (std::size_t index = stretch.first; index < stretch.end; ++index)
            shape = qHashMulti(shape, diagram.nodes[index].title);
        auto edge = std::ranges::lower_bound(diagram.edges, stretch.first, {}, &DiagramEdge::to);
        for (; edge != diagram.edges.end() && edge->to < stretch.end; ++edge) {
            const std::size_t reach = edge->from < stretch.first ? 0 : edge->to - edge->from;
            shape = qHashMulti(shape, edge->to - stretch.first, reach);
        }
        shapes.push_back(shape);
        ++counts[shape];
    }
    for (std::size_t index = 0; index < stretches.size(); ++index)
        stretches[index].alike = counts[shapes[index]];
}

/// Marks the modules that are a large part of the model and not one of many, for as long as
/// opening them leaves few enough boxes to read.
void markFrames(std::vector<Stretch>& stretches, std::size_t nodeCount) {
    constexpr std::size_t maxBoxes = 120;
    constexpr std::size_t largePart = 8;
    const auto boxesIn = [&](std::size_t next, std::size_t first, std::size_t end) {
        std::size_t boxes = end - first;
        for (; next < stretches.size() && stretches[next].first < end; ++next) {
            if (stretches[next].first < first) continue;
            first = stretches[next].end;
            boxes -= first - stretches[next].first - 1;
        }
        return boxes;
    };
    std::size_t boxes = boxesIn(0, 0, nodeCount);
    std::size_t closedUpTo = 0;
    for (std::size_t index = 0; index < stretches.size(); ++index) {
        Stretch& stretch = stretches[index];
        if (stretch.first < closedUpTo) continue;
        const bool isLarge = (stretch.end - stretch.first) * largePart > nodeCount;
        const std::size_t more = isLarge ? boxesIn(index + 1, stretch.first, stretch.end) - 1 : 0;
        stretch.framesBlocks = isLarge && stretch.alike == 1 && boxes + more <= maxBoxes;
        if (stretch.framesBlocks) {
            boxes += more;
        } else {
            closedUpTo = stretch.end;
        }
    }
}

Members membersOf(const Stretch& stretch) {
    Members members(stretch.end - stretch.first);
    std::iota(members.begin(), members.end(), stretch.first);
    return members;
}

Selection targetOf(const Diagram& diagram, const Members& members, const QString& key) {
    Selection target{.node = key, .several = true};
    for (const std::size_t index : members) target.origins << diagram.nodes[index].target.origins;
    target.origins.removeDuplicates();
    return target;
}

DiagramNode merged(const Diagram& diagram, const Members& members, const QString& key) {
    DiagramNode group = diagram.nodes[members.back()];
    group.kind = Kind::Group;
    group.target = targetOf(diagram, members, key);
    group.subtitle = operatorCount(static_cast<int>(group.target.origins.size()));
    group.conversions = diagram.nodes[members.front()].conversions;
    group.lines.clear();
    group.brief.clear();
    group.values.clear();
    group.tip = Words::tr("A double click expands it.");
    for (const std::size_t index : members) {
        const DiagramNode& node = diagram.nodes[index];
        appendRange(group.values, node.values);
        group.holdsCpu = group.holdsCpu || node.holdsCpu;
        if (node.place != group.place && !node.place.isEmpty()) group.place = Words::tr("mixed");
    }
    group.tag = group.place;
    if (group.holdsCpu) group.hue = theme().cpu;
    return group;
}

/// Puts one node in the place of several, and drops those that are hidden.
class Contraction {
public:
    explicit Contraction(Diagram& diagram) : diagram_(diagram), heirs_(diagram.nodes.size()) {
        std::iota(heirs_.begin(), heirs_.end(), 0);
    }

    void replace(const Members& members, DiagramNode node) {
        diagram_.nodes[members.front()] = std::move(node);
        for (const std::size_t index : members) heirs_[index] = members.front();
    }

    Diagram finish() && {
        std::vector<DiagramNode> nodes;
        std::vector<std::size_t> places(heirs_.size());
        for (std::size_t index = 0; index < heirs_.size(); ++index) {
            places[index] = heirs_[index] == index ? nodes.size() : places[heirs_[index]];
            if (heirs_[index] == index) nodes.push_back(std::move(diagram_.nodes[index]));
        }
        diagram_.nodes = std::move(nodes);
        for (DiagramEdge& edge : diagram_.edges) edge = {places[edge.from], places[edge.to]};
        const std::vector<std::size_t> asTheyAre(diagram_.nodes.size());
        return inReadingOrder(std::move(diagram_), asTheyAre);
    }

private:
    Diagram& diagram_;
    std::vector<std::size_t> heirs_;
};

Diagram byModule(Diagram diagram, const Folding& folding) {
    std::vector<Stretch> stretches = stretchesOf(diagram);
    countAlike(stretches, diagram);
    markFrames(stretches, diagram.nodes.size());
    Contraction contraction(diagram);
    std::size_t collapsedUpTo = 0;
    for (const Stretch& stretch : stretches) {
        if (stretch.first < collapsedUpTo) continue;
        const Members members = membersOf(stretch);
        const std::optional<std::size_t> parent = diagram.nodes[stretch.first].group;
        const QString alike =
            stretch.alike > 1 ? Words::tr("%1 alike").arg(stretch.alike) : QString();
        if (folding.collapses(stretch.key, stretch.framesBlocks)) {
            DiagramNode node = merged(diagram, members, stretch.key);
            node.title = node.module = stretch.path;
            node.subtitle = dotted({node.subtitle, alike});
            contraction.replace(members, std::move(node));
            collapsedUpTo = stretch.end;
        } else {
            for (const std::size_t index : members)
                diagram.nodes[index].group = diagram.groups.size();
            diagram.groups.push_back(
                {targetOf(diagram, members, stretch.key), dotted({stretch.path, alike}), parent});
        }
    }
    return std::move(contraction).finish();
}

/// An exported node may have parts in several places, so there a partition is not always convex.
bool isConvex(const Diagram& diagram, std::size_t cluster) {
    std::vector<bool> left(diagram.nodes.size());
    for (const auto [from, to] : diagram.edges) {
        const bool inside = diagram.nodes[to].cluster == cluster;
        if (inside && left[from]) return false;
        left[to] = left[to] || (!inside && (left[from] || diagram.nodes[from].cluster == cluster));
    }
    return true;
}

Diagram byPartition(Diagram diagram, const Folding& folding) {
    std::vector<Members> members(diagram.clusters.size());
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        if (const auto cluster = diagram.nodes[index].cluster) members[*cluster].push_back(index);
    }
    Contraction contraction(diagram);
    for (std::size_t cluster = 0; cluster < members.size(); ++cluster) {
        const QString key = keyOfPartition(cluster);
        if (members[cluster].empty() || !folding.collapses(key) || !isConvex(diagram, cluster))
            continue;
        DiagramNode node = merged(diagram, members[cluster], key);
        node.title = diagram.clusters[cluster].label;
        node.subtitle = diagram.clusters[cluster].traffic;
        node.cluster.reset();
        node.module.clear();
        node.tag.clear();
        contraction.replace(members[cluster], std::move(node));
    }
    return std::move(contraction).finish();
}

Diagram without(Diagram diagram, const QSet<QString>& hidden) {
    std::vector<QSet<std::size_t>> standIns(diagram.nodes.size());  // what a reader reads instead
    Diagram shown{.clusters = std::move(diagram.clusters)};
    auto edge = diagram.edges.begin();
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        for (; edge != diagram.edges.end() && edge->to == index; ++edge)
            standIns[index] += standIns[edge->from];
        const QStringList& names = diagram.nodes[index].target.origins;
        if (!names.isEmpty() && hidden.contains(names.front())) continue;
        std::vector<std::size_t> inputs(standIns[index].begin(), standIns[index].end());
        std::ranges::sort(inputs);
        for (const std::size_t from : inputs) shown.edges.push_back({from, shown.nodes.size()});
        standIns[index] = {shown.nodes.size()};
        shown.nodes.push_back(std::move(diagram.nodes[index]));
    }
    return shown;
}

}  // namespace

bool Folding::collapses(const QString& key, bool framesBlocks) const {
    const auto holds = [&](const QString& module) { return isWithin(pathIn(key), module); };
    return chosen.value(
        key, collapsed && !(outlined && framesBlocks) && std::ranges::none_of(deep, holds));
}

void Folding::expand(const QString& key, bool withInner) {
    if (withInner && key.startsWith("module:")) {
        deep << pathIn(key);
        chosen.removeIf(
            [&](const auto& entry) { return isWithin(pathIn(entry.key()), deep.back()); });
    }
    chosen[key] = false;
}

void Folding::setAll(bool collapse) {
    collapsed = collapse;
    outlined = false;
    chosen.clear();
    deep.clear();
}

QString keyOfPartition(std::size_t index) {
    return "partition:" + QString::number(index);
}

Diagram folded(Diagram flat, const Folding& folding) {
    if (!folding.hidden.isEmpty()) flat = without(std::move(flat), folding.hidden);
    if (folding.grouping == Grouping::Partition) return byPartition(std::move(flat), folding);
    flat.clusters.clear();
    for (DiagramNode& node : flat.nodes) node.cluster.reset();
    if (folding.grouping == Grouping::Module) return byModule(std::move(flat), folding);
    return flat;
}

}  // namespace lowerdeck::views
