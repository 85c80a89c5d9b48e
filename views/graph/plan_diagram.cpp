#include "views/graph/plan_diagram.h"

#include <unordered_map>

#include "compiler_core/inspect/delegate_steps.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

using Kind = DiagramNode::Kind;

QString tipOf(const PlanIndex& planIndex, ValueId id) {
    QStringList lines{planIndex.title(id)};
    for (const OriginPtr& origin : planIndex.graph()[id].origins) {
        lines << dotted({text(origin->name), text(origin->module), text(origin->location())});
    }
    for (const Refusal& refusal : planIndex.plan().placements[id].refusals) {
        lines << sentence(reasonText(refusal));
    }
    if (const auto& repair = planIndex.plan().placements[id].repair) lines << sentence(*repair);
    return lines.join('\n');
}

/// Gives it the look of the place where that node of the plan runs.
void placeLike(DiagramNode& drawn, const PlanIndex& planIndex, ValueId id) {
    drawn.cluster = planIndex.plan().placements[id].partition;
    drawn.kind = drawn.cluster ? Kind::Delegated : Kind::Cpu;
    drawn.holdsCpu = planIndex.fallsBack(id);
    drawn.hue = planIndex.hueOfNode(id);
    drawn.place = planIndex.placeOf(id);
    drawn.tag = drawn.cluster ? planIndex.precisionOf(id) : drawn.place;
    if (planIndex.plan().placements[id].repair) drawn.tag.prepend("↑ ");
}

/// Its family, its window and the shape of its weights.
void describeOperator(DiagramNode& drawn, const Graph& graph, const Node& node) {
    drawn.family = familyOf(graph, node);
    const QString window = windowText(graph, node);
    const QString weights =
        node.hasWeights() ? shapeText(graph[node.inputs[1]].type.shape) : QString();
    if (const QString line = dotted({window, weights}); !line.isEmpty()) drawn.lines << line;
    const QString kind =
        drawn.family == Family::Depthwise ? QString() : drawn.title.section(" + ", 0, 0);
    drawn.brief = (kind + ' ' + windowText(graph, node, Length::Short)).trimmed();
}

void describe(DiagramNode& drawn, const Graph& graph, const Node& node, NodeWords words) {
    if (!node.origins.empty()) {
        const Origin& origin = *node.origins.front();
        drawn.module = text(origin.module);
        if (words.names) drawn.subtitle = dotted({drawn.module, text(origin.name)});
    }
    if (drawn.brief.isEmpty()) describeOperator(drawn, graph, node);
    for (const ValueId input : words.weights ? node.inputs : ValueIds()) {
        if (graph[input].is<Constant>())
            drawn.lines << Words::tr("weights %1").arg(shapeText(graph[input].type.shape));
    }
    if (!words.attributes) return;
    for (const auto& [name, value] : describeAttributes(node.op))
        drawn.lines << text(name) + " = " + text(value);
}

DiagramNode terminalOf(const Node& source, const QString& title) {
    return {.kind = Kind::Terminal,
            .title = title,
            .subtitle = source.is<State>() ? Words::tr("state") : Words::tr("input")};
}

DiagramNode outputOf(std::size_t slot) {
    return {.kind = Kind::Terminal,
            .target = PlanIndex::selectionOfOutput(slot),
            .title = "out" + QString::number(slot),
            .subtitle = Words::tr("output")};
}

DiagramNode nextStateOf(const QString& name) {
    return {.kind = Kind::Terminal,
            .target = {.node = "next:" + name},
            .title = name,
            .subtitle = Words::tr("next state")};
}

std::vector<DiagramCluster> clustersOf(const PlanIndex& planIndex) {
    const auto bytesOf = [&](const ValueIds& values) {
        std::size_t bytes = 0;
        for (const ValueId id : values) bytes += planIndex.graph()[id].type.byteSize();
        return bytesText(bytes);
    };
    std::vector<DiagramCluster> clusters;
    for (const Partition& partition : planIndex.plan().partitions) {
        const std::size_t index = clusters.size();
        const int count = planIndex.operatorsIn(index);
        clusters.push_back(
            {dotted({planIndex.partitionName(index),
                     count > 0 ? operatorCount(count) : Words::tr("part of an op")}),
             Words::tr("%1 in, %2 out").arg(bytesOf(partition.inputs), bytesOf(partition.outputs)),
             planIndex.hueOf(index)});
    }
    return clusters;
}

/// Sources come first, then operators as they were exported, then what leaves the graph.
class ReadingOrder {
public:
    explicit ReadingOrder(const Origins& exported) {
        for (const OriginPtr& origin : exported) places_.emplace(origin->name, places_.size() + 1);
    }

