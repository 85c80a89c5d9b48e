#include "compiler_core/program/shared_buffers.h"

namespace lowerdeck {
namespace {

Operand twinOf(Method& method, Operand operand) {
    const Slot& slot = method.slots[operand.index];
    return method.add({.type = slot.type, .value = slot.value});
}

Instruction copying(const Method& method, Operand from, Operand to) {
    const Slot& slot = method.slots[from.index];
    return {
        KernelCall{
            "dim_order_ops::_clone_dim_order.out", {from, false, slot.type.dimOrder()}, slot.value},
        {to}};
}

}  // namespace

MemoryPlan planAroundSharedBuffers(Method& method) {
    std::vector<bool> taken(method.slots.size());
    for (std::size_t index = 0; index < method.slots.size(); ++index) {
        if (method.slots[index].aliasOf) taken[index] = taken[method.owner({index}).index] = true;
    }
    for (Operand& input : method.inputs) {
        const Operand inner = input;
        if (taken[inner.index]) {
            input = twinOf(method, inner);
            method.instructions.insert(method.instructions.begin(), copying(method, input, inner));
        }
        taken[inner.index] = true;
    }
    taken.resize(method.slots.size());
    for (Operand& output : method.outputs) {
        const Operand inner = output;
        if (taken[inner.index]) {
            output = twinOf(method, inner);
            method.instructions.push_back(copying(method, inner, output));
        }
        taken[inner.index] = true;
    }

    // To the planner they look like constants, which need no room either.
    Method planned = method;
    for (const Operands& lent : {method.inputs, method.outputs}) {
        for (const Operand operand : lent) {
            Slot& slot = planned.slots[operand.index];
            if (slot.type.byteSize() > 0) slot.content = Bytes{};
        }
    }
    return planMemory(planned);
}

}  // namespace lowerdeck
