#include "app/cli/reports/estimate_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace lowerdeck::cli {
namespace {

/// The nodes that came of one exported node are one row again.
std::vector<NodeCost> byName(const std::vector<NodeCost>& rows) {
    std::vector<NodeCost> merged;
    for (const NodeCost& row : rows) {
        const auto earlier = std::ranges::find(merged, row.name, &NodeCost::name);
        if (earlier == merged.end() || row.origins.empty()) {
            merged.push_back(row);
            continue;
        }
        earlier->cycles += row.cycles;
        earlier->sramBytes = std::max(earlier->sramBytes, row.sramBytes);
        earlier->flashBytes += row.flashBytes;
    }
    return merged;
}

}  // namespace

void addEstimate(Table& facts, const CostEstimate& estimate) {
    constexpr double megahertz = 1e6;
    std::string time = fmt::format("{:.0f} cycles", estimate.cycles);
    if (estimate.clockHz > 0) {
        time += fmt::format(", {} at {:g} MHz", timeText(estimate.milliseconds()),
                            estimate.clockHz / megahertz);
    }
    const std::string leftOut = estimate.cpuOperators > 0
                                    ? "; without " + counted(estimate.cpuOperators, "CPU operator")
                                    : "";
    facts.add({"NPU time", fmt::format("{} (estimated by {}{})", time, estimate.source, leftOut)});
    facts.add({"NPU memory", fmt::format("{} of SRAM, {} of flash (estimated by {})",
                                         sizeText(estimate.sramBytes),
                                         sizeText(estimate.flashBytes), estimate.source)});
}

std::string estimateByNodeText(const CostEstimate& estimate, bool whole) {
    constexpr std::size_t costliestShown = 8;
    std::vector<NodeCost> rows = byName(estimate.nodes);
    if (rows.empty()) return {};
    const bool shortened = !whole && rows.size() > costliestShown + 1;
    if (shortened) std::ranges::stable_sort(rows, std::greater(), &NodeCost::cycles);
    const std::size_t shown = shortened ? costliestShown : rows.size();

    Table table("llrrrr", {"node", "operator", "cycles", "share", "SRAM", "flash"});
    const auto cyclesText = [](double cycles) { return fmt::format("{:.0f}", cycles); };
    double rest = estimate.cycles;
    for (std::size_t i = 0; i < shown; ++i) {
        const NodeCost& row = rows[i];
        rest -= row.cycles;
        table.add({row.name, row.op, cyclesText(row.cycles), shareText(row.cycles, estimate.cycles),
                   sizeText(row.sramBytes), row.flashBytes > 0 ? sizeText(row.flashBytes) : ""});
    }
    if (shortened) {
        table.add({counted(rows.size() - shown, "other"), "", cyclesText(rest),
                   shareText(rest, estimate.cycles)});
    }
    table.add({"total", "", cyclesText(estimate.cycles)});
    return table.section(
        shortened
            ? fmt::format("Costliest nodes (estimated by {}; all: --profile)", estimate.source)
            : fmt::format("Cost by node (estimated by {})", estimate.source));
}

}  // namespace lowerdeck::cli
