#include "compiler_core/execute/function_values.h"

#include "compiler_core/execute/operators.h"

namespace lowerdeck {

std::optional<std::size_t> soleVariable(const Graph& graph, const Node& node) {
    if (!node.has(OpTrait::Elementwise)) return {};
    std::optional<std::size_t> variable;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const Tensor* constant = graph.constant(node.inputs[i]);
        if (constant != nullptr && constant->size() == 1) continue;
        if (constant != nullptr || node.inputs[variable.value_or(i)] != node.inputs[i]) return {};
        variable = variable.value_or(i);
    }
    return variable;
}

Result<std::vector<float>> valuesAt(const Graph& graph, const Node& node,
                                    std::vector<float> points) {
    const Shape shape{std::ssize(points)};
    const Tensor variable = Tensor::of(shape, std::move(points));
    Graph alone;
    Node flat{node.op, {}, {DType::Float32, shape}};
    std::vector<Tensor> inputs;
    for (const ValueId id : node.inputs) {
        const bool isNumber = graph[id].is<Constant>();
        const Tensor& values =
            inputs.emplace_back(isNumber ? logicalValues(graph[id]).reshaped({1}) : variable);
        flat.inputs.push_back(alone.append({Input{}, {}, {values.dtype(), values.shape()}}));
    }
    const Tensor result = LD_TRY(evaluate(toAten(alone, flat), inputs)).front();
    const std::span<const float> values = result.elements<float>();
    return std::vector(values.begin(), values.end());
}

}  // namespace lowerdeck
