#include "compiler_core/memory/order.h"

#include <set>

#include "compiler_core/memory/uses.h"

namespace lowerdeck {
namespace {

/// An instruction, by the slots that own its tensors.
struct Task {
    std::vector<std::size_t> touched;
    std::size_t newBytes = 0;
    std::vector<std::size_t> followers;
    std::size_t waitsFor = 0;
};

std::vector<Task> tasksOf(const Method& method) {
    std::vector<Task> tasks(method.instructions.size());
    std::vector<std::optional<std::size_t>> writers(method.slots.size());
    std::optional<std::size_t> lastPinned;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const Instruction& instruction = method.instructions[index];
        Task& task = tasks[index];
        const auto follow = [&](std::optional<std::size_t> earlier) {
            if (!earlier) return;
            tasks[*earlier].followers.push_back(index);
            ++task.waitsFor;
        };
        bool isPinned = std::holds_alternative<DelegateCall>(instruction.call);
        Operands all = instruction.operands();
        appendRange(all, instruction.results);
        for (const Operand operand : all) {
            const std::size_t owner = method.owner(operand).index;
            isPinned |= method.slots[owner].isState;
            follow(writers[owner]);
            if (!method.isStored(operand)) task.touched.push_back(owner);
        }
        sortUnique(task.touched);
        for (const Operand result : instruction.results) {
            writers[method.owner(result).index] = index;
            task.newBytes += method.bytesOf(result);
        }
        if (isPinned) follow(std::exchange(lastPinned, index));
    }
    return tasks;
}

/// Next comes the ready instruction that adds the fewest bytes, less those that it frees.
std::vector<std::size_t> frugalOrder(const Method& method) {
    constexpr std::size_t maxWeighed = 64;  // which keeps a very wide graph linear
    std::vector<Task> tasks = tasksOf(method);
    std::vector<std::size_t> usesLeft(method.slots.size());
    for (const Operand output : method.outputs) ++usesLeft[method.owner(output).index];
    std::set<std::size_t> ready;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        for (const std::size_t slot : tasks[index].touched) ++usesLeft[slot];
        if (tasks[index].waitsFor == 0) ready.insert(index);
    }
    const auto growthOf = [&](std::size_t index) {
        auto growth = static_cast<std::int64_t>(tasks[index].newBytes);
        for (const std::size_t slot : tasks[index].touched) {
            if (usesLeft[slot] == 1) growth -= static_cast<std::int64_t>(method.bytesOf({slot}));
        }
        return growth;
    };
    std::vector<std::size_t> order;
    while (!ready.empty()) {
        const auto end = std::next(ready.begin(),
                                   static_cast<std::ptrdiff_t>(std::min(ready.size(), maxWeighed)));
        const std::size_t next = *std::ranges::min_element(ready.begin(), end, {}, growthOf);
        ready.erase(next);
        order.push_back(next);
        for (const std::size_t slot : tasks[next].touched) --usesLeft[slot];
        for (const std::size_t follower : tasks[next].followers) {
            if (--tasks[follower].waitsFor == 0) ready.insert(follower);
        }
    }
    return order;
}

std::size_t peakOf(const Method& method) {
    return std::ranges::max(liveBytes(method, slotUses(method)).during);
}

}  // namespace

void orderForMemory(Method& method) {
    if (method.instructions.empty()) return;
    const std::size_t before = peakOf(method);
    auto other = transformed<Instruction>(
        frugalOrder(method), [&](std::size_t index) { return method.instructions[index]; });
    std::swap(other, method.instructions);
    if (peakOf(method) >= before) std::swap(other, method.instructions);
}

}  // namespace lowerdeck
