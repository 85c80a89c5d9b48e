#include "compiler_core/memory/fit.h"

#include "compiler_core/memory/account.h"
#include "compiler_core/memory/order.h"
#include "compiler_core/memory/sharing.h"
#include "compiler_core/memory/stripe_choice.h"

namespace lowerdeck {
namespace {

MemoryRules rulesOf(const Target& target, const Recipe& recipe) {
    MemoryRules rules{.tailPadding = 0};
    for (const Backend* backend : target.backends) {
        if (backend->kind() == BackendKind::Kernels) continue;  // they keep within their tensors
        const MemoryRules own = backend->memoryRules(recipe);
        rules = {std::max(rules.tailPadding, own.tailPadding), rules.externalIo || own.externalIo};
    }
    return rules;
}

class Fitter {
public:
    Fitter(Plan& plan, const Target& target, const Recipe& recipe)
        : plan_(plan), target_(target), rules_(rulesOf(target, recipe)), room_(roomOf(recipe)) {}

    void run() {
        if (!room_.limitsRam()) {
            layOut(std::move(plan_.method));
            return;
        }
        Method plain = plan_.method;
        if (fits(plain)) return;
        orderForMemory(plain);
        if (fits(plain) || tryStripes(plain)) return;
        layOut(std::move(best_));
    }

private:
    void layOut(Method method) {
        if (target_.microcontroller) shareMemory(method, accessOf_);
        plan_.memory = planMemory(method, rules_);
        plan_.method = std::move(method);
    }

    /// Leaves the plan with this method, and remembers the one that comes nearest.
    bool fits(const Method& method) {
        layOut(method);
        const std::size_t excess = ramExcessOn(room_, accountOf(plan_, 0));
        if (excess < leastExcess_) {
            leastExcess_ = excess;
            best_ = method;
        }
        return excess == 0;
    }

    /// The live bytes only foretell the arena, so the aim is lowered until that fits.
    bool tryStripes(const Method& plain) {
        const Striper striper(plain, accessOf_);
        const StripeChoice choice(striper);
        const std::size_t lowest = choice.lowestPeak();
        const std::size_t arena = plan_.memory.arenaSize;
        const std::size_t wanted = std::max(arena - std::min(arena, leastExcess_), lowest);
        std::vector<StripedRun> tried;
        // The aims do not depend on the limit, so a limit that is just what a plan took finds that
        // plan again.
        std::vector<std::size_t> peaks{lowest};
        while (peaks.back() < wanted + wanted / 2)
            peaks.push_back(peaks.back() + peaks.back() / 40 + 1);
        for (; !peaks.empty(); peaks.pop_back()) {
            const std::vector<StripedRun> runs = choice.within(peaks.back()).value();
            if (std::exchange(tried, runs) != runs && fits(striper.striped(runs))) return true;
        }
        return false;
    }

    Plan& plan_;
    const Target& target_;
    MemoryRules rules_;
    BoardMemory room_;
    Method best_;
    std::size_t leastExcess_ = std::numeric_limits<std::size_t>::max();
    AccessOf accessOf_ = [this](const Method& method, const Instruction& instruction) {
        const auto* call = std::get_if<KernelCall>(&instruction.call);
        const Backend* backend = call != nullptr ? plan_.placements[call->node].backend : nullptr;
        return backend != nullptr ? backend->accessOf(method, *call) : std::nullopt;
    };
};

}  // namespace

void fitMemory(Plan& plan, const Target& target, const Recipe& recipe) {
    Fitter(plan, target, recipe).run();
    spillToSlowRam(plan, target, recipe, 0);
}

void spillToSlowRam(Plan& plan, const Target& target, const Recipe& recipe,
                    std::size_t programBytes) {
    constexpr std::size_t poolStep = 256;
    const BoardMemory room = roomOf(recipe);
    if (room.slowRam == 0 || room.ram == 0) return;
    const MemoryAccount account = accountOf(plan, programBytes);
    const std::size_t ram = totalsOn(room, account).ram;
    if (ram <= room.ram) return;
    MemoryRules rules = rulesOf(target, recipe);
    rules.maxFastBytes = account.planned - std::min(account.planned, ram - room.ram + poolStep);
    plan.memory = planMemory(plan.method, rules);
}

}  // namespace lowerdeck
