#include "compiler_core/backends/api/kernel_backend.h"

#include <unordered_map>

namespace lowerdeck {
namespace {

/// The last of the cache positions, which are the last input, as a number.
Operand lastPosition(const Graph& graph, ValueId node, Method& method) {
    const Operand last = method.add({.type = {DType::Int64, {}}, .value = node});
    method.instructions.push_back(
        {KernelCall{"aten::select_copy.int_out", {Operand{graph.inputs.back()}, 0L, -1L}, node},
         {last}});
    const Operand number =
        method.add({.type = {DType::Int64, {0}},
                    .value = node,
                    .size = Size::dimension(graph.inputs.size(), 0) + Size::number(-1)});
    method.instructions.push_back(
        {KernelCall{"aten::_local_scalar_dense", {last}, node}, {number}});
    return number;
}

/// Appends the primitives that compute a size, unless the method has them.
Operand sizeSlot(const Size& size, const Graph& graph, ValueId node, Method& method) {
    if (const auto known = method.sizes.find(size.hash()); known != method.sizes.end())
        return known->second;
    KernelCall call{.node = node};
    for (const Size& operand : size.operands)
        call.arguments.emplace_back(sizeSlot(operand, graph, node, method));
    switch (size.kind) {
        case Size::Kind::Number: break;
        case Size::Kind::Dimension:
            if (size.input < graph.inputs.size())
                call = {
                    "aten::sym_size.int", {Operand{graph.inputs[size.input]}, size.value}, node};
            else  // visibleEntriesInput
                call = {
                    "executorch_prim::add.Scalar", {lastPosition(graph, node, method), 1L}, node};
            break;
        case Size::Kind::Sum: call.op = "executorch_prim::add.Scalar"; break;
        case Size::Kind::Product: call.op = "executorch_prim::mul.Scalar"; break;
        case Size::Kind::Quotient: call.op = "executorch_prim::floordiv.Scalar"; break;
    }
    const Operand slot = method.add({.type = {DType::Int64, {0}}, .value = node, .size = size});
    if (!call.op.empty()) method.instructions.push_back({std::move(call), {slot}});
    return method.sizes[size.hash()] = slot;
}

/// Moves a node's sequence into the method, and returns where its results went.
Operands splice(KernelSequence& sequence, const Graph& graph, ValueId id, Method& method) {
    Operands placed;
    for (const ValueId input : graph[id].inputs) placed.push_back({input});
    for (std::size_t i = placed.size(); i < sequence.slots.size(); ++i) {
        Slot& slot = sequence.slots[i];
        if (slot.size) {
            placed.push_back(sizeSlot(*slot.size, graph, id, method));
            continue;
        }
        if (slot.aliasOf) slot.aliasOf = placed[slot.aliasOf->index];
        const bool isResult = Operand{i} == sequence.results[0] && !slot.content;
        if (isResult) method.slots[id].aliasOf = slot.aliasOf;
        placed.push_back(isResult ? Operand{id} : method.add(std::move(slot)));
    }
    const auto place = [&](Operand& operand) { operand = placed[operand.index]; };
    for (Instruction& instruction : sequence.instructions) {
        forEachOperand(std::get<KernelCall>(instruction.call).arguments, place);
        for (Operand& result : instruction.results) place(result);
        method.instructions.push_back(std::move(instruction));
    }
    Operands results = sequence.results;
    for (Operand& result : results) place(result);
    return results;
}

}  // namespace

KernelSequence::KernelSequence(const LoweringContext& context) : node(context.id) {
    for (const ValueId input : context.node().inputs) {
        Slot slot{.type = context.graph[input].type};
        if (const Tensor* constant = context.graph.constant(input))
            slot.content = constant->bytes();
        add(std::move(slot));
    }
}

Operand KernelSequence::add(Slot slot) {
    slot.value = node;
    slots.push_back(std::move(slot));
    return {slots.size() - 1};
}

Operand KernelSequence::call(std::string kernel, std::vector<Argument> arguments, TensorType type) {
    const Operand result = add({.type = std::move(type)});
    instructions.push_back({KernelCall{std::move(kernel), std::move(arguments), node}, {result}});
    return result;
}

void KernelBackend::emit(const EmitContext& context, Method& method) const {
    std::unordered_map<ValueId, Operands> results;
    for (const ValueId id : context.partition.nodes) {
        const Node& node = context.graph[id];
        Operand value;
        if (const auto* extra = node.as<ExtraResult>()) {
            value = results.at(node.inputs[0])[extra->index];
        } else {
            results[id] = splice(dynamic_cast<KernelSequence&>(*context.lowered[id]), context.graph,
                                 id, method);
            value = results[id][0];
        }
        if (value != Operand{id}) method.slots[id].aliasOf = value;
    }
}

}  // namespace lowerdeck
