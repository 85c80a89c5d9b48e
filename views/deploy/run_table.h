#pragma once

#include <span>

#include "compiler_core/metrics/run_record.h"
#include "compiler_core/metrics/scores.h"
#include "views/widgets/table.h"

// How runs read, in a table and in a line.

namespace lowerdeck::views {

/// One way to score a run. Scores of different kinds never share an axis or a column unmarked.
struct Metric {
    Score score;
    QString name;
    QString unit;

    [[nodiscard]] bool is(const Score& other) const {
        return other.kind == score.kind && other.key == score.key;
    }
    [[nodiscard]] std::optional<double> of(const RunRecord& run) const {
        if (!run.result.accuracy) return std::nullopt;
        for (const Score& other : scoresOf(*run.result.accuracy)) {
            if (is(other)) return other.value;
        }
        return std::nullopt;
    }
};

/// That of the latest run that was scored.
std::optional<Metric> leadingMetric(std::span<const RunRecord> runs);
/// The estimate stands in for a latency that was not measured.
const CostEstimate* estimatedLatency(const RunRecord& run);
/// "measured", or "measured/simulated" where the runs differ.
QString accuracySources(std::span<const RunRecord> runs);

bool fitsBoard(const RunRecord& run);
QString labelOf(const RunRecord& run);
/// A run in one line, for the log.
QString summaryOf(const RunRecord& run);
/// All about it, for a tooltip.
QString tipOf(const RunRecord& run);

/// For each run, which data it was scored on, counting from 0. Runs that were not scored count as
/// the first's. Scores on different data say nothing about each other.
std::vector<std::size_t> dataSetsOf(std::span<const RunRecord> runs);
/// "A", "B" and so on.
QString letterOf(std::size_t dataSet);
/// `best` is empty, or says of each run whether to star it.
report::Table tableOf(std::span<const RunRecord> runs, const std::vector<bool>& best = {});

}  // namespace lowerdeck::views
