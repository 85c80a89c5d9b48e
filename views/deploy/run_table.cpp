#include "views/deploy/run_table.h"

#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

using report::Text;

/// The most telling score of the run. Whoever names a scorer wants its first figure.
std::optional<Metric> metricOf(const RunRecord& run) {
    if (!run.result.accuracy) return std::nullopt;
    const std::vector<Score> scores = scoresOf(*run.result.accuracy);
    for (const ScoreKind kind :
         {ScoreKind::Own, ScoreKind::TopK, ScoreKind::Map, ScoreKind::RecallAt1, ScoreKind::Psnr,
          ScoreKind::SiSdr, ScoreKind::TargetMae, ScoreKind::MeanIou, ScoreKind::PresentMeanIou,
          ScoreKind::Auc, ScoreKind::Perplexity, ScoreKind::WordErrorRate,
          ScoreKind::FloatWordErrorRate, ScoreKind::Agreement, ScoreKind::NeighbourRecall,
          ScoreKind::Snr}) {
        const auto found = std::ranges::find(scores, kind, &Score::kind);
        if (found == scores.end()) continue;
        const char* unit = found->inPercent() ? "%" : "";
        return Metric{*found, localized(report::scoreTitle(*found)),
                      found->inDecibels() ? "dB" : unit};
    }
    return std::nullopt;
}

Text missingCell(Text why) {
    return Text("–").tipped(std::move(why));
}

Text runLabel(const RunRecord& run) {
    return run.recipe ? report::recipeText(*run.recipe) : run.method;
}

Text scoreCell(const RunRecord& run, const std::optional<Metric>& leading) {
    const std::optional<Metric> metric = metricOf(run);
    if (!metric) return missingCell(report::tr("Not scored. Choose labelled test data."));
    const Score& score = metric->score;
    const Accuracy& accuracy = *run.result.accuracy;
    const Text number = report::scoreText(score, score.value);
    const Text named = report::list({report::scoreTitle(score), number}, " ").valued(score.value);
    Text cell = leading && leading->is(score) ? number : named;
    cell.tip = {report::list({named, report::scoreSource(run.result)})};
    if (accuracy.top5) cell.tip.push_back(report::tr("Top-5 %1", report::percent(accuracy.top5)));
    if (accuracy.pixelAccuracy)
        cell.tip.push_back(report::tr("Pixels %1", report::percent(accuracy.pixelAccuracy)));
    if (score.kind >= ScoreKind::Agreement)
        cell.tip.push_back(report::tr("Against the float model, since the data has no labels"));
    if (run.data) cell.tip.emplace_back(fileName(run.data->location).toStdString());
    return std::move(cell).from(accuracy.provenance);
}

/// The median and the spread.
std::pair<Text, Text> latencyCells(const RunRecord& run) {
    const RunResult& result = run.result;
    if (const CostEstimate* estimate = estimatedLatency(run)) {
        const Text tip = report::list(report::estimateLines(*estimate), "\n");
        const Text time = report::milliseconds(estimate->milliseconds());
        return {report::list({!estimate->leavesOutCpu() ? "≈" : "≥", time}, " ")
                    .valued(time.value)
                    .tipped(tip)
                    .from(Provenance::Estimated),
                Text()};
    }
    if (!result.latency) {
        const Text none =
            missingCell(result.simulator.empty()
                            ? report::tr("Not timed")
                            : report::tr("No latency: a simulator's time is not the chip's"));
        return {none, none};
    }
    const Latency& latency = *result.latency;
    const Text tip = report::list(report::latencyLines(latency, result.device), "\n");
    const Text board = report::list(report::boardLines(result), "\n");
    const bool throttled = result.board.conditions && !result.board.conditions->throttling.empty();
    return {report::milliseconds(latency.medianMs)
                .tipped(tip)
                .tipped(board)
                .marked(throttled ? report::Mark::Warning : report::Mark::None)
                .from(latency.provenance),
            report::spreadText(latency).tipped(tip).tipped(board)};
}

Text sizeCell(const RunResult& result) {
    if (result.programBytes == 0)
        return missingCell(report::tr("No vendor's compiler made a program"));
    const Text size = report::bytes(result.programBytes);
    return Text(size).tipped(
        report::tr("Program %1, arena %2", size, report::bytes(result.arenaBytes)));
}

Text sourceCell(const RunRecord& run) {
    const RunResult& result = run.result;
    const Text estimated = estimatedLatency(run) != nullptr ? Text(Provenance::Estimated) : Text();
    if (!result.simulator.empty()) {
        return report::list({Provenance::Simulated, estimated}, "/")
            .from(Provenance::Simulated)
            .tipped(
                report::tr("%1 by %2", Provenance::Simulated, report::phrase(result.simulator)));
    }
    Text kinds = report::list({}, "/");
    if (result.accuracy) kinds.parts.emplace_back(result.accuracy->provenance);
    if (result.latency &&
        (!result.accuracy || result.accuracy->provenance != result.latency->provenance))
        kinds.parts.emplace_back(result.latency->provenance);
    kinds.parts.push_back(estimated);
    return Text(kinds).tipped(report::tr("%1 on %2", kinds, report::phrase(result.device)));
}

Text memoryCell(const RunRecord& run) {
    const RunResult& result = run.result;
    const Provenance source = result.heapBytes > 0 ? Provenance::Measured : Provenance::Estimated;
    Text cell = report::knownBytes(ramOf(result)).from(source).tipped(report::ramCell(result, 1));
    return fitsBoard(run)
               ? cell
               : std::move(cell).marked(report::Mark::Error).tipped(report::tr("Does not fit"));
}

