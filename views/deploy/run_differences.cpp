#include "views/deploy/run_differences.h"

#include "compiler_core/metrics/pairing.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "views/common/wording.h"
#include "views/deploy/run_table.h"

namespace lowerdeck::views {
namespace {

using report::Text;

struct Finding {
    std::optional<ChangeVerdict> verdict;  // of the second run; none if they cannot be compared
    QString words;
};

Text percentChange(double before, double after) {
    const double change = 100 * (after - before) / before;
    return report::withSign(change, report::percent(std::abs(change), 1));
}

std::optional<ChangeVerdict> lowerIsBetter(double before, double after) {
    if (before == after) return std::nullopt;
    return after < before ? ChangeVerdict::Better : ChangeVerdict::Worse;
}

/// Where the median would lie on another try, with 95% confidence.
std::pair<double, double> intervalOfMedian(const Latency& latency) {
    const std::vector<double>& times = latency.timesMs;
    if (times.empty()) return {latency.p10Ms, latency.p90Ms};
    const double reach = std::min(0.98 / std::sqrt(std::max(latency.runs, 1)), 0.5);
    const auto last = static_cast<double>(times.size() - 1);
    return {times[static_cast<std::size_t>(std::floor((0.5 - reach) * last))],
            times[static_cast<std::size_t>(std::ceil((0.5 + reach) * last))]};
}

bool isNoise(const Latency& first, const Latency& second) {
    constexpr double drift = 1.05;  // between two deployments, which neither one's times show
    const auto [low, high] = intervalOfMedian(first);
    const auto [otherLow, otherHigh] = intervalOfMedian(second);
    return low <= otherHigh * drift && otherLow <= high * drift;
}

Finding compareScores(report::Table& table, const RunRecord& first, const RunRecord& second,
                      const std::array<QString, 2>& names) {
    const std::optional<Metric> metric = leadingMetric({&second, 1});
    const std::optional<double> before = metric ? metric->of(first) : std::nullopt;
    if (!before) return {{}, Words::tr("The runs have no score in common.")};
    const Accuracy& one = *first.result.accuracy;
    const Accuracy& other = *second.result.accuracy;
    const Score& score = metric->score;
    table.add({report::scoreTitle(score),
               report::scoreText(score, *before)
                   .from(one.provenance)
                   .tipped(report::scoreSource(first.result)),
               report::scoreText(score, score.value)
                   .from(other.provenance)
                   .tipped(report::scoreSource(second.result))});
    table.add({report::tr("Samples"), one.samples, other.samples});
    const Result<Pairing> pairing = pairRuns(other, one);
    if (!pairing)
        return {{},
                sentence(
                    Words::tr("Their scores cannot be compared: %1").arg(clause(pairing.error())))};
    const auto change = std::ranges::find_if(
        pairing->scores, [&](const ScoreChange& each) { return metric->is(each.score); });
    const Text difference = report::changeText(score, score.value - *before);
    const std::optional<ChangeVerdict> verdict =
        change != pairing->scores.end() ? change->verdict() : std::nullopt;
    appendRange(table.rows.front().cells, std::array{difference, report::verdictCell(verdict)});
    if (!verdict)
        return {{},
                Words::tr("%1 changes by %2, and these samples cannot tell whether that is noise.")
                    .arg(metric->name, localized(difference))};
    const QString facts =
        Words::tr("%1 changes by %2, with a 95% interval of %3")
            .arg(metric->name, localized(difference), localized(report::intervalCell(*change)));
    if (verdict == ChangeVerdict::WithinNoise)
        return {verdict, Words::tr("Their accuracy is the same within noise: %1.").arg(facts)};
    return {verdict, Words::tr("%1 is more accurate, beyond noise: %2.")
                         .arg(names.at(verdict == ChangeVerdict::Better ? 1 : 0), facts)};
}

Finding compareLatencies(report::Table& table, const RunResult& first, const RunResult& second,
                         const std::array<QString, 2>& names) {
    const Text before = report::latencyCell(first);
    const Text after = report::latencyCell(second);
    if (!before.value || !after.value) return {{}, Words::tr("They do not both have a latency.")};
    const auto sourceOf = [](const RunResult& result) {
        return result.latency ? result.latency->provenance : Provenance::Estimated;
    };
    report::Row& row =
        table.add({report::tr("Latency"),
                   report::milliseconds(*before.value).from(sourceOf(first)).tipped(before),
                   report::milliseconds(*after.value).from(sourceOf(second)).tipped(after)});
    if (sourceOf(first) != sourceOf(second)) {
        return {{},
                Words::tr("One latency is %1 and the other %2, so they cannot be compared.")
                    .arg(provenanceText(sourceOf(first)), provenanceText(sourceOf(second)))};
    }
    const bool overlap =
        first.latency ? isNoise(*first.latency, *second.latency) : *before.value == *after.value;
    const auto verdict =
        overlap ? ChangeVerdict::WithinNoise : lowerIsBetter(*before.value, *after.value);
    appendRange(row.cells, std::array{percentChange(*before.value, *after.value),
                                      report::verdictCell(verdict)});
    if (overlap) {
        return {verdict, first.latency ? Words::tr("The change in latency is within noise. Deploy "
                                                   "again on a quiet device to be sure.")
                                       : Words::tr("Their estimated latency is the same.")};
    }
    const auto [low, high] = std::minmax(*before.value, *after.value);
    const QString words =
        first.latency ? Words::tr("%1 is %2 times as fast, %3. The medians differ beyond noise.")
                      : Words::tr("%1 is %2 times as fast, %3.");
    if (first.latency) {
        const auto interval = [](const Latency& latency) {
            const auto [from, to] = intervalOfMedian(latency);
            return report::list({report::rounded(from), report::rounded(to)}, "–").valued(from);
        };
        table.add({report::tr("Median's 95% interval"), interval(*first.latency),
                   interval(*second.latency)});
    }
    return {verdict,
            words.arg(names.at(verdict == ChangeVerdict::Better ? 1 : 0),
                      localized(report::fixed(high / low, 2)), provenanceText(sourceOf(first)))};
}

void compareBytes(report::Table& table, Text title, std::size_t before, std::size_t after) {
    if (before == 0 || after == 0) return;
    const auto [one, other] = std::pair<double, double>(before, after);
    table.add({std::move(title), report::bytes(before), report::bytes(after),
               percentChange(one, other), report::verdictCell(lowerIsBetter(one, other))});
}

QString outcomeOf(const Finding& accuracy, const Finding& speed,
                  const std::array<QString, 2>& names) {
    if (!accuracy.verdict || !speed.verdict) return {};
    const auto any = [&](ChangeVerdict verdict) {
        return accuracy.verdict == verdict || speed.verdict == verdict;
    };
    if (any(ChangeVerdict::Better) && any(ChangeVerdict::Worse))
        return Words::tr("It is a trade-off.");
    if (!any(ChangeVerdict::Better) && !any(ChangeVerdict::Worse))
        return Words::tr("Neither is more accurate or faster.");
    return Words::tr("%1 is better.").arg(names.at(any(ChangeVerdict::Better) ? 1 : 0));
}

QStringList settingsOf(const RunRecord& run) {
    QStringList settings = labelOf(run).split(" · ");
    if (run.recipe && run.recipe->calibration) {
        const DataSource& data = *run.recipe->calibration;
        const QString limit = data.limit ? localized(report::samples(*data.limit)) : QString();
        settings << Words::tr("calibrated on %1").arg(dotted({fileName(data.location), limit}));
    }
    if (run.data) settings << Words::tr("tested on %1").arg(fileName(run.data->location));
    return settings << Words::tr("ran on %1")
                           .arg(phrase(run.result.simulator.empty() ? run.result.device
                                                                    : run.result.simulator));
}

report::Table recipeTable(const RunRecord& first, const RunRecord& second,
                          const std::array<QString, 2>& names) {
    const auto only = [](const RunRecord& one, const RunRecord& other) {
        QStringList settings = settingsOf(one);
        for (const QString& shared : settingsOf(other)) settings.removeAll(shared);
        return settings;
    };
    const QStringList left = only(first, second);
    const QStringList right = only(second, first);
    report::Table table{.columns = {{report::tr("Only in")}, {report::tr("Setting")}},
                        .wideColumn = 1};
    for (const QString& setting : left) table.add({names[0].toStdString(), setting.toStdString()});
    for (const QString& setting : right) table.add({names[1].toStdString(), setting.toStdString()});
    if (first.model != second.model)
        table.add({names[1].toStdString(), report::tr("another export of the model")});
    return table;
}

}  // namespace

RunDifferences differencesOf(const RunRecord& first, const RunRecord& second,
                             const std::array<QString, 2>& names) {
    report::Table figures{
        .columns = {
            {}, {names[0].toStdString()}, {names[1].toStdString()}, {report::tr("Change")}, {}}};
    const Finding accuracy = compareScores(figures, first, second, names);
    const Finding speed = compareLatencies(figures, first.result, second.result, names);
    const bool bothMeasured = first.result.heapBytes > 0 && second.result.heapBytes > 0;
    if (bothMeasured || first.result.heapBytes + second.result.heapBytes == 0) {
        compareBytes(figures,
                     report::list({report::tr("RAM"),
                                   bothMeasured ? Provenance::Measured : Provenance::Estimated}),
                     ramOf(first.result), ramOf(second.result));
    }
    compareBytes(figures, report::tr("Flash"), first.result.programBytes,
                 second.result.programBytes);
    return {QStringList{outcomeOf(accuracy, speed, names), accuracy.words, speed.words}
                .join('\n')
                .trimmed(),
            std::move(figures), recipeTable(first, second, names)};
}

}  // namespace lowerdeck::views
