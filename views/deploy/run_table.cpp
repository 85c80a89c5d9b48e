#include "views/deploy/run_table.h"

#include <cmath>

#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"
#include "views/deploy/board_words.h"
#include "views/models/vendor_details.h"
#include "views/scoring/score_tables.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

/// The best that the run has. Whoever names a scorer wants its first figure.
std::optional<Metric> metricOf(const Run& run) {
    if (!run.result.accuracy) return std::nullopt;
    const std::vector<Score> scores = scoresOf(*run.result.accuracy);
    for (const ScoreKind kind :
         {ScoreKind::Own, ScoreKind::TopK, ScoreKind::MeanIou, ScoreKind::PresentMeanIou,
          ScoreKind::Auc, ScoreKind::Agreement, ScoreKind::Snr}) {
        const auto found = std::ranges::find(scores, kind, &Score::kind);
        if (found == scores.end()) continue;
        const char* unit = found->inPercent() ? "%" : "";
        return Metric{*found, scoreTitle(*found), kind == ScoreKind::Snr ? "dB" : unit};
    }
    return std::nullopt;
}

Table::Cell scoreCell(const Run& run, const std::optional<Metric>& leading) {
    const std::optional<Metric> metric = metricOf(run);
    if (!metric) return {"–", -HUGE_VAL, Words::tr("Not scored. Choose labelled test data.")};
    const double score = *metric->of(run);
    const QString number = scoreText(metric->score, score);
    const QString named = metric->name + ' ' + number;
    const Accuracy& accuracy = *run.result.accuracy;
    QStringList tip{Words::tr("%1, %2 on %n samples", nullptr, static_cast<int>(accuracy.samples))
                        .arg(named, provenanceText(accuracy.provenance))};
    if (accuracy.top5) tip << Words::tr("Top-5 %1").arg(percentText(*accuracy.top5));
    if (accuracy.pixelAccuracy)
        tip << Words::tr("Pixels %1").arg(percentText(*accuracy.pixelAccuracy));
    if (metric->score.kind >= ScoreKind::Agreement)
        tip << Words::tr("Against the float model, since the data has no labels");
    if (!run.result.simulator.empty())
        tip.front() = Words::tr("%1 by %2").arg(tip.front(), text(run.result.simulator));
    if (run.data) tip << fileName(run.data->location);
    return {.text = leading && leading->is(metric->score) ? number : named,
            .order = score,
            .tip = tip.join('\n'),
            .italic = accuracy.provenance != Provenance::Measured};
}

std::pair<Table::Cell, Table::Cell> estimateCells(const CostEstimate& estimate) {
    const QString uncounted = uncountedText(estimate);
    QString tip = Words::tr("%1, estimated by %2")
                      .arg(durationText(estimate.cycles, estimate.clockHz), text(estimate.source));
    if (!uncounted.isEmpty()) tip = Words::tr("%1, without %2").arg(tip, uncounted);
    tip += '\n' + Words::tr("%1 cycles · SRAM %2 · flash %3")
                      .arg(countText(estimate.cycles), bytesText(estimate.sramBytes),
                           bytesText(estimate.flashBytes));
    const QString time =
        (uncounted.isEmpty() ? "≈ " : "≥ ") + millisecondsText(estimate.milliseconds());
    return {{.text = time, .order = estimate.milliseconds(), .tip = tip, .italic = true},
            {.text = provenanceText(Provenance::Estimated),
             .order = HUGE_VAL,
             .tip = tip,
             .italic = true}};
}

std::pair<Table::Cell, Table::Cell> latencyCells(const Run& run) {
    if (const CostEstimate* estimate = estimatedLatency(run)) return estimateCells(*estimate);
    if (!run.result.latency) {
        const QString why = run.result.simulator.empty()
                                ? Words::tr("Not timed")
                                : Words::tr("No latency: a simulator's time is not the chip's");
        return {{"–", HUGE_VAL, why}, {"–", HUGE_VAL, why}};
    }
    const Latency& latency = *run.result.latency;
    const QString median = millisecondsText(latency.medianMs);
    const QString spread = millisecondsText(latency.p10Ms).section(' ', 0, 0) + "–" +
                           millisecondsText(latency.p90Ms).section(' ', 0, 0);
    const QString tip =
        Words::tr(
            "Median %1 (10th to 90th percentile %2), %3 on %4\n"
            "Runs: %5, after %6 to warm up. Threads: %7")
            .arg(median, spread, provenanceText(latency.provenance), text(run.result.device),
                 QString::number(latency.runs), QString::number(latency.warmUpRuns),
                 QString::number(latency.threads));
    const std::optional<Conditions>& conditions = run.result.board.conditions;
    const bool throttled = conditions && !conditions->throttling.empty();
    const QString whole = (QStringList(tip) + boardLines(run.result)).join('\n');
    return {{.text = median,
             .order = latency.medianMs,
             .tip = whole,
             .icon = throttled ? iconOf(Severity::Warning) : QIcon(),
             .italic = latency.provenance != Provenance::Measured},
            {spread, latency.p90Ms - latency.p10Ms, whole}};
}

