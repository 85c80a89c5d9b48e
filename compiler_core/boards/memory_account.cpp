#include "compiler_core/boards/memory_account.h"

#include <array>
#include "compiler_core/base/bytes.h"

namespace lowerdeck {

MemoryTotals totalsOn(const BoardMemory& board, const MemoryAccount& account) {
    constexpr std::size_t step = 256;
    constexpr std::size_t methodMargin = 1024;  // the runtime's structures differ between releases
    constexpr std::size_t tempMargin = 4096;    // for looking kernels up, and their small needs
    const bool hasSlow = board.slowRam > 0;
    const std::size_t method = (hasSlow ? account.planned : account.arenas()) + account.unplanned +
                               (board.copiesInputs ? account.inputs : 0) + account.runtime.narrow;
    MemoryTotals totals{.methodPool = alignUp(method + methodMargin, step),
                        .tempPool = alignUp(account.scratch + tempMargin, step),
                        .slowPool = hasSlow ? alignUp(account.slowPlanned, step) : 0,
                        .tempPoolIsSlow = hasSlow && account.fastScratch > 0,
                        .flash = account.program};
    totals.ram =
        totals.methodPool + account.fastScratch + (account.programInRam ? account.program : 0);
    totals.slowRam = totals.slowPool;
    (totals.tempPoolIsSlow ? totals.slowRam : totals.ram) += totals.tempPool;
    return totals;
}

std::size_t ramOn(const BoardMemory& board, const MemoryAccount& account) {
    const MemoryTotals totals = totalsOn(board, account);
    return account.lacksDelegate ? 0 : totals.ram + totals.slowRam;
}

std::vector<Shortfall> shortfallsOn(const BoardMemory& board, const MemoryAccount& account) {
    using enum Shortfall::Kind;
    const MemoryTotals totals = totalsOn(board, account);
    std::vector<Shortfall> all{{Ram, totals.ram, board.ram},
                               {MethodPool, totals.methodPool, board.methodPool},
                               {TempPool, totals.tempPool, board.tempPool},
                               {SlowRam, totals.slowRam, board.slowRam},
                               {Flash, totals.flash, board.program}};
    std::erase_if(all, [](const Shortfall& each) {
        return each.present == 0 || each.needed <= each.present;
    });
    return all;
}

std::size_t ramExcessOn(const BoardMemory& board, const MemoryAccount& account) {
    std::size_t excess = 0;
    for (const Shortfall& each : shortfallsOn(board, account)) {
        if (each.kind != Shortfall::Kind::Flash) excess += each.excess();
    }
    return excess;
}

Error describe(const Shortfall& shortfall, std::string_view board) {
    const auto [kind, needed, present] = shortfall;
    const std::size_t over = (shortfall.excess() + 1023) / 1024;
    if (kind == Shortfall::Kind::Flash) {
        return fail("the program needs {} bytes of flash, and {} has {}, so it is {} KiB over",
                    needed, board, present, over);
    }
    constexpr std::array names{"RAM", "method pool", "temp pool", "slow RAM"};
    return fail("the program needs {} bytes of {}, and {} has {}, so it is {} KiB over", needed,
                names.at(static_cast<std::size_t>(kind)), board, present, over);
}

}  // namespace lowerdeck