/// With the letter of its data, once there is more than one set.
Text samplesCell(const RunRecord& run, const QString& letter) {
    if (!run.result.accuracy) return {};
    const std::size_t count = run.result.accuracy->samples;
    Text cell = report::dotted({count, letter.toStdString()}).valued(static_cast<double>(count));
    if (run.data) cell.tip = {run.data->location};
    if (!letter.isEmpty())
        cell.tip.push_back(report::tr("Only runs with the same letter saw the same samples"));
    return cell;
}

Text recipeCell(const RunRecord& run) {
    Text cell = report::list({run.note.empty() ? "" : "“" + run.note + "”", runLabel(run)}, " ");
    cell.tip = {report::dotted({run.note, runLabel(run)})};
    for (const Message& warning : run.result.warnings)
        cell.tip.push_back(report::sentence(warning));
    if (!run.result.warnings.empty()) cell.mark = report::Mark::Warning;
    return cell;
}

QString tipText(const Text& cell) {
    return localized(cell.tip).join('\n');
}

}  // namespace

std::optional<Metric> leadingMetric(std::span<const RunRecord> runs) {
    std::optional<Metric> latest;
    for (const RunRecord& run : runs) {
        if (auto metric = metricOf(run)) latest = std::move(metric);
    }
    return latest;
}

bool fitsBoard(const RunRecord& run) {
    const BoardMemory room = run.recipe ? roomOf(*run.recipe) : BoardMemory();
    return (room.ram == 0 || ramOf(run.result) <= room.ram + room.slowRam) &&
           (room.program == 0 || run.result.programBytes <= room.program);
}

QString labelOf(const RunRecord& run) {
    return localized(runLabel(run));
}

const CostEstimate* estimatedLatency(const RunRecord& run) {
    const std::optional<CostEstimate>& estimate = run.result.estimate;
    return !run.result.latency && estimate && estimate->milliseconds() > 0 ? &*estimate : nullptr;
}

QString accuracySources(std::span<const RunRecord> runs) {
    QStringList kinds;
    for (const RunRecord& run : runs) {
        if (run.result.accuracy) kinds << provenanceText(run.result.accuracy->provenance);
    }
    kinds.removeDuplicates();
    return kinds.join('/');
}

QString tipOf(const RunRecord& run) {
    return QStringList{dotted({labelOf(run), text(run.note)}), tipText(scoreCell(run, {})),
                       tipText(latencyCells(run).first), tipText(sizeCell(run.result))}
        .join('\n');
}

std::vector<std::size_t> dataSetsOf(std::span<const RunRecord> runs) {
    std::vector<const RunRecord*> firsts;
    return transformed<std::size_t>(runs, [&](const RunRecord& run) -> std::size_t {
        if (!run.result.accuracy) return 0;
        const std::size_t index = std::ranges::find_if(firsts,
                                                       [&](const RunRecord* first) {
                                                           return first->data == run.data &&
                                                                  first->result.accuracy->samples ==
                                                                      run.result.accuracy->samples;
                                                       }) -
                                  firsts.begin();
        if (index == firsts.size()) firsts.push_back(&run);
        return index;
    });
}

QString letterOf(std::size_t dataSet) {
    constexpr std::size_t letters = 26;
    const QChar letter(static_cast<char16_t>('A' + dataSet % letters));
    return {static_cast<qsizetype>(dataSet / letters + 1), letter};
}

report::Table tableOf(std::span<const RunRecord> runs, const std::vector<bool>& best) {
    using report::tr;
    const std::optional<Metric> leading = leadingMetric(runs);
    report::Table table{.columns = {{"#"},
                                    {tr("Recipe")},
                                    {leading ? report::scoreTitle(leading->score) : tr("Accuracy")},
                                    {tr("Samples")},
                                    {tr("Latency")},
                                    {tr("p10–p90")},
                                    {tr("RAM")},
                                    {tr("Flash")},
                                    {tr("Source")},
                                    {tr("Device")}},
                        .wideColumn = 1};
    const bool placesDiffer = std::ranges::any_of(runs, [&](const RunRecord& run) {
        return (!run.result.device.empty() && !ranOnThisComputer(run.result)) ||
               run.result.simulator != runs.front().result.simulator;
    });
    const std::vector<std::size_t> sets = dataSetsOf(runs);
    const bool isMixed = isAmong(std::size_t{1}, sets);
    for (const RunRecord& run : runs) {
        Text number = numberOf(runs, table.rows.size());
        if (!best.empty() && best[table.rows.size()]) {
            number.mark = report::Mark::Star;
            number.tip = {
                tr("A best trade-off: no run on this device and data beats it on both axes")};
        }
        const auto [median, spread] = latencyCells(run);
        const bool isSimulatedHere = ranOnThisComputer(run.result) && !run.result.simulator.empty();
        const QString place =
            isSimulatedHere ? withoutArticle(run.result.simulator) : text(run.result.device);
        const std::string device = placesDiffer ? place.toStdString() : "";
        table.add({number, recipeCell(run), scoreCell(run, leading),
                   samplesCell(run, isMixed ? letterOf(sets[table.rows.size()]) : ""), median,
                   spread, memoryCell(run), sizeCell(run.result), sourceCell(run),
                   Text(device).tipped(device).tipped(
                       report::list(report::boardLines(run.result), "\n"))});
    }
    return table;
}

QString summaryOf(const RunRecord& run) {
    return dotted({labelOf(run), tipText(scoreCell(run, {})).section('\n', 0, 0),
                   tipText(latencyCells(run).first).section('\n', 0, 0)});
}

}  // namespace lowerdeck::views
