#include "compiler_core/program/memory_plan.h"

#include <algorithm>

#include "compiler_core/program/occupancy.h"

namespace lowerdeck {
namespace {

constexpr std::size_t alignment = 16;

std::vector<Allocation> lifetimes(const Method& method) {
    std::vector<std::optional<Allocation>> bySlot(method.slots.size());
    const std::size_t end = std::max<std::size_t>(method.instructions.size(), 1) - 1;
    const auto touch = [&](Operand operand, std::size_t time) {
        const Operand owner = method.owner(operand);
        const Slot& slot = method.slots[owner.index];
        if (slot.content && !slot.isState) return;
        std::optional<Allocation>& known = bySlot[owner.index];
        if (!known) known = Allocation{owner, 0, slot.type.byteSize(), slot.isState ? 0 : time};
        known->lastUse = slot.isState ? end : time;
    };
    for (const Operand input : method.inputs) touch(input, 0);
    for (std::size_t time = 0; time < method.instructions.size(); ++time) {
        for (const Operand operand : method.instructions[time].operands()) touch(operand, time);
        for (const Operand result : method.instructions[time].results) touch(result, time);
    }
    for (const Operand output : method.outputs) touch(output, end);

    std::vector<Allocation> allocations;
    for (const std::optional<Allocation>& known : bySlot) {
        if (known) allocations.push_back(*known);
    }
    return allocations;
}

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

/// Gives each input and output a slot that nothing else shares.
void separateIo(Method& method) {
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
}

}  // namespace

MemoryPlan planMemory(Method& method, MemoryRules rules) {
    if (rules.externalIo) separateIo(method);
    MemoryPlan plan{lifetimes(method)};
    std::erase_if(plan.allocations, [&](const Allocation& each) {
        return rules.externalIo && each.size > 0 &&
               (isAmong(each.slot, method.inputs) || isAmong(each.slot, method.outputs));
    });
    auto largestFirst = transformed<Allocation*>(
        plan.allocations, [](Allocation& allocation) { return &allocation; });
    std::ranges::stable_sort(largestFirst, std::greater(), &Allocation::size);

    Occupancy arena(std::max<std::size_t>(method.instructions.size(), 1));
    for (Allocation* next : largestFirst) {
        const std::size_t size = alignUp(next->size, alignment);
        next->offset = arena.takeLowestGap(size, next->firstUse, next->lastUse);
        plan.arenaSize = std::max(plan.arenaSize, next->offset + size + rules.tailPadding);
    }
    return plan;
}

}  // namespace lowerdeck
