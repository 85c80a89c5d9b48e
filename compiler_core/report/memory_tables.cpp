#include "compiler_core/report/memory_tables.h"

namespace lowerdeck::report {
namespace {

Text useText(std::size_t used, std::size_t room) {
    if (room == 0) return bytes(used);
    return used > room ? tr("%1, which is %2 over %3", bytes(used), bytes(used - room), bytes(room))
                       : tr("%1 of %2", bytes(used), bytes(room));
}

}  // namespace

std::vector<MemoryPart> memoryParts(const BoardMemory& board, const MemoryAccount& account) {
    const MemoryTotals totals = totalsOn(board, account);
    const bool hasSlow = board.slowRam > 0;
    std::vector<MemoryPart> parts{
        {"planned", tr("Planned tensors"), hasSlow ? account.planned : account.arenas()},
        {"scratch", tr("Scratch of the NPU and of kernels"), totals.tempPool,
         totals.tempPoolIsSlow},
        {"fast_scratch", tr("The NPU's fast scratch"), account.fastScratch},
        {"inputs", tr("Inputs and outputs outside the plan"),
         account.unplanned + (board.copiesInputs ? account.inputs : 0)},
        {"program", tr("The program, which the NPU reads in RAM"),
         account.programInRam ? account.program : 0},
        {"slow_planned", tr("Planned tensors in slow RAM"), totals.slowPool, true}};
    std::size_t rest = totals.ram + totals.slowRam;
    for (const MemoryPart& part : parts) rest -= part.bytes;
    parts.push_back({"runtime", tr("The runtime's structures"), rest});
    std::erase_if(parts, [](const MemoryPart& part) { return part.bytes == 0; });
    return parts;
}

Table memoryTable(const BoardMemory& board, const MemoryAccount& account) {
    Table table{.columns = {{tr("In RAM")}, {tr("Size")}, {tr("Region")}}};
    for (const MemoryPart& part : memoryParts(board, account))
        table.add({part.title, bytes(part.bytes), part.isSlow ? tr("Slow") : Text()});
    return table;
}

Json memoryJson(const BoardMemory& board, const MemoryAccount& account) {
    const MemoryTotals totals = totalsOn(board, account);
    Json parts = Json::object();
    for (const MemoryPart& part : memoryParts(board, account))
        parts[std::string(part.key)] = part.bytes;
    const bool exceeds = !shortfallsOn(board, account).empty();
    const bool isKnown =
        (board.limitsRam() || board.program > 0) && (exceeds || !account.lacksDelegate);
    return {{"ram_bytes", totals.ram},
            {"slow_ram_bytes", totals.slowRam},
            {"flash_bytes", totals.flash},
            {"method_pool_bytes", totals.methodPool},
            {"temp_pool_bytes", totals.tempPool},
            {"parts", std::move(parts)},
            {"complete", !account.lacksDelegate},
            {"fits", isKnown ? Json(!exceeds) : Json()}};
}

Text ramText(const BoardMemory& board, const MemoryAccount& account) {
    const MemoryTotals totals = totalsOn(board, account);
    Text ram = tr("RAM %1", useText(totals.ram, board.ram));
    if (account.lacksDelegate) ram = tr("%1, without the delegate's own", ram);
    return list(
        {ram,
         board.methodPool > 0 ? tr("method pool %1", useText(totals.methodPool, board.methodPool))
                              : Text(),
         board.tempPool > 0 ? tr("temp pool %1", useText(totals.tempPool, board.tempPool)) : Text(),
         totals.slowRam > 0 ? tr("slow RAM %1", useText(totals.slowRam, board.slowRam)) : Text(),
         Provenance::Estimated});
}

Text flashText(const BoardMemory& board, const MemoryAccount& account) {
    return account.program == 0 ? Text() : tr("Flash %1", useText(account.program, board.program));
}

}  // namespace lowerdeck::report
