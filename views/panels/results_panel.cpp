#include "views/panels/results_panel.h"

#include <QSplitter>
#include <cmath>

#include "compiler_core/metrics/run_source.h"
#include "views/charts/tradeoff_chart.h"
#include "views/panels/board_words.h"
#include "views/panels/score_tables.h"
#include "views/panels/vendor_details.h"
#include "views/panels/widgets.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

/// One way to score a run. Scores of different kinds never share an axis or a column unmarked.
struct Metric {
    Score score;
    QString name;
    QString unit;

    [[nodiscard]] bool is(const Score& other) const {
        return other.kind == score.kind && other.key == score.key;
    }
    [[nodiscard]] std::optional<double> of(const Run& run) const {
        if (!run.result.accuracy) return std::nullopt;
        for (const Score& other : scoresOf(*run.result.accuracy)) {
            if (is(other)) return other.value;
        }
        return std::nullopt;
    }
};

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

/// That of the latest run that was scored.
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

/// The vendor's estimate stands in for a latency that was not measured.
const CostEstimate* estimatedLatency(const Run& run) {
    const std::optional<CostEstimate>& estimate = run.result.estimate;
    return !run.result.latency && estimate && estimate->milliseconds() > 0 ? &*estimate : nullptr;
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
    QStringList lines{labelOf(run)};
    for (const std::string& warning : run.result.warnings) lines << sentence(text(warning));
    return {labelOf(run),
            {},
            lines.join('\n'),
            run.result.warnings.empty() ? QIcon() : iconOf(Severity::Warning)};
}

/// None for a run with nothing to chart.
std::optional<TradeoffChart::Point> pointOf(const Run& run, const std::optional<Metric>& metric) {
    TradeoffChart::Point point;
    const std::optional<double> score = metric ? metric->of(run) : std::nullopt;
    if (score && std::isfinite(*score)) point.score = score;
    if (const std::optional<Latency>& latency = run.result.latency) {
        point.median = latency->medianMs;
        point.low = latency->p10Ms;
        point.high = latency->p90Ms;
        point.measured = latency->provenance == Provenance::Measured;
    } else if (const CostEstimate* estimate = estimatedLatency(run)) {
        point.median = point.low = point.high = estimate->milliseconds();
        point.atLeast = estimate->cpuOperators > 0;
    } else if (!point.score) {
        return std::nullopt;
    }
    point.quantized = run.recipe && run.recipe->precision != Precision::Float;
    point.tip =
        QStringList{labelOf(run), scoreCell(run, metric).tip, latencyCells(run).first.tip}.join(
            '\n');
    return point;
}

QString latencyTitle(std::span<const Run> runs, const std::vector<TradeoffChart::Point>& points) {
    bool measured = false;
    QStringList others;
    for (const TradeoffChart::Point& point : points) {
        if (!point.median) continue;
        const std::optional<Latency>& latency = runs[point.run].result.latency;
        measured |= point.measured;
        if (!point.measured) {
            others << provenanceText(latency ? latency->provenance : Provenance::Estimated);
        }
    }
    others.removeDuplicates();
    if (others.isEmpty()) {
        return measured ? Words::tr("Latency (ms), measured: median and p10–p90")
                        : Words::tr("No run has a latency");
    }
    return (measured ? Words::tr("Latency (ms): ◆ measured, ◇ %1") : Words::tr("Latency (ms), %1"))
        .arg(others.join('/'));
}

}  // namespace

Table tableOf(std::span<const Run> runs) {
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

ResultsPanel::ResultsPanel(QWidget* parent)
    : QStackedWidget(parent), chart_(new TradeoffChart), table_(new TableView(tr("Runs"))) {
    table_->setObjectName("runs");
    auto* both = new QSplitter;
    both->setHandleWidth(1);
    both->addWidget(chart_);
    both->addWidget(table_);
    both->setSizes({3300, 6700});
    addWidget(new EmptyState(Icon::Scatter, tr("No runs yet"),
                             tr("Press Deploy to measure accuracy and latency. Each run becomes a "
                                "point here, and a click on a point brings its recipe back.")));
    addWidget(both);
    connect(chart_, &TradeoffChart::chosen, this, &ResultsPanel::chosen);
    connect(table_, &TableView::chosen, this, &ResultsPanel::chosen);
}

void ResultsPanel::setRuns(std::span<const Run> runs, std::optional<std::size_t> current) {
    const std::optional<Metric> metric = leadingMetric(runs);
    std::vector<TradeoffChart::Point> points;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (const auto point = pointOf(runs[index], metric))
            points.emplace_back(*point).run = index;
    }
    QString axisTitle = tr("Not scored");
    if (metric) {  // where the runs differ, their marks and the table say which is which
        const QString source = provenancesOf(runs, &RunResult::accuracy);
        axisTitle =
            metric->unit.isEmpty() ? metric->name : tr("%1 (%2)").arg(metric->name, metric->unit);
        if (!source.contains('/')) axisTitle += ", " + source;
    }
    chart_->setPoints(points, current, latencyTitle(runs, points), axisTitle);
    table_->setTable(tableOf(runs));
    setCurrentIndex(runs.empty() ? 0 : 1);
    table_->mark(current);
}

}  // namespace lowerdeck::views
