#include "compiler_core/builder/fitting.h"

#include "compiler_core/memory/account.h"
#include "compiler_core/memory/fit.h"

namespace lowerdeck {
namespace {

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
    const Plan placed = build.plan;
    std::optional<std::size_t> leastExcess;
    const auto attempt = [&](const Recipe& recipe) -> Result<void> {
        Plan plan = LD_TRY(runVendorCompilers(placed, recipe, tools, cache, progress));
        Program program = LD_TRY(link(plan));
        const MemoryAccount account = accountOf(plan, program.size());
        const std::size_t excess = ramExcessOn(room, account);
        if (leastExcess && excess >= *leastExcess) return {};
        leastExcess = excess;
        build.plan = std::move(plan);
        build.program = std::move(program);
        build.memory = account;
        return {};
    };
    const VendorCompiler& compiler = *vendorCompilerOf(placed);
    const auto leaner = [&] {
        return compiler.leanerRecipes(build.recipe, scratchBudget(room, build.memory));
    };
    // In another memory mode, the budget depends on what the plain run tells.
    const bool skipsPlain = optionOf(build.recipe, "memory_mode") == "Shared_Sram" &&
                            mustExceed(placed, scratchBudget(room, build.memory)) &&
                            !leaner().empty();
    if (!skipsPlain) LD_TRY(attempt(build.recipe));
    for (const Recipe& recipe : leastExcess == 0 ? std::vector<Recipe>() : leaner()) {
        if (leastExcess != 0) LD_TRY(attempt(recipe));
    }
    if (leastExcess != 0) {
        spillToSlowRam(build.plan, *LD_TRY(findTarget(build.recipe.target)), build.recipe,
                       build.program.size());
        build.program = LD_TRY(link(build.plan));
    }
    settleMemory(build);
    return {};
}

}  // namespace lowerdeck
