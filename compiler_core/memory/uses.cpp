#include "compiler_core/memory/uses.h"

#include <numeric>

namespace lowerdeck {

std::vector<SlotUse> slotUses(const Method& method) {
    std::vector<SlotUse> uses(method.slots.size());
    const std::size_t end = method.instructions.size();
    const auto touch = [&](Operand operand, std::size_t time, bool fills) {
        const std::size_t owner = method.owner(operand).index;
        const Slot& slot = method.slots[owner];
        if (slot.isState) uses[owner] = {0, end, true};
        if (slot.content) return;
        uses[owner] = {uses[owner].first.value_or(time), time, uses[owner].hasContent || fills};
    };
    for (const Operand input : method.inputs) touch(input, 0, true);
    for (std::size_t time = 0; time < end; ++time) {
        for (const Operand read : method.instructions[time].operands()) touch(read, time, false);
        for (const Operand result : method.instructions[time].results) touch(result, time, true);
    }
    for (const Operand output : method.outputs) touch(output, end, false);
    return uses;
}

LiveBytes liveBytes(const Method& method, std::span<const SlotUse> uses) {
    const std::size_t end = method.instructions.size();
    std::vector<std::size_t> born(end + 1);
    std::vector<std::size_t> dead(end + 1);
    std::size_t alive = 0;
    for (std::size_t slot = 0; slot < uses.size(); ++slot) {
        const std::optional<std::size_t> first = uses[slot].first;
        if (!first) continue;
        const bool isThere = method.slots[slot].isState || isAmong(Operand{slot}, method.inputs);
        (isThere ? alive : born[*first]) += method.bytesOf({slot});
        dead[uses[slot].last] += method.bytesOf({slot});
    }
    LiveBytes live{.before = {alive}};
    for (std::size_t time = 0; time < end; ++time) {
        live.during.push_back(alive + born[time]);
        alive = live.during.back() - dead[time];
        live.before.push_back(alive);
    }
    return live;
}

}  // namespace lowerdeck
