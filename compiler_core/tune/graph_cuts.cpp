#include "compiler_core/tune/graph_cuts.h"

#include <unordered_map>
#include "compiler_core/ir/graph_mapper.h"

namespace lowerdeck {

ValueIds liveAt(const Graph& graph, ValueId cut) {
    std::vector<bool> read(graph.size());
    for (ValueId id = cut; id < graph.size(); ++id) {
        for (const ValueId input : graph[id].inputs) read[input] = true;
    }
    ValueIds live;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const bool exists = graph[id].is<Input>() || (id < cut && !graph[id].isSource());
        if (exists && read[id]) live.push_back(id);
    }
    return cut == 0 ? graph.inputs : live;
}

Graph between(const Graph& graph, ValueId begin, ValueId end) {
    Graph part;
    GraphMapper mapper(graph, part);
    for (const ValueId id : liveAt(graph, begin)) {
        // The graph's own inputs are still to be rounded; other values have been.
        const TensorType type = graph[id].is<Input>() ? graph[id].type : graph[id].type.logical();
        const Node input{Input{displayName(graph, graph[id])}, {}, type};
        part.inputs.push_back(mapper.map(id, part.append(input)));
    }
    for (ValueId id = begin; id < end; ++id) {
        if (graph[id].isSource()) continue;
        for (const ValueId input : graph[id].inputs) {
            if (!mapper.contains(input)) mapper.map(input, part.append(graph[input]));
        }
        mapper.map(id, part.append(mapper.remapped(graph[id])));
    }
    for (const ValueId id : liveAt(graph, end)) part.outputs.push_back(mapper[id]);
    return part;
}

Result<void> requireStateless(const Graph& graph) {
    if (graph.updates.empty()) return {};
    return fail("a model that writes to a buffer, as this one does to '{}', cannot be tuned",
                displayName(graph, graph[graph.updates[0].state]));
}

std::vector<LayerPair> quantizedLayers(const Graph& reference, const Graph& planned) {
    std::unordered_map<Hash, ValueId> waiting;
    for (ValueId id = 0; id < reference.size(); ++id) {
        const Node& node = reference[id];
        if (node.hasWeights() && !reference[node.weights()].type.quantization &&
            !reference[node.bias()].type.quantization) {
            waiting.emplace(node.key, id);
        }
    }
    std::vector<LayerPair> layers;
    for (ValueId id = 0; id < planned.size(); ++id) {
        const Node& node = planned[id];
        if (!node.hasWeights() || !planned[node.weights()].type.quantization) continue;
        if (const auto found = waiting.extract(node.key)) layers.push_back({found.mapped(), id});
    }
    return layers;
}

}  // namespace lowerdeck
