#include "compiler_core/program/shared_state.h"

#include <algorithm>

namespace lowerdeck {
namespace {

constexpr std::size_t stateAlignment = 16;

using StateKey = std::pair<std::string, Hash>;

std::optional<StateKey> stateKeyOf(const Plan& plan, const Allocation& allocation) {
    const Slot& slot = plan.method.slots[allocation.slot.index];
    if (!slot.isState) return {};
    const auto& state = std::get<State>(plan.graph[slot.value].op);
    return StateKey{state.label, hashOf(state.value)};
}

/// State lives through the whole call, so whatever lies above it can move down.
void closeGap(MemoryPlan& memory, const Allocation& state) {
    const std::size_t size = alignUp(state.size, stateAlignment);
    for (Allocation& other : memory.allocations) {
        if (other.isSlow == state.isSlow && other.offset > state.offset) other.offset -= size;
    }
    memory.arenaSize -= size;
    if (state.isSlow) memory.slowSize -= size;
}

}  // namespace

bool hasState(const Plan& plan) {
    return std::ranges::any_of(plan.method.slots, &Slot::isState);
}

std::vector<std::string> shareState(std::span<Plan* const> methods) {
    struct Place {
        std::size_t size = 0;
        std::size_t users = 0;
        std::size_t offset = 0;
    };
    std::map<StateKey, Place> places;
    for (Plan* plan : methods) {
        for (const Allocation& each : plan->memory.allocations) {
            const std::optional<StateKey> key = stateKeyOf(*plan, each);
            if (!key) continue;
            places[*key].size = alignUp(each.size, stateAlignment);
            ++places[*key].users;
            closeGap(plan->memory, each);
        }
    }
    std::size_t total = 0;
    std::vector<std::string> shared;
    for (auto& [key, place] : places) {
        place.offset = std::exchange(total, total + place.size);
        if (place.users > 1) shared.push_back(key.first);
    }
    for (Plan* plan : methods) {
        for (Allocation& each : plan->memory.allocations) {
            if (const std::optional<StateKey> key = stateKeyOf(*plan, each)) {
                each.offset = places[*key].offset;
                each.isSlow = false;
            } else if (!each.isSlow) {
                each.offset += total;
            }
        }
        plan->memory.arenaSize += total;
    }
    return shared;
}

}  // namespace lowerdeck
