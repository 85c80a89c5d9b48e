#pragma once

#include "compiler_core/report/table.h"

// How a run's times, its board and a vendor's estimate read.

namespace lowerdeck::report {

/// "0.125–0.500", from the 10th to the 90th percentile.
Text spreadText(const Latency& latency);
/// Two lines: the median with its spread and source, and the runs behind it.
std::vector<Text> latencyLines(const Latency& latency, std::string_view device);
/// The device's conditions and counters, and what was sent to it. There may be none.
std::vector<Text> boardLines(const RunResult& result);
/// "0.31 ms, measured", "4.2 ms + CPU, estimated", or nothing.
Text latencyCell(const RunResult& result);
/// "21.8 KiB, estimated", or "3.12 KiB + delegate" where a delegate's own needs are not known.
Text ramCell(const RunResult& result, std::size_t partitions);

/// "0.412 ms at 500 MHz", or nothing without a clock.
Text durationText(const CostEstimate& estimate);
/// "4% of it for 2 steps on the CPU", or nothing.
Text cpuText(const CostEstimate& estimate);
/// Two lines: the time with its source, and cycles, SRAM and flash.
std::vector<Text> estimateLines(const CostEstimate& estimate);
/// A row for each of its nodes.
Table costTable(std::span<const NodeCost> nodes, double totalCycles);

/// A trace with an unknown clock is profiled as if it ticked in nanoseconds, and shown in ticks.
enum class TimeUnit : std::uint8_t { Milliseconds, Ticks };

/// A profile's time as a number of that unit, and as "0.412 ms" or "412,000 ticks".
double timeIn(TimeUnit unit, double milliseconds);
Text timeText(TimeUnit unit, double milliseconds);

double totalMilliseconds(std::span<const OperatorTime> profile);
/// Whether the time is the runtime's own, and no operator's.
bool isOverhead(const OperatorTime& time);
/// A row for each of its entries.
Table profileTable(std::span<const OperatorTime> profile, Provenance provenance,
                   TimeUnit unit = TimeUnit::Milliseconds);
/// "Delegates 83% · CPU 12% · runtime 5%"
Text splitText(std::span<const OperatorTime> profile);

/// With `all`, every row in order, and otherwise the costliest exported nodes and one row for the
/// rest. Either way they add up to the total.
Section profileSection(std::vector<OperatorTime> profile, Provenance provenance, bool all,
                       TimeUnit unit = TimeUnit::Milliseconds);
Section costSection(const CostEstimate& estimate, bool all);

}  // namespace lowerdeck::report
