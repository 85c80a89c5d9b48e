#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/core/InferenceMode.h>

#include "compiler_core/execute/torch_values.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck {

using TorchTensors = std::vector<at::Tensor>;

/// An operator's ATen form with its operators looked up.
struct Routine {
    AtenForm form;
    std::vector<c10::OperatorHandle> operators;

    explicit Routine(AtenForm from) : form(std::move(from)) {
        for (const AtenCall& call : form.calls) {
            // A fused clamp reads a fresh result that nothing else does, so inference needs no
            // copy.
            const bool inPlace = c10::InferenceMode::is_enabled() && call.op == "aten::clamp" &&
                                 &call != form.calls.data() && &call == &form.calls.back();
            operators.push_back(findOperator(inPlace ? "aten::clamp_" : call.op));
        }
    }

    [[nodiscard]] TorchTensors run(TorchTensors tensors) const {
        tensors.resize(form.tensors.size());
        for (std::size_t i = 0; i < operators.size(); ++i)
            perform(operators[i], form.calls[i], tensors);
        return transformed<at::Tensor>(form.results, [&](Operand at) { return tensors[at.index]; });
    }
};

/// A graph with its constants and operators ready for LibTorch. Its functions throw as LibTorch
/// does.
struct TorchGraph {
    Graph graph;
    TorchTensors constants;  // by value; a state has its first contents here
    std::vector<Routine> routines;
    std::vector<bool> inHalf;  // by value, or empty

    explicit TorchGraph(Graph source) : graph(std::move(source)) {
        for (const Node& node : graph.nodes) {
            routines.emplace_back(toAten(graph, node));
            at::Tensor& constant = constants.emplace_back();
            if (const auto* state = node.as<State>()) constant = toTorch(state->value);
            if (node.is<Constant>()) constant = toTorch(logicalValues(node));
        }
    }

    static at::Tensor roundedToHalf(const at::Tensor& values) {
        constexpr double largest = 65504;
        if (!values.defined() || values.scalar_type() != c10::kFloat) return values;
        return values.clamp(-largest, largest).to(c10::kHalf).to(c10::kFloat);
    }

    void computeInHalf(std::vector<bool> nodes) {
        inHalf = std::move(nodes);
        for (ValueId id = 0; id < inHalf.size(); ++id) {
            if (!inHalf[id]) continue;
            for (const ValueId input : graph[id].inputs) {
                if (graph[input].is<Constant>()) constants[input] = roundedToHalf(constants[input]);
            }
        }
    }

    /// A node's results, given those of the nodes before it.
    [[nodiscard]] TorchTensors compute(ValueId id, std::span<const TorchTensors> values) const {
        const Node& node = graph[id];
        if (const auto* extra = node.as<ExtraResult>())
            return {values[node.input()].at(extra->index)};
        const auto isHalf = [&](ValueId value) { return !inHalf.empty() && inHalf[value]; };
        TorchTensors inputs;
        for (const ValueId input : node.inputs) {
            // Generic operators may depend on strides, which the IR takes to be contiguous.
            const at::Tensor& tensor = values[input].front();
            inputs.push_back(node.is<Aten>() ? tensor.contiguous() : tensor);
            if (isHalf(id) && !isHalf(input) && !graph[input].is<Constant>())
                inputs.back() = roundedToHalf(inputs.back());
        }
        TorchTensors results = routines[id].run(std::move(inputs));
        if (isHalf(id)) results.front() = roundedToHalf(results.front());
        return results;
    }
};

}  // namespace lowerdeck
