#include "compiler_core/inspect/model_explorer.h"

#include <nlohmann/json.hpp>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"

namespace lowerdeck {
namespace {

using Facts = std::vector<std::pair<std::string, std::string>>;

Json attributesOf(const Facts& facts) {
    Json list = Json::array();
    for (const auto& [key, value] : facts) list.push_back({{"key", key}, {"value", value}});
    return list;
}

Json portOf(std::size_t index, const TensorType& type) {
    Facts facts{{"tensor_shape", toString(TensorType{type.dtype, type.shape})},
                {"dim order", std::string(toString(type.order))}};
    if (const auto& qparams = type.quantization) {
        facts.emplace_back("scale", qparams->axis
                                        ? fmt::format("along dimension {}", *qparams->axis)
                                        : fmt::format("{}", qparams->scale()));
        facts.emplace_back("zero point", std::to_string(qparams->zeroPoint));
    }
    return {{"id", std::to_string(index)}, {"attrs", attributesOf(facts)}};
}

Json edgeOf(ValueId source, std::size_t input) {
    return {{"sourceNodeId", std::to_string(source)},
            {"sourceNodeOutputId", "0"},
            {"targetNodeInputId", std::to_string(input)}};
}

std::string groupOf(const Plan& plan, std::size_t partition) {
    return fmt::format("{} #{}", plan.partitions[partition].backend->title(), partition + 1);
}

Facts factsOf(const Plan& plan, ValueId id) {
    const Node& node = plan.graph[id];
    const Placement& placement = plan.placements[id];
    Facts facts{{"op", std::string(nameOf(node.op))}};
    if (placement.backend != nullptr) facts.emplace_back("backend", placement.backend->name());
    for (const Refusal& refusal : placement.refusals)
        facts.emplace_back(fmt::format("not on {}", refusal.backend->title()),
                           refusal.reason.message());
    if (placement.floatReason) facts.emplace_back("in float", placement.floatReason->message());
    if (!node.origins.empty()) {
        auto names = transformed<std::string>(node.origins, &Origin::name);
        facts.emplace_back("exported nodes", joined(names));
        const Origin& first = *node.origins.front();
        if (!first.module.empty()) facts.emplace_back("module", first.module);
        if (!first.file.empty()) facts.emplace_back("source", first.location());
    }
    for (auto& attribute : describeAttributes(node.op)) facts.push_back(std::move(attribute));
    return facts;
}

/// Constants are left out of the picture, and described among their reader's inputs.
Json nodeOf(const Plan& plan, ValueId id) {
    const Node& node = plan.graph[id];
    Json edges = Json::array();
    Json inputs = Json::array();
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const Node& input = plan.graph[node.inputs[i]];
        if (!input.is<Constant>()) edges.push_back(edgeOf(node.inputs[i], i));
        inputs.push_back(portOf(i, input.type));
    }
    const std::optional<std::size_t> partition = plan.placements[id].partition;
    return {{"id", std::to_string(id)},
            {"label", displayName(plan.graph, node)},
            {"namespace", partition ? groupOf(plan, *partition) : ""},
            {"attrs", attributesOf(factsOf(plan, id))},
            {"incomingEdges", std::move(edges)},
            {"inputsMetadata", std::move(inputs)},
            {"outputsMetadata", Json::array({portOf(0, node.type)})}};
}

}  // namespace

std::string modelExplorerJson(const Plan& plan, std::string_view title) {
    const Graph& graph = plan.graph;
    std::vector<std::pair<std::string, ValueId>> ends;
    ends.reserve(graph.outputs.size() + graph.updates.size());
    for (const ValueId output : graph.outputs)
        ends.emplace_back(fmt::format("output {}", ends.size()), output);
    for (const auto& [state, value] : graph.updates)
        ends.emplace_back("next " + displayName(graph, graph[state]), value);
    std::vector<bool> isEnd(graph.size());
    for (const auto& [label, value] : ends) isEnd[value] = true;

    Json nodes = Json::array();
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].is<Constant>() || isEnd[id]) nodes.push_back(nodeOf(plan, id));
    }
    std::size_t nextId = graph.size();
    for (const auto& [label, value] : ends) {
        nodes.push_back({{"id", std::to_string(nextId++)},
                         {"label", label},
                         {"namespace", ""},
                         {"incomingEdges", Json::array({edgeOf(value, 0)})}});
    }
    Json groups = Json::object();
    for (std::size_t i = 0; i < plan.partitions.size(); ++i) {
        const Partition& partition = plan.partitions[i];
        groups[groupOf(plan, i)] = {{"backend", partition.backend->name()},
                                    {"nodes", std::to_string(partition.nodes.size())}};
    }
    // Model Explorer would otherwise dissolve a partition of one node.
    const Json method{{"id", plan.name},
                      {"nodes", std::move(nodes)},
                      {"groupNodeAttributes", std::move(groups)},
                      {"layoutConfigs", {{"keepLayersWithASingleChild", true}}}};
    return jsonText({{"label", title}, {"graphs", Json::array({method})}}) + "\n";
}

}  // namespace lowerdeck
