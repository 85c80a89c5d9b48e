#include "compiler_core/ir/graph.h"

#include "compiler_core/ir/graph_mapper.h"

namespace lowerdeck {

ValueId Graph::append(Node node) {
    nodes.push_back(std::move(node));
    return size() - 1;
}

ValueId Graph::add(Op op, ValueIds operands, TensorType type, Origins origins) {
    Hash key =
        hashOf(hashOfOp(op), type.dtype, type.shape, type.quantization.value_or(Quantization{}));
    for (const ValueId operand : operands) key = hashInto(key, nodes[operand].key);
    return append({std::move(op), std::move(operands), std::move(type), std::move(origins), key});
}

Result<ValueId> Graph::infer(Op op, ValueIds operands, Origins origins) {
    TensorType type = LD_TRY(lowerdeck::infer(op, logicalTypes(operands)));
    return add(std::move(op), std::move(operands), std::move(type), std::move(origins));
}

ValueId Graph::addConstant(Tensor value) {
    TensorType type{value.dtype(), value.shape()};
    return add(Constant{std::move(value)}, {}, std::move(type));
}

const Tensor* Graph::constant(ValueId id) const {
    const auto* found = nodes[id].as<Constant>();
    return found != nullptr ? &found->value : nullptr;
}

std::vector<TensorType> Graph::logicalTypes(const ValueIds& ids) const {
    return transformed<TensorType>(ids, [&](ValueId id) { return nodes[id].type.logical(); });
}

std::vector<std::uint32_t> Graph::useCounts() const {
    std::vector<std::uint32_t> uses(nodes.size());
    for (const Node& node : nodes) {
        for (const ValueId input : node.inputs) ++uses[input];
    }
    for (const ValueId output : outputs) ++uses[output];
    for (const StateUpdate& update : updates) ++uses[update.value];
    return uses;
}

Tensor logicalValues(const Node& constant) {
    const Tensor& stored = std::get<Constant>(constant.op).value;
    return constant.type.quantization ? dequantizeValues(stored, *constant.type.quantization)
                                      : stored;
}

ValueId lookThrough(const Graph& graph, ValueId id, OpTrait traits) {
    while (graph[id].has(traits)) id = graph[id].input();
    return id;
}

bool isEmbedding(const Graph& graph, const Node& node) {
    const auto* call = node.as<Aten>();
    if (call == nullptr || call->op != "aten::embedding") return false;
    const Node& table = graph[node.input()];
    return table.is<Constant>() && table.type.logicalDType() == DType::Float32 &&
           table.type.rank() == 2 && table.type.byteSize() > 0;
}

Graph withoutDeadNodes(Graph graph) {
    std::vector<std::uint32_t> uses = graph.useCounts();
    for (const ValueId input : graph.inputs) ++uses[input];
    for (const StateUpdate& update : graph.updates) ++uses[update.state];
    for (ValueId id = graph.size(); id-- > 0;) {
        if (uses[id] > 0) continue;
        for (const ValueId input : graph[id].inputs) --uses[input];
    }

    Graph live;
    GraphMapper mapper(graph, live);
    *mapper.run([&](ValueId id) {
        return uses[id] > 0 ? live.append(mapper.remapped(std::move(graph.nodes[id]))) : 0;
    });
    return live;
}

AtenForm toAten(const Graph& graph, const Node& node) {
    AtenForm aten{.tensors = graph.logicalTypes(node.inputs),
                  .inputCount = node.inputs.size(),
                  .resultShape = node.type.shape};
    std::visit(
        [&](const auto& typed) {
            if constexpr (requires { typed.toAten(aten); }) {
                const Operand result = typed.toAten(aten);
                if (aten.results.empty()) aten.results = {result};
            }
        },
        node.op);
    return aten;
}

std::int64_t multiplyAccumulates(const Graph& graph, const Node& node) {
    return std::visit(
        [&]<typename Kind>(const Kind&) -> std::int64_t {
            if constexpr (requires { &Kind::multiplyAccumulates; })
                return Kind::multiplyAccumulates(graph.logicalTypes(node.inputs), node.type.shape);
            return 0;
        },
        node.op);
}

std::string displayName(const Graph& graph, const Node& node) {
    if (!node.origins.empty()) return node.origins.front()->name;
    if (const auto* input = node.as<Input>()) return input->label;
    if (const auto* state = node.as<State>()) return state->label;
    if (node.is<Reorder>()) return "to " + std::string(toString(node.type.order));
    if (!node.is<Convert>()) return std::string(nameOf(node.op));
    if (!node.type.quantization) return "dequantize";
    return graph[node.input()].type.quantization ? "requantize" : "quantize";
}

std::vector<TensorSpec> inputSpecs(const Graph& graph) {
    auto specs = transformed<TensorSpec>(graph.inputs, [&](ValueId id) {
        return specOf(displayName(graph, graph[id]), graph[id].type);
    });
    for (const Node& node : graph.nodes) {
        const auto* rounding = node.as<FakeQuantize>();
        if (rounding == nullptr || !rounding->atBoundary) continue;
        const auto input = std::ranges::find(graph.inputs, node.input());
        if (input != graph.inputs.end())
            specs[input - graph.inputs.begin()].int8Steps.emplace(rounding->scale,
                                                                  rounding->zeroPoint);
    }
    return specs;
}

TensorSpec specOf(std::string name, const TensorType& type) {
    TensorSpec spec{std::move(name), type.logicalDType(), type.shape};
    if (type.quantization && type.dtype == DType::Int8)
        spec.int8Steps = {type.quantization->scale(), type.quantization->zeroPoint};
    return spec;
}

}  // namespace lowerdeck
