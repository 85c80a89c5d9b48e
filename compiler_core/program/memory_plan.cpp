#include "compiler_core/program/memory_plan.h"

#include <algorithm>
#include <numeric>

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

template <typename Key>
std::vector<std::size_t> indicesBy(const std::vector<Allocation>& allocations, Key key) {
    std::vector<std::size_t> order(allocations.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return key(allocations[index]); });
    return order;
}

/// For each allocation, those that are alive at the same time. Few are, so this is near linear.
std::vector<std::vector<std::size_t>> contemporaries(const std::vector<Allocation>& allocations) {
    std::vector<std::vector<std::size_t>> found(allocations.size());
    std::vector<std::size_t> alive;
    for (const std::size_t index :
         indicesBy(allocations, [](const Allocation& each) { return each.firstUse; })) {
        std::erase_if(alive, [&](std::size_t other) {
            return allocations[other].lastUse < allocations[index].firstUse;
        });
        found[index] = alive;
        for (const std::size_t other : alive) found[other].push_back(index);
        alive.push_back(index);
    }
    return found;
}

}  // namespace

MemoryPlan planMemory(const Method& method) {
    MemoryPlan plan{lifetimes(method)};
    const auto neighbours = contemporaries(plan.allocations);
    std::vector<bool> placed(plan.allocations.size());

    // Largest first, each into the lowest gap between the contemporaries placed so far.
    for (const std::size_t index : indicesBy(plan.allocations, [](const Allocation& each) {
             return -static_cast<std::int64_t>(each.size);
         })) {
        std::vector<std::pair<std::size_t, std::size_t>> taken;
        for (const std::size_t other : neighbours[index]) {
            const Allocation& used = plan.allocations[other];
            if (placed[other]) taken.emplace_back(used.offset, used.offset + used.size);
        }
        std::ranges::sort(taken);
        Allocation& next = plan.allocations[index];
        for (const auto& [begin, end] : taken) {
            if (next.offset + next.size <= begin) break;
            next.offset = std::max(next.offset, alignUp(end, alignment));
        }
        placed[index] = true;
        // XNNPACK's kernels may read up to 16 bytes past a tensor.
        plan.arenaSize =
            std::max(plan.arenaSize, alignUp(next.offset + next.size, alignment) + alignment);
    }
    return plan;
}

}  // namespace lowerdeck