/// "measured", or "measured/simulated" where the runs differ.
template <typename Part>
QString provenancesOf(std::span<const Run> runs, std::optional<Part> RunResult::*part) {
    QStringList kinds;
    for (const Run& run : runs) {
        if (run.result.*part) kinds << provenanceText((run.result.*part)->provenance);
    }
    kinds.removeDuplicates();
    return kinds.join('/');
}

Table::Cell sizeCell(const Run& run) {
    const std::size_t bytes = run.result.programBytes;
    if (bytes == 0) return {"–", HUGE_VAL, Words::tr("No vendor's compiler made a program")};
    return {
        bytesText(bytes), bytes,
        Words::tr("Program %1, arena %2").arg(bytesText(bytes), bytesText(run.result.arenaBytes))};
}

Table::Cell sourceCell(const Run& run) {
    if (const std::string& simulator = run.result.simulator; !simulator.empty()) {
        return {.text = provenanceText(Provenance::Simulated) + ": " + withoutArticle(simulator),
                .italic = true};
    }
    QStringList kinds{provenancesOf({&run, 1}, &RunResult::accuracy),
                      provenancesOf({&run, 1}, &RunResult::latency)};
    kinds.removeAll(QString());
    kinds.removeDuplicates();
    const QString words = kinds.join('/');
    return {words, {}, Words::tr("%1 on %2").arg(words, text(run.result.device))};
}

Table::Cell recipeCell(const Run& run) {
    QStringList lines{dotted({text(run.note), labelOf(run)})};
    for (const Message& warning : run.result.warnings) lines << sentence(warning);
    return {run.note.empty() ? labelOf(run) : "“" + text(run.note) + "” " + labelOf(run),
            {},
            lines.join('\n'),
            run.result.warnings.empty() ? QIcon() : iconOf(Severity::Warning)};
}

}  // namespace

std::optional<Metric> leadingMetric(std::span<const Run> runs) {
    std::optional<Metric> latest;
    for (const Run& run : runs) {
        if (auto metric = metricOf(run)) latest = std::move(metric);
    }
    return latest;
}

QString labelOf(const Run& run) {
    return run.recipe ? recipeText(*run.recipe) : text(run.method);
}

const CostEstimate* estimatedLatency(const Run& run) {
    const std::optional<CostEstimate>& estimate = run.result.estimate;
    return !run.result.latency && estimate && estimate->milliseconds() > 0 ? &*estimate : nullptr;
}

QString accuracySources(std::span<const Run> runs) {
    return provenancesOf(runs, &RunResult::accuracy);
}

QString tipOf(const Run& run) {
    return QStringList{dotted({labelOf(run), text(run.note)}), scoreCell(run, {}).tip,
                       latencyCells(run).first.tip, sizeCell(run).tip}
        .join('\n');
}

Table tableOf(std::span<const Run> runs, const std::vector<bool>& best) {
    const std::optional<Metric> leading = leadingMetric(runs);
    Table table{.columns = {{"#", true},
                            {Words::tr("Recipe")},
                            {leading ? leading->name : Words::tr("Accuracy"), true},
                            {Words::tr("Latency"), true},
                            {Words::tr("p10–p90"), true},
                            {Words::tr("Size"), true},
                            {Words::tr("Source")}},
                .wideColumn = 1};
    const bool onBoards = std::ranges::any_of(runs, [](const Run& run) {
        return !run.result.device.empty() && !ranOnThisComputer(run.result);
    });
    if (onBoards) table.columns.push_back({Words::tr("Device")});
    for (const Run& run : runs) {
        const std::size_t number = table.rows.size() + 1;
        const auto [median, spread] = latencyCells(run);
        table.rows.push_back({{QString::number(number), number},
                              recipeCell(run),
                              scoreCell(run, leading),
                              median,
                              spread,
                              sizeCell(run),
                              sourceCell(run)});
        if (!best.empty() && best[number - 1]) {
            table.rows.back()[0].icon = icon(Icon::Star, theme().good);
            table.rows.back()[0].tip =
                Words::tr("A best trade-off: no run on this device and data beats it on both axes");
        }
        if (!onBoards) continue;
        const QString device = text(run.result.device);
        table.rows.back().push_back(
            {device, {}, (QStringList(device) + boardLines(run.result)).join('\n')});
    }
    return table;
}

QString summaryOf(const Run& run) {
    return dotted({labelOf(run), scoreCell(run, std::nullopt).tip.section('\n', 0, 0),
                   latencyCells(run).first.tip.section('\n', 0, 0)});
}

}  // namespace lowerdeck::views
