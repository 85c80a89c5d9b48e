#include "compiler_core/report/run_tables.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/recipe_text.h"

namespace lowerdeck::report {
namespace {

Text readingsText(const Conditions& conditions) {
    std::vector<Text> parts;
    if (!conditions.governor.empty()) parts.push_back(tr("governor %1", conditions.governor));
    if (const Value clock = conditions.clockMhz) {
        const Value highest = conditions.highestClockMhz;
        parts.push_back(highest ? tr("%1 of %2 MHz", fixed(clock, 0), fixed(highest, 0))
                                : tr("%1 MHz", fixed(clock, 0)));
    }
    if (const Value after = conditions.celsiusAfter) {
        const Value before = conditions.celsiusBefore;
        parts.push_back(before ? tr("%1 to %2 °C", fixed(before, 1), fixed(after, 1))
                               : tr("%1 °C", fixed(after, 1)));
    }
    if (!conditions.cores.empty()) parts.push_back(tr("cores %1", conditions.cores));
    return dotted(std::move(parts));
}

void accumulate(OperatorTime& sum, const OperatorTime& part) {
    sum.milliseconds += part.milliseconds;
    sum.cycles += part.cycles;
}

void accumulate(NodeCost& sum, const NodeCost& part) {
    sum.cycles += part.cycles;
    sum.sramBytes = std::max(sum.sramBytes, part.sramBytes);
    sum.flashBytes += part.flashBytes;
}

/// Joins the parts of an exported node that came apart, such as an LSTM, and then all but the
/// costliest few rows. True if it did the latter.
template <typename Entry>
bool shorten(std::vector<Entry>& rows, double Entry::*cost) {
    constexpr std::size_t maxRows = 8;
    std::vector<Entry> merged;
    std::map<std::string, std::size_t> positions;
    for (const Entry& row : rows) {
        std::string key = row.name;
        if constexpr (requires { row.backend; }) key += ' ' + row.backend;
        const auto [position, isNew] = positions.try_emplace(key, merged.size());
        if (isNew || row.origins.empty()) {
            merged.push_back(row);
        } else {
            accumulate(merged[position->second], row);
        }
    }
    rows = std::move(merged);
    if (rows.size() <= maxRows + 1) return false;
    std::ranges::stable_sort(rows, std::greater(), cost);
    Entry others{.name = render(counted(rows.size() - maxRows, "other"))};
    for (const Entry& row : std::span(rows).subspan(maxRows)) accumulate(others, row);
    rows.resize(maxRows);
    rows.push_back(std::move(others));
    return true;
}

}  // namespace

Text spreadText(const Latency& latency) {
    return list({rounded(latency.p10Ms), rounded(latency.p90Ms)}, "–")
        .valued(latency.p90Ms - latency.p10Ms);
}

std::vector<Text> latencyLines(const Latency& latency, std::string_view device) {
    return {tr("Median %1 (10th to 90th percentile %2), %3 on %4", milliseconds(latency.medianMs),
               spreadText(latency), latency.provenance, phrase(device)),
            tr("Runs: %1, after %2 to warm up. Threads: %3", latency.runs, latency.warmUpRuns,
               latency.threads)};
}

std::vector<Text> boardLines(const RunResult& result) {
    const BoardRecord& board = result.board;
    const Conditions conditions = board.conditions.value_or(Conditions());
    std::vector<Text> lines;
    if (const Text readings = readingsText(conditions); !readings.empty())
        lines.push_back(tr("Conditions, measured: %1", readings));
    if (!conditions.throttling.empty()) lines.push_back(tr("Throttled: %1", conditions.throttling));
    for (const auto& [name, count] : board.counters)
        lines.push_back(tr("%1: %2, %3", phrase(name), amount(count), counterProvenance(result)));
    if (!ranOnThisComputer(result) && board.programBytesSent + board.dataBytesSent > 0) {
        lines.push_back(tr("Sent %1 of program and %2 of data", bytes(board.programBytesSent),
                           bytes(board.dataBytesSent)));
    }
    return lines;
}

Text latencyCell(const RunResult& result) {
    if (const std::optional<Latency>& latency = result.latency) {
        return withProvenance(milliseconds(latency->medianMs), latency->provenance)
            .tipped(phrase(result.device));
    }
    if (!result.estimate || result.estimate->milliseconds() == 0) return {};
    Text time = milliseconds(result.estimate->milliseconds());
    if (result.estimate->leavesOutCpu()) time = list({time, tr("CPU")}, " + ").valued(time.value);
    return withProvenance(time, Provenance::Estimated).tipped(result.estimate->source);
}

Text ramCell(const RunResult& result, std::size_t partitions) {
    const Text ram = bytes(ramOf(result));
    if (result.heapBytes > 0) return withProvenance(ram, Provenance::Measured);
    if (result.ramBytes > 0 || (result.estimate && result.estimate->knowsNpuMemory()))
        return withProvenance(ram, Provenance::Estimated);
    return partitions > 0 ? tr("%1 + delegate", ram).valued(ram.value) : ram;
}

Text durationText(const CostEstimate& estimate) {
    if (estimate.clockHz <= 0) return {};
    return tr("%1 at %2 MHz", milliseconds(estimate.milliseconds()),
              number(estimate.clockHz / 1e6));
}

Text cpuText(const CostEstimate& estimate) {
    if (estimate.cpuOperators == 0) return {};
    const Text steps =
        plural(estimate.cpuOperators, tr("1 step on the CPU"), tr("%n steps on the CPU"));
    if (estimate.leavesOutCpu()) return tr("without %1", steps);
    return tr("%1 of it for %2", share(estimate.cpuCycles, estimate.cycles), steps);
}

std::vector<Text> estimateLines(const CostEstimate& estimate) {
    const Text time = estimate.clockHz > 0
                          ? tr("%1, estimated by %2", durationText(estimate), estimate.source)
                          : tr("Estimated by %1", estimate.source);
    const Text cycles = amount(estimate.cycles);
    return {dotted({time, cpuText(estimate)}),
            estimate.knowsNpuMemory() ? tr("%1 cycles · SRAM %2 · flash %3, estimated", cycles,
                                           bytes(estimate.sramBytes), bytes(estimate.flashBytes))
                                      : tr("%1 cycles, estimated", cycles)};
}

Table costTable(std::span<const NodeCost> nodes, double totalCycles) {
    Table table{.columns = {{tr("Node")},
                            {tr("Operator")},
                            {tr("Cycles")},
                            {tr("Share")},
                            {tr("SRAM")},
                            {tr("Flash")}},
                .wideColumn = 1,
                .sortsByRow = true};
    for (const NodeCost& node : nodes) {
        const bool isKnown = node.sramBytes + node.flashBytes > 0;
        table.add({node.name, node.op, amount(node.cycles), share(node.cycles, totalCycles),
                   isKnown ? bytes(node.sramBytes) : Text(),
                   isKnown ? bytes(node.flashBytes) : Text()});
    }
    return table;
}

double timeIn(TimeUnit unit, double milliseconds) {
    return unit == TimeUnit::Ticks ? std::round(milliseconds * 1e6) : milliseconds;
}

Text timeText(TimeUnit unit, double milliseconds) {
    if (unit == TimeUnit::Milliseconds) return report::milliseconds(milliseconds);
    const double ticks = timeIn(unit, milliseconds);
    return tr("%1 ticks", amount(ticks)).valued(ticks);
}

double totalMilliseconds(std::span<const OperatorTime> profile) {
    double total = 0;
    for (const OperatorTime& row : profile) total += row.milliseconds;
    return total;
}

bool isOverhead(const OperatorTime& time) {
    return time.op == "overhead" || time.op == "unattributed";
}

Table profileTable(std::span<const OperatorTime> profile, Provenance provenance, TimeUnit unit) {
    Table table{.columns = {{tr("Node")},
                            {tr("Operator")},
                            {tr("Runs on")},
                            {tr("Time, %1", provenance)},
                            {tr("Share")},
                            {tr("Cycles")}},
                .wideColumn = 1,
                .sortsByRow = true};
    const double total = totalMilliseconds(profile);
    for (const OperatorTime& row : profile) {
        const bool isTimed = row.milliseconds > 0;
        const Text untimed =
            Text("–").tipped(tr("The device does not time this operator on its own"));
        table.add({row.name, row.op, backendTitle(row.backend),
                   isTimed ? timeText(unit, row.milliseconds) : untimed,
                   isTimed ? share(row.milliseconds, total) : untimed,
                   row.cycles > 0 ? amount(row.cycles) : Text()});
    }
    return table;
}

Text splitText(std::span<const OperatorTime> profile) {
    double delegated = 0;
    double onCpu = 0;
    for (const OperatorTime& time : profile) {
        if (!time.backend.empty() && !isCpu(time.backend)) {
            delegated += time.milliseconds;
        } else if (!isOverhead(time)) {
            onCpu += time.milliseconds;
        }
    }
    const double total = totalMilliseconds(profile);
    const auto shareOf = [&](double part) { return percent(share(part, total).value, 0); };
    return tr("Delegates %1 · CPU %2 · runtime %3", shareOf(delegated), shareOf(onCpu),
              shareOf(std::max(total - delegated - onCpu, 0.0)));
}

Section profileSection(std::vector<OperatorTime> profile, Provenance provenance, bool all,
                       TimeUnit unit) {
    constexpr double barWidth = 20;
    if (profile.empty()) return {};
    const Text total = timeText(unit, totalMilliseconds(profile));
    const Text split = splitText(profile);
    const bool shortened = !all && shorten(profile, &OperatorTime::milliseconds);
    Table table = profileTable(profile, provenance, unit);
    table.columns.emplace_back();
    const double longest = std::ranges::max(profile, {}, &OperatorTime::milliseconds).milliseconds;
    for (std::size_t row = 0; row < profile.size() && longest > 0; ++row) {
        const double length = profile[row].op.empty() ? 0 : profile[row].milliseconds / longest;
        table.rows[row].cells.push_back(
            list(std::vector<Text>(std::max(std::lround(barWidth * length), 0L), "▇"), ""));
    }
    table.add({tr("All"), {}, {}, total});
    return {shortened ? "Slowest operators, with the tracer on (all: --profile)"
                      : tr("Time by operator, with the tracer on"),
            std::move(table),
            {split}};
}

Section costSection(const CostEstimate& estimate, bool all) {
    if (estimate.nodes.empty()) return {};
    std::vector<NodeCost> nodes = estimate.nodes;
    const bool shortened = !all && shorten(nodes, &NodeCost::cycles);
    Table table = costTable(nodes, estimate.cycles);
    table.add({tr("All"), {}, amount(estimate.cycles)});
    return {shortened
                ? phrase("Costliest nodes (estimated by %1; all: --profile)", {estimate.source})
                : tr("Cost by node (estimated by %1)", estimate.source),
            std::move(table)};
}

}  // namespace lowerdeck::report
