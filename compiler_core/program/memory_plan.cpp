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

}  // namespace

MemoryPlan planMemory(const Method& method) {
    MemoryPlan plan{lifetimes(method)};
    std::vector<Allocation*> largestFirst;
    largestFirst.reserve(plan.allocations.size());
    for (Allocation& allocation : plan.allocations) largestFirst.push_back(&allocation);
    std::ranges::stable_sort(largestFirst, std::greater(), &Allocation::size);

    Occupancy arena(std::max<std::size_t>(method.instructions.size(), 1));
    for (Allocation* next : largestFirst) {
        const std::size_t size = alignUp(next->size, alignment);
        next->offset = arena.takeLowestGap(size, next->firstUse, next->lastUse);
        // XNNPACK's kernels may read up to 16 bytes past a tensor.
        plan.arenaSize = std::max(plan.arenaSize, next->offset + size + alignment);
    }
    return plan;
}

}  // namespace lowerdeck
