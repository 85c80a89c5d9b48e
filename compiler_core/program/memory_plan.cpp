#include "compiler_core/program/memory_plan.h"

#include <algorithm>

#include "compiler_core/program/occupancy.h"

namespace lowerdeck {
namespace {

constexpr std::size_t alignment = 16;

/// Adds a use of some of a slot's bytes to its parts, which lie in order and do not overlap.
void addUse(std::vector<Allocation>& parts, const Allocation& use) {
    const auto endOf = [](const Allocation& part) { return part.start + part.size; };
    const auto extend = [&](Allocation& part) {
        part.firstUse = std::min(part.firstUse, use.firstUse);
        part.lastUse = std::max(part.lastUse, use.lastUse);
    };
    if (parts.size() == 1 && parts[0].start == use.start && parts[0].size == use.size) {
        extend(parts[0]);
        return;
    }
    if (parts.empty()) parts.push_back(use);
    std::vector<std::size_t> edges{use.start, endOf(use)};
    for (const Allocation& part : parts) edges.insert(edges.end(), {part.start, endOf(part)});
    sortUnique(edges);
    if (edges.size() == 1) return;
    const std::vector<Allocation> before = std::exchange(parts, {});
    auto old = before.begin();
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        while (old != before.end() && endOf(*old) <= edges[i]) ++old;
        const bool wasUsed = old != before.end() && old->start <= edges[i];
        const bool isUsed = use.start <= edges[i] && edges[i] < endOf(use);
        if (!wasUsed && !isUsed) continue;
        Allocation& part = parts.emplace_back(wasUsed ? *old : use);
        part.start = edges[i];
        part.size = edges[i + 1] - edges[i];
        if (isUsed) extend(part);
    }
}

/// The lowest offset for a slot at which each of its parts finds room.
std::size_t lowestOffset(const Occupancy& arena, std::span<const Allocation> parts) {
    std::size_t offset = 0;
    for (std::size_t i = 0, settled = 0; settled < parts.size(); i = (i + 1) % parts.size()) {
        const Allocation& part = parts[i];
        const std::size_t start = part.start / alignment * alignment;
        const std::size_t size = alignUp(part.start + part.size, alignment) - start;
        const std::size_t gap = arena.lowestGap(offset + start, size, part.firstUse, part.lastUse);
        settled = gap == offset + start ? settled + 1 : 1;
        offset = gap - start;
    }
    return offset;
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

std::vector<Allocation> lifetimes(const Method& method) {
    std::vector<std::vector<Allocation>> bySlot(method.slots.size());
    const std::size_t end = std::max<std::size_t>(method.instructions.size(), 1) - 1;
    const auto touch = [&](Operand operand, std::size_t time) {
        const Operand owner = method.owner(operand);
        const Slot& slot = method.slots[owner.index];
        if (slot.isState) {
            addUse(bySlot[owner.index], {owner, 0, slot.type.byteSize(), 0, end});
        } else if (!slot.content && !slot.size) {
            addUse(bySlot[owner.index],
                   {owner, 0, method.bytesOf(operand), time, time, method.offsetOf(operand)});
        }
    };
    for (const Operand input : method.inputs) touch(input, 0);
    for (std::size_t time = 0; time < method.instructions.size(); ++time) {
        for (const Operand operand : method.instructions[time].operands()) touch(operand, time);
        for (const Operand result : method.instructions[time].results) touch(result, time);
    }
    for (const Operand output : method.outputs) touch(output, end);

    std::vector<Allocation> allocations;
    for (const std::vector<Allocation>& parts : bySlot) appendRange(allocations, parts);
    return allocations;
}

MemoryPlan planMemory(Method& method, MemoryRules rules) {
    if (rules.externalIo) separateIo(method);
    MemoryPlan plan{lifetimes(method)};
    std::erase_if(plan.allocations, [&](const Allocation& each) {
        return rules.externalIo && each.size > 0 &&
               (isAmong(each.slot, method.inputs) || isAmong(each.slot, method.outputs));
    });
    using Parts = std::span<Allocation>;
    std::vector<Parts> slots;
    for (Allocation& part : plan.allocations) {
        if (slots.empty() || slots.back().front().slot != part.slot) slots.emplace_back(&part, 0);
        slots.back() = {slots.back().data(), slots.back().size() + 1};
    }
    const auto bytesOf = [](Parts parts) {
        return alignUp(parts.back().start + parts.back().size, alignment);
    };
    std::ranges::stable_sort(slots, std::greater(), bytesOf);

    const std::size_t steps = std::max<std::size_t>(method.instructions.size(), 1);
    Occupancy fast(steps);
    Occupancy slow(rules.maxFastBytes ? steps : 1);
    std::size_t fastSize = 0;
    for (const Parts parts : slots) {
        const std::size_t size = bytesOf(parts) + rules.tailPadding;
        std::size_t offset = lowestOffset(fast, parts);
        const bool isSlow = rules.maxFastBytes && offset + size > *rules.maxFastBytes;
        if (isSlow) offset = lowestOffset(slow, parts);
        for (Allocation& part : parts) {
            part.offset = offset + part.start;
            part.isSlow = isSlow;
            (isSlow ? slow : fast)
                .take(part.offset / alignment * alignment,
                      alignUp(part.offset + part.size, alignment), part.firstUse, part.lastUse);
        }
        std::size_t& arenaSize = isSlow ? plan.slowSize : fastSize;
        arenaSize = std::max(arenaSize, offset + size);
    }
    // Runners take an arena of no bytes for a failed allocation.
    if (plan.slowSize > 0) fastSize = std::max(fastSize, alignment);
    plan.arenaSize = fastSize + plan.slowSize;
    return plan;
}

}  // namespace lowerdeck