    void add(const Node& node) {
        const auto found =
            node.origins.empty() ? places_.end() : places_.find(node.origins[0]->name);
        priorities.push_back(found == places_.end() ? 0 : found->second);
    }
    void addEnd() { priorities.push_back(places_.size() + 1); }

    std::vector<std::size_t> priorities;

private:
    std::unordered_map<std::string_view, std::size_t> places_;
};

class PlanDrawer {
public:
    PlanDrawer(const PlanIndex& planIndex, const Origins& exported, const NodeFigures& figures)
        : planIndex_(planIndex),
          graph_(planIndex.graph()),
          figures_(figures),
          order_(exported),
          places_(graph_.size()) {}

    Diagram draw(NodeWords words) && {
        for (ValueId id = 0; id < graph_.size(); ++id) {
            const Node& node = graph_[id];
            if (planIndex_.isConversion(id)) places_[id] = places_[node.inputs.front()];
            if (node.is<Constant>() || planIndex_.isConversion(id)) continue;
            places_[id] = add(drawn(id, words), node.inputs);
            order_.add(node);
        }
        for (std::size_t slot = 0; slot < graph_.outputs.size(); ++slot) {
            add(outputOf(slot), {graph_.outputs[slot]});
            order_.addEnd();
        }
        for (const StateUpdate& update : graph_.updates) {
            add(nextStateOf(planIndex_.title(update.state)), {update.value});
            order_.addEnd();
        }
        markCrossings();
        diagram_.clusters = clustersOf(planIndex_);
        return inReadingOrder(std::move(diagram_), order_.priorities);
    }

private:
    [[nodiscard]] DiagramNode drawn(ValueId id, NodeWords words) const {
        DiagramNode result{.title = planIndex_.title(id)};
        if (graph_[id].isSource()) {
            result = terminalOf(graph_[id], result.title);
        } else {
            placeLike(result, planIndex_, id);
            describe(result, graph_, graph_[id], words);
            result.values = {id};
        }
        result.target = planIndex_.selectionOf(id);
        result.value = planIndex_.typeOf(id);
        result.tip = tipOf(planIndex_, id);
        return result;
    }

    [[nodiscard]] Conversion conversionAt(ValueId id) const {
        const ValueId input = graph_[id].inputs.front();
        const QString cost = bytesText(graph_[id].type.byteSize());
        QStringList tip{planIndex_.title(id),
                        Words::tr("Inserted by the compiler, on %1").arg(planIndex_.placeOf(id)),
                        planIndex_.typeOf(input) + " → " + planIndex_.typeOf(id),
                        Words::tr("It writes %1").arg(cost)};
        if (!figures_.milliseconds.empty() && figures_.milliseconds[id] > 0) {
            tip << millisecondsText(*figures_.milliseconds[id]) + ", " +
                       provenanceText(figures_.timeSource);
        }
        return {planIndex_.selectionOf(id),
                tip.front(),
                cost,
                tip.join('\n'),
                planIndex_.hueOfNode(id),
                !planIndex_.plan().placements[id].partition};
    }

    std::size_t add(DiagramNode node, const ValueIds& inputs) {
        for (const ValueId input : inputs) {
            if (places_[input]) diagram_.edges.push_back({*places_[input], diagram_.nodes.size()});
            const auto first = std::ssize(node.conversions);
            for (ValueId id = input; planIndex_.isConversion(id) && !shown_.contains(id);
                 id = graph_[id].inputs.front()) {
                shown_ << id;
                node.conversions.insert(node.conversions.begin() + first, conversionAt(id));
            }
        }
        diagram_.nodes.push_back(std::move(node));
        return diagram_.nodes.size() - 1;
    }

    [[nodiscard]] ValueId unconverted(ValueId id) const {
        while (planIndex_.isConversion(id)) id = graph_[id].inputs.front();
        return id;
    }

    void markCrossings() {
        for (const Partition& partition : planIndex_.plan().partitions) {
            for (const ValueIds* side : {&partition.inputs, &partition.outputs}) {
                for (const ValueId id : *side) {
                    // A conversion that changes the size shows its own.
                    if (places_[id] && graph_[id].type.dtype == graph_[unconverted(id)].type.dtype)
                        diagram_.nodes[*places_[id]].crossing =
                            bytesText(graph_[id].type.byteSize());
                }
            }
        }
    }

    const PlanIndex& planIndex_;
    const Graph& graph_;
    const NodeFigures& figures_;
    ReadingOrder order_;
    std::vector<std::optional<std::size_t>> places_;  // a conversion has that of what it converts
    QSet<ValueId> shown_;
    Diagram diagram_;
};

