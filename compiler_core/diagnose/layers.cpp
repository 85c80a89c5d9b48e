#include "compiler_core/diagnose/layers.h"

#include <algorithm>
#include <unordered_map>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {
namespace {

bool isConversion(const Node& node) {
    return node.has(OpTrait::Conversion) && node.origins.empty();
}

std::string_view firstOrigin(const Node& node) {
    return node.origins.empty() ? std::string_view() : node.origins.front()->name;
}

}  // namespace

Layer layerAt(const Plan& plan, ValueId id) {
    const Graph& graph = plan.graph;
    const Node& node = graph[id];
    Layer layer{.node = id,
                .name = displayName(graph, node),
                .op = std::string(nameOf(node.op)),
                .dtype = node.type.dtype};
    if (const Backend* backend = plan.placements[id].backend) layer.backend = backend->name();
    layer.origins = transformed<std::string>(node.origins, &Origin::name);
    if (!node.origins.empty()) {
        layer.op = node.origins.front()->kind;
        layer.module = node.origins.front()->module;
    } else if (isConversion(node)) {
        while (isConversion(graph[id])) id = graph[id].input();
        const std::string source = displayName(graph, graph[id]);
        layer.name = node.is<Reorder>() ? source + ' ' + layer.name : layer.name + ' ' + source;
    }
    return layer;
}

ValueIds computedValues(const Graph& graph) {
    ValueIds values;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const bool computes = !node.isSource() || (node.is<Input>() && node.type.quantization);
        if (computes && node.type.byteSize() > 0 && !node.is<DynamicQuantize>())
            values.push_back(id);
    }
    return values;
}

std::vector<std::optional<ValueId>> counterparts(const Graph& from, const Graph& to) {
    std::unordered_map<Hash, ValueIds> byKey;
    for (ValueId id = 0; id < to.size(); ++id) {
        if (!to[id].is<Constant>()) byKey[to[id].key].push_back(id);
    }
    std::vector<std::optional<ValueId>> found(from.size());
    for (ValueId id = 0; id < from.size(); ++id) {
        const Node& node = from[id];
        const auto alike = byKey.find(node.key);
        if (alike == byKey.end()) continue;
        // A value shares its key with its conversions, and with a node that repeats its work.
        const auto likeness = [&](ValueId other) {
            return std::tuple(firstOrigin(to[other]) == firstOrigin(node),
                              to[other].type.quantization == node.type.quantization,
                              to[other].op.index() == node.op.index());
        };
        const ValueId best = std::ranges::max(alike->second, {}, likeness);
        if (to[best].type.logical() == node.type.logical()) found[id] = best;
    }
    return found;
}

Graph beforeSoftmax(Graph graph) {
    for (ValueId& output : graph.outputs) {
        ValueId id = output;
        while (graph[id].has(OpTrait::Conversion) || graph[id].is<FakeQuantize>())
            id = graph[id].input();
        const auto* generic = graph[id].as<Aten>();
        if (graph[id].is<Softmax>() || (generic != nullptr && generic->op == "aten::_log_softmax"))
            output = graph[id].input();
    }
    return graph;
}

std::optional<double> stepOf(const Graph& graph, ValueId id) {
    while (!graph[id].type.quantization && graph[id].has(OpTrait::Conversion | OpTrait::View))
        id = graph[id].input();
    const TensorType& type = graph[id].type;
    if (type.quantization) return type.quantization->scale();
    return isFloating(type.dtype) ? std::nullopt : std::optional(1.0);
}

std::vector<Interval> usefulRanges(const Graph& graph) {
    std::vector<std::optional<Interval>> needed(graph.size());
    const auto need = [&](ValueId id, Interval range) {
        const Interval known = needed[id].value_or(range);
        needed[id] = Interval{std::min(known.low, range.low), std::max(known.high, range.high)};
    };
    for (const ValueId output : graph.outputs) need(output, {});
    for (const StateUpdate& update : graph.updates) need(update.value, {});
    std::vector<Interval> useful(graph.size());
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        useful[id] = needed[id].value_or(Interval{});
        Interval read =
            node.has(OpTrait::Conversion | OpTrait::Rearrangement) ? useful[id] : Interval{};
        if (const auto* clamp = node.as<Clamp>()) read = clamp->clamp;
        for (const ValueId input : node.inputs) need(input, read);
    }
    return useful;
}

Tensor clampedTo(const Tensor& values, Interval range) {
    if (!range.bounded() || values.dtype() != DType::Float32) return values;
    const std::span<const float> elements = values.elements<float>();
    std::vector<float> clamped(elements.begin(), elements.end());
    for (float& value : clamped) value = std::clamp(value, range.low, range.high);
    return Tensor::of(values.shape(), std::move(clamped));
}

}  // namespace lowerdeck
