#include "compiler_core/ir/verify.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

Result<void> verifyType(const TensorType& type) {
    if (!checkedByteSize(type.dtype, type.shape)) return fail("{} is not a shape", type.shape);
    if (type.order == DimOrder::ChannelsLast && type.rank() != 4) {
        return fail("only 4-D tensors can be channels-last, not shape {}", type.shape);
    }
    if (!type.quantization) return {};
    const Quantization& quantization = *type.quantization;
    if (isFloating(type.dtype)) return fail("{} cannot be quantized storage", type.dtype);
    if (quantization.axis) LD_TRY(requireDim(*quantization.axis, type));
    std::int64_t channels = quantization.axis ? type.shape[*quantization.axis] : 1;
    if (const std::int64_t group = quantization.groupSize; group > 0) {
        if (type.rank() != 2 || quantization.axis != 0 || type.shape[1] % group != 0)
            return fail("a tensor of shape {} has no groups of {}", type.shape, group);
        channels *= type.shape[1] / group;
    }
    if (std::ssize(quantization.scales) != channels) {
        return fail("it needs {} scales, not {}", channels, quantization.scales.size());
    }
    for (const float scale : quantization.scales) {
        if (!std::isnormal(scale) || scale < 0) return fail("{} is not a usable scale", scale);
    }
    return {};
}

Result<void> verifyContent(const Tensor& value, const TensorType& type) {
    if (value.dtype() == type.dtype && value.shape() == type.shape) return {};
    return fail("its content is {}, not {}", TensorType{value.dtype(), value.shape()}, type);
}

Result<TensorType> expectedType(const Graph& graph, const Node& node) {
    const auto* extra = node.as<ExtraResult>();
    if (extra == nullptr) return infer(node.op, graph.logicalTypes(node.inputs));
    const auto* call = node.inputs.size() == 1 ? graph[node.input()].as<Aten>() : nullptr;
    if (call == nullptr || extra->index < 1 || extra->index >= std::ssize(call->results)) {
        return fail("its input has no result {}", extra->index);
    }
    return call->results[extra->index];
}

/// Precision changes only at a Convert, and nothing else changes there or at a Reorder.
Result<void> verifyStorage(const Graph& graph, const Node& node) {
    for (const ValueId id : node.inputs) {
        const TensorType& input = graph[id].type;
        if (node.is<Convert>()) {
            if (input.order != node.type.order)
                return fail("a convert cannot change the dim order");
        } else if (node.is<Reorder>()) {
            if (input.quantization != node.type.quantization)
                return fail("a reorder cannot convert");
        } else if (!graph[id].is<Constant>() && input.logicalDType() == node.type.logicalDType() &&
                   input.quantization.has_value() != node.type.quantization.has_value()) {
            return fail("it takes {} and yields {} with no convert between", input, node.type);
        }
    }
    return {};
}

Result<void> verifyNode(const Graph& graph, ValueId id) {
    const Node& node = graph[id];
    if (std::ranges::any_of(node.inputs, [&](ValueId input) { return input >= id; })) {
        return fail("it comes before one of its inputs");
    }
    LD_TRY(verifyType(node.type));
    if (node.isSource()) {
        if (!node.inputs.empty()) return fail("it takes no inputs");
        if (const auto* constant = node.as<Constant>())
            return verifyContent(constant->value, node.type);
        if (const auto* state = node.as<State>()) return verifyContent(state->value, node.type);
        return {};
    }
    const TensorType expected = LD_TRY(expectedType(graph, node));
    if (expected != node.type.logical()) {
        return fail("its result is {}, not {}", expected, node.type.logical());
    }
    return verifyStorage(graph, node);
}

Result<void> verifySignature(const Graph& graph) {
    const auto exists = [&](ValueId id) { return id < graph.size(); };
    const auto isInput = [&](ValueId id) { return exists(id) && graph[id].is<Input>(); };
    if (!std::ranges::all_of(graph.inputs, isInput) ||
        std::ranges::count_if(graph.nodes, &Node::is<Input>) != std::ssize(graph.inputs)) {
        return fail("the graph's inputs are not its input nodes");
    }
    if (!std::ranges::all_of(graph.outputs, exists)) return fail("an output is not in the graph");
    for (const auto& [state, value] : graph.updates) {
        if (!exists(state) || !exists(value) || !graph[state].is<State>()) {
            return fail("an update names no state");
        }
        if (graph[state].type != graph[value].type) {
            return fail("a state of {} cannot hold {}", graph[state].type, graph[value].type);
        }
    }
    return {};
}

}  // namespace

Result<void> verify(const Graph& graph) {
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (const Result<void> checked = verifyNode(graph, id); !checked) {
            const Origins& origins = graph[id].origins;
            return fail("%{} = {} is not valid", id, nameOf(graph[id].op))
                .at(origins.empty() ? "" : origins.front()->name)
                .because(checked.error());
        }
    }
    return verifySignature(graph);
}

}  // namespace lowerdeck