DiagramNode exportedNode(const Origin& origin, const PlanIndex& planIndex) {
    const QString name = text(origin.name);
    DiagramNode drawn{.target = {.origins = {name}, .node = name + "#0"},
                      .title = text(origin.kind),
                      .values = planIndex.nodesHolding(name),
                      .hue = theme().edge};
    drawn.tip = dotted({name, text(origin.target), text(origin.location())});
    std::erase_if(drawn.values, [&](ValueId id) { return planIndex.graph()[id].isSource(); });
    if (drawn.values.empty()) drawn.tag = Words::tr("folded");
    // One part on the CPU is what the user needs to see.
    for (const ValueId id : drawn.values) {
        if (!drawn.holdsCpu) placeLike(drawn, planIndex, id);
    }
    return drawn;
}

}  // namespace

Diagram diagramOf(const PlanIndex& planIndex, const Origins& exported, NodeWords words,
                  const NodeFigures& figures) {
    return PlanDrawer(planIndex, exported, figures).draw(words);
}

Diagram exportedDiagram(const Model& model, const PlanIndex& planIndex, NodeWords words) {
    const Graph& graph = model.graph;
    Diagram diagram;
    ReadingOrder order(model.origins);
    std::vector<std::optional<std::size_t>> places(graph.size());
    const auto connect = [&](const ValueIds& inputs) {
        for (const ValueId input : inputs) {
            if (places[input]) diagram.edges.push_back({*places[input], diagram.nodes.size() - 1});
        }
    };
    // Import has taken some operators apart, and their parts follow each other.
    const Origin* open = nullptr;
    QHash<QString, int> uses;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.is<Constant>()) continue;
        const Origin* origin = node.origins.empty() ? nullptr : node.origins.front().get();
        if (origin == nullptr || origin != open) {
            const QString name = text(displayName(graph, node));
            DiagramNode& drawn = diagram.nodes.emplace_back(
                origin != nullptr ? exportedNode(*origin, planIndex) : terminalOf(node, name));
            drawn.target.node = name + '#' + QString::number(uses[name]++);
            if (node.isSource())
                drawn.target.node =
                    text(nameOf(node.op)) + ':' + QString::number(node.key, 16) + "#0";
            order.add(node);
        }
        open = origin;
        if (!node.isSource()) describe(diagram.nodes.back(), graph, node, words);
        diagram.nodes.back().value = typeText(node.type);
        places[id] = diagram.nodes.size() - 1;
        connect(node.inputs);
    }
    const auto end = [&](DiagramNode node, ValueId value) {
        diagram.nodes.push_back(std::move(node));
        connect({value});
        order.addEnd();
    };
    for (std::size_t slot = 0; slot < graph.outputs.size(); ++slot)
        end(outputOf(slot), graph.outputs[slot]);
    for (const StateUpdate& update : graph.updates)
        end(nextStateOf(text(displayName(graph, graph[update.state]))), update.value);
    diagram.clusters = clustersOf(planIndex);
    return inReadingOrder(std::move(diagram), order.priorities);
}

Result<Diagram> delegateDiagram(const PlanIndex& planIndex, std::size_t partition) {
    std::vector<DelegateStep> steps;
    for (const Instruction& instruction : planIndex.plan().method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call != nullptr && call->partition == partition) steps = LD_TRY(stepsOf(*call));
    }
    if (steps.empty()) return fail("nothing is delegated");
    Diagram diagram{.clusters = {clustersOf(planIndex)[partition]}};
    QHash<QString, int> uses;
    for (const DelegateStep& step : steps) {
        for (const std::size_t input : step.inputs)
            diagram.edges.push_back({input, diagram.nodes.size()});
        DiagramNode drawn{.title = text(step.op),
                          .value = shapeText(step.shape) + ' ' + text(step.dtype)};
        if (step.op.empty()) {
            drawn.kind = Kind::Terminal;
            drawn.title = QString::number(diagram.nodes.size());
            drawn.subtitle = Words::tr("input");
        } else {
            drawn.cluster = 0;
            drawn.hue = planIndex.hueOf(partition);
            drawn.place = text(planIndex.plan().partitions[partition].backend->title());
        }
        if (step.node) {
            describe(drawn, planIndex.graph(), planIndex.graph()[*step.node], {});
            drawn.target = planIndex.selectionOf(*step.node);
            drawn.tip = tipOf(planIndex, *step.node);
            drawn.values = {*step.node};
            if (drawn.subtitle.isEmpty()) drawn.subtitle = planIndex.title(*step.node);
        }
        // A node's first step takes its key, so that the camera finds its place between stages.
        const int earlier = uses[drawn.target.node]++;
        if (earlier > 0 || !step.node) drawn.target.node += '/' + QString::number(earlier);
        diagram.nodes.push_back(std::move(drawn));
    }
    return inReadingOrder(std::move(diagram), std::vector<std::size_t>(steps.size()));
}

}  // namespace lowerdeck::views
