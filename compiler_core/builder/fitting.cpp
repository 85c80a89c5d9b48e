#include "compiler_core/builder/fitting.h"

#include "compiler_core/base/parallel.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/memory/fit.h"

namespace lowerdeck {
namespace {

struct FinishedPlan {
    Plan plan;
    Program program;
    MemoryAccount account;
};

std::size_t floatPortBytes(const Plan& plan) {
    std::size_t bytes = 0;
    for (const ValueIds* ports : {&plan.graph.inputs, &plan.graph.outputs}) {
        for (const ValueId id : *ports) {
            if (plan.graph[id].type.dtype == DType::Float32)
                bytes += plan.graph[id].type.byteSize();
        }
    }
    return bytes;
}

Message cureFor(const Build& build, const Shortfall& shortfall) {
    const Recipe& recipe = build.recipe;
    if (!quantizes(recipe) && std::ranges::none_of(build.plan.graph.nodes, &Node::is<Convert>))
        return note("--quantize int8 takes about a quarter of that");
    if (shortfall.kind == Shortfall::Kind::Flash)
        return note("search --minimize flash can compress its weights");
    if (build.memory.programInRam && optionOf(recipe, "memory_mode") == "Sram_Only") {
        return note("--option memory_mode=Shared_Sram leaves its {} KiB of weights in flash",
                    build.memory.program / 1024);
    }
    // An integer port takes a quarter of the bytes, and is converted into no second tensor.
    if (const std::size_t freed = floatPortBytes(build.plan); freed >= shortfall.excess())
        return note("integer inputs and outputs, with --integer-io, free up to {} KiB",
                    freed / 1024);
    return note("search --minimize ram can prune its channels, or export it with a smaller input");
}

const VendorCompiler* vendorCompilerOf(const Plan& plan) {
    for (const Partition& partition : plan.partitions) {
        if (const VendorCompiler* compiler = partition.backend->vendorCompiler()) return compiler;
    }
    return nullptr;
}

/// What the board leaves for the scratch that the vendor's compiler can shrink.
std::size_t scratchBudget(const BoardMemory& room, MemoryAccount account) {
    constexpr std::size_t poolStep = 256;
    const bool isDedicated = account.fastScratch > 0;
    (isDedicated ? account.fastScratch : account.scratch) = 1;
    const MemoryTotals rest = totalsOn(room, account);
    std::uint64_t budget = std::numeric_limits<std::uint32_t>::max();
    const auto within = [&](std::uint64_t present, std::uint64_t taken) {
        if (present > 0) budget = std::min(budget, present - std::min(present, taken + poolStep));
    };
    within(room.ram, rest.ram);
    if (!isDedicated) within(room.tempPool, rest.tempPool);
    return budget;
}

/// Left alone, a vendor's compiler keeps each tensor whole.
bool mustExceed(const Plan& plan, std::size_t budget) {
    return std::ranges::any_of(plan.partitions, [&](const Partition& partition) {
        return std::ranges::any_of(
            partition.nodes, [&](ValueId id) { return plan.graph[id].type.byteSize() > budget; });
    });
}

}  // namespace

void settleMemory(Build& build) {
    build.misfit.reset();
    build.memory = accountOf(build.plan, build.program.size());
    const std::vector<Shortfall> shortfalls = shortfallsOn(roomOf(build.recipe), build.memory);
    if (shortfalls.empty() || awaitsVendor(build.plan)) return;
    const Shortfall& first = shortfalls.front();
    build.misfit = describe(first, build.recipe).because(cureFor(build, first));
}

Result<void> finishToFit(Build& build, const Toolbox& tools, VendorCache& cache,
                         const Progress& progress) {
    const BoardMemory room = roomOf(build.recipe);
    std::vector<FinishedPlan> tried;
    const auto attempt = [&](const std::vector<Recipe>& recipes) {
        const std::size_t first = tried.size();
        tried.resize(first + recipes.size());
        const auto one = [&](std::size_t index, std::size_t worker) -> Result<void> {
            FinishedPlan& made = tried[first + index];
            made.plan =
                LD_TRY(runVendorCompilers(build.plan, recipes[index], tools, cache,
                                          worker == 0 ? progress : Progress{progress.stop}));
            made.program = LD_TRY(link(made.plan));
            made.account = accountOf(made.plan, made.program.size());
            return {};
        };
        return recipes.size() == 1 ? one(0, 0) : forEachIndex(recipes.size(), one, progress);
    };
    const auto leanerThan = [&](const MemoryAccount& account) {
        return vendorCompilerOf(build.plan)
            ->leanerRecipes(build.recipe, scratchBudget(room, account));
    };
    // In another memory mode, the budget depends on what the plain run tells.
    if (optionOf(build.recipe, "memory_mode") == "Shared_Sram" &&
        mustExceed(build.plan, scratchBudget(room, build.memory)))
        LD_TRY(attempt(leanerThan(build.memory)));
    if (tried.empty()) {
        LD_TRY(attempt({build.recipe}));
        if (ramExcessOn(room, tried[0].account) > 0) LD_TRY(attempt(leanerThan(tried[0].account)));
    }

    const Target& target = *LD_TRY(findTarget(build.recipe.target));
    FinishedPlan& best = *std::ranges::min_element(tried, {}, [&](const FinishedPlan& each) {
        return std::pair(ramExcessOn(room, each.account), roughCycles(each.plan, target));
    });
    build.plan = std::move(best.plan);
    build.program = std::move(best.program);
    if (ramExcessOn(room, best.account) > 0) {
        spillToSlowRam(build.plan, target, build.recipe, build.program.size());
        build.program = LD_TRY(link(build.plan));
    }
    settleMemory(build);
    return {};
}

}  // namespace lowerdeck
