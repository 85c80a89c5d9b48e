#include "views/graph/plan_diagram.h"

#include <set>

#include "compiler_core/backends/targets.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

QString tipOf(const Compiled& compiled, ValueId id) {
    QStringList lines{compiled.title(id)};
    for (const OriginPtr& origin : compiled.graph()[id].origins) {
        lines << dotted({text(origin->name), text(origin->module), text(origin->location())});
    }
    if (compiled.isConversion(id)) lines << Words::tr("Inserted by the compiler");
    for (const Refusal& refusal : compiled.plan().placements[id].refusals) {
        lines << sentence(reasonText(refusal));
    }
    return lines.join('\n');
}

DiagramNode drawn(const Compiled& compiled, ValueId id) {
    const Node& node = compiled.graph()[id];
    DiagramNode result;
    result.target = compiled.selectionOf(id);
    result.title = compiled.title(id);
    result.value = compiled.typeOf(id);
    result.tip = tipOf(compiled, id);
    result.cluster = compiled.plan().placements[id].partition;
    result.hue = result.cluster ? compiled.hueOf(*result.cluster) : theme().cpu;
    if (node.isSource()) {
        result.kind = DiagramNode::Kind::Terminal;
        result.subtitle = node.is<State>() ? Words::tr("state") : Words::tr("input");
        return result;
    }
    if (!result.cluster) result.tag = Words::tr("CPU");
    if (compiled.isConversion(id)) {
        result.kind = DiagramNode::Kind::Conversion;
        return result;
    }
    result.kind = result.cluster ? DiagramNode::Kind::Delegated : DiagramNode::Kind::Cpu;
    if (result.cluster) result.tag = compiled.precisionOf(id);
    if (!node.origins.empty()) {
        const Origin& origin = *node.origins.front();
        result.subtitle = dotted({text(origin.name), text(origin.module)});
    }
    return result;
}

}  // namespace

Diagram diagramOf(const Compiled& compiled) {
    const Graph& graph = compiled.graph();
    Diagram diagram;
    std::vector<std::optional<std::size_t>> places(graph.size());
    const auto add = [&](DiagramNode node, const ValueIds& inputs) {
        for (const ValueId input : std::set(inputs.begin(), inputs.end())) {
            if (places[input]) diagram.edges.push_back({*places[input], diagram.nodes.size()});
        }
        diagram.nodes.push_back(std::move(node));
        return diagram.nodes.size() - 1;
    };

    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].is<Constant>()) places[id] = add(drawn(compiled, id), graph[id].inputs);
    }
    for (std::size_t slot = 0; slot < graph.outputs.size(); ++slot) {
        add({.kind = DiagramNode::Kind::Terminal,
             .target = Compiled::selectionOfOutput(slot),
             .title = "out" + QString::number(slot),
             .subtitle = Words::tr("output")},
            {graph.outputs[slot]});
    }
    for (const StateUpdate& update : graph.updates) {
        add({.kind = DiagramNode::Kind::Terminal,
             .target = {.node = "next:" + compiled.selectionOf(update.state).node},
             .title = compiled.title(update.state),
             .subtitle = Words::tr("next state")},
            {update.value});
    }
    for (std::size_t index = 0; index < compiled.plan().partitions.size(); ++index) {
        diagram.clusters.push_back(
            {dotted({compiled.partitionName(index), operatorCount(compiled.operatorsIn(index))}),
             compiled.hueOf(index)});
    }
    return diagram;
}

}  // namespace lowerdeck::views
