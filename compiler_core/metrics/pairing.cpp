#include "compiler_core/metrics/pairing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compiler_core/metrics/average_precision.h"

namespace lowerdeck {
namespace {

/// One side of a pairing.
struct Side {
    const Answers& answers;
    std::optional<Answers> floatAnswers;
};

std::vector<double> minus(std::vector<double> first, const std::vector<double>& second) {
    first.resize(std::min(first.size(), second.size()));
    for (std::size_t i = 0; i < first.size(); ++i) first[i] -= second[i];
    return first;
}

/// Whether each row counts towards a score that is a share of rows.
std::vector<bool> hitsOf(const Side& side, const Score& score) {
    std::vector<bool> hits;
    if (score.kind != ScoreKind::TopK && score.kind != ScoreKind::Agreement)
        return transformed<bool>(termsOf(side.answers, score.kind),
                                 [](double term) { return term > 0; });
    if (score.kind == ScoreKind::Agreement && !side.floatAnswers) return hits;
    for (const Answer& row : side.answers.rows) {
        hits.push_back(score.kind == ScoreKind::TopK
                           ? row.rank < score.k
                           : row.answer != noClass &&
                                 row.answer == side.floatAnswers->rows[hits.size()].answer);
    }
    return hits;
}

std::optional<ConfidenceInterval> shareInterval(const std::vector<bool>& now,
                                                const std::vector<bool>& before) {
    if (now.empty() || now.size() != before.size()) return std::nullopt;
    std::size_t gained = 0;
    std::size_t lost = 0;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (now[i] != before[i]) ++(now[i] ? gained : lost);
    }
    return pairedShareInterval(gained, lost, now.size());
}

template <typename Item, typename Value>
std::vector<double> leftOutMeans(const std::vector<Item>& items, Value value) {
    auto means = transformed<double>(items, value);
    const double sum = std::accumulate(means.begin(), means.end(), 0.0);
    for (double& mean : means) mean = (sum - mean) / static_cast<double>(means.size() - 1);
    return means;
}

std::vector<double> leftOutPooled(const Answers& answers,
                                  double (*score)(std::span<const ClassTally>)) {
    std::vector<ClassTally> tallies = talliesOf(answers);
    std::vector<double> scores;
    for (const Answer& row : answers.rows) {
        tally(tallies, row.pixels, -1);
        scores.push_back(score(tallies));
        tally(tallies, row.pixels);
    }
    return scores;
}

std::vector<double> leftOutSnr(const Answers& answers) {
    double signal = 0;
    double noise = 0;
    for (const AnsweredSample& sample : answers.samples) {
        signal += sample.signal;
        noise += sample.noise;
    }
    std::vector<double> scores;
    if (!answers.besideFloat) return scores;
    for (const AnsweredSample& sample : answers.samples) {
        scores.push_back(snrDbOf(signal - sample.signal, noise - sample.noise));
    }
    return scores;
}

std::vector<double> leftOutBoxAgreement(const Side& side) {
    if (!side.floatAnswers) return {};
    std::vector<BoxAgreement> rows;
    BoxAgreement all;
    for (const Answer& row : side.answers.rows)
        all += rows.emplace_back(
            BoxAgreement::of(row.detections, side.floatAnswers->rows[rows.size()].detections));
    return transformed<double>(rows, [&](const BoxAgreement& row) {
        return BoxAgreement{all.boxes - row.boxes, all.matched - row.matched}.percent();
    });
}

/// The score without each sample in turn; nothing for one that is not kept by sample.
std::vector<double> leftOut(const Side& side, ScoreKind kind) {
    const Answers& answers = side.answers;
    if (kind == ScoreKind::Agreement && answers.task == Task::Detection)
        return leftOutBoxAgreement(side);
    switch (kind) {
        case ScoreKind::Map:
        case ScoreKind::Map50:
            return transformed<double>(RankedDetections(answers.rows).meansLeavingOut(),
                                       kind == ScoreKind::Map ? &AveragePrecision::overThresholds
                                                              : &AveragePrecision::at50);
        case ScoreKind::PixelAccuracy: return leftOutPooled(answers, pixelAccuracyOf);
        case ScoreKind::MeanPixelAccuracy: return leftOutPooled(answers, meanPixelAccuracyOf);
        case ScoreKind::MeanIou: return leftOutPooled(answers, meanIouOf);
        case ScoreKind::PresentMeanIou: return leftOutPooled(answers, presentMeanIouOf);
        case ScoreKind::AgnosticMeanIou: return leftOutMeans(answers.rows, foregroundIouOf);
        case ScoreKind::Agreement:
            return leftOutMeans(answers.samples,
                                [](const AnsweredSample& one) { return 100.0 * one.agreement; });
        case ScoreKind::Snr: return leftOutSnr(answers);
        default:
            return transformed<double>(leftOutMeans(termsOf(answers, kind), std::identity()),
                                       std::bind_front(scoreOfMean, kind));
    }
}

std::optional<ConfidenceInterval> intervalOf(const ScoreChange& change, const Side& now,
                                             const Side& before) {
    const Score& score = change.score;
    using enum ScoreKind;
    if (isAmong(score.kind, {TopK, RecallAt1, FalseAccepts, FalseRejects}) ||
        (score.kind == ScoreKind::Agreement && answersWithClasses(now.answers.task))) {
        return shareInterval(hitsOf(now, score), hitsOf(before, score));
    }
    if (score.kind == ScoreKind::Auc) {
        const ErrorPlacements first = placementsOf(now.answers);
        const ErrorPlacements second = placementsOf(before.answers);
        return deLongInterval(minus(first.normal, second.normal),
                              minus(first.anomalous, second.anomalous));
    }
    return jackknifeInterval(change.change(),
                             minus(leftOut(now, score.kind), leftOut(before, score.kind)));
}

/// Rows or pixels.
std::int64_t correctIn(const Answer& row) {
    std::int64_t correct = row.label != noClass && row.answer == row.label ? 1 : 0;
    for (const Confusion& cell : row.pixels) correct += cell.label == cell.answer ? cell.count : 0;
    return correct;
}

double percentDiffering(const SmallMask& first, const SmallMask& second) {
    if (first == second) return 0;
    const std::vector<std::int32_t> one = first.pixels();
    const std::vector<std::int32_t> other = second.pixels();
    if (one.size() != other.size() || one.empty()) return 100;
    const double differing = std::inner_product(one.begin(), one.end(), other.begin(), 0.0,
                                                std::plus(), std::not_equal_to());
    return 100 * differing / static_cast<double>(one.size());
}

std::vector<ChangedRow> changedRows(const Answers& answers, const Answers& baseline) {
    std::vector<ChangedRow> changed;
    for (std::size_t index = 0; index < answers.rows.size(); ++index) {
        const Answer& now = answers.rows[index];
        const Answer& before = baseline.rows[index];
        if (answers.task == Task::Detection) {
            const std::int64_t gain = answers.labelled ? mistakesIn(before) - mistakesIn(now) : 0;
            const double differing =
                100 - BoxAgreement::of(now.detections, before.detections).percent();
            if (gain != 0 || differing > 0)
                changed.push_back(
                    {index, static_cast<int>(std::clamp<std::int64_t>(gain, -1, 1)), differing});
        }
        if (now.answer == before.answer && now.pixels == before.pixels && now.mask == before.mask) {
            continue;
        }
        const auto effect = std::clamp<std::int64_t>(correctIn(now) - correctIn(before), -1, 1);
        changed.push_back(
            {index, static_cast<int>(effect), percentDiffering(now.mask, before.mask)});
    }
    std::ranges::stable_sort(changed, {}, [&](const ChangedRow& row) {
        const double effect = row.effect == 0 ? 2 : row.effect;
        return answers.task == Task::Detection ? std::pair(effect, -row.pixels)
                                               : std::pair(-row.pixels, effect);
    });
    return changed;
}

Side sideOf(const Answers& answers, const Accuracy& accuracy) {
    Result<Answers> floatAnswers = unpackAnswers(accuracy.floatAnswers);
    if (!floatAnswers || !requirePaired(answers, *floatAnswers)) return {answers};
    return {answers, *std::move(floatAnswers)};
}

}  // namespace

std::string_view toString(ChangeVerdict verdict) {
    if (verdict == ChangeVerdict::WithinNoise) return "within noise";
    return verdict == ChangeVerdict::Better ? "better" : "worse";
}

std::optional<ChangeVerdict> ScoreChange::verdict() const {
    if (!interval) return std::nullopt;
    if (interval->low <= 0 && interval->high >= 0) return ChangeVerdict::WithinNoise;
    return (interval->low > 0) != score.lowerIsBetter() ? ChangeVerdict::Better
                                                        : ChangeVerdict::Worse;
}

std::size_t Pairing::countWithEffect(int effect) const {
    return std::ranges::count(changed, effect, &ChangedRow::effect);
}

Result<Pairing> pairRuns(const Accuracy& run, const Accuracy& baseline) {
    Pairing pairing;
    pairing.answers = LD_TRY(unpackAnswers(run.answers));
    pairing.baseline = LD_TRY(unpackAnswers(baseline.answers));
    LD_TRY(requirePaired(pairing.answers, pairing.baseline));
    const Side now = sideOf(pairing.answers, run);
    const Side before = sideOf(pairing.baseline, baseline);

    // The baseline may not have been asked for the same top-k, but its ranks give any.
    Accuracy completed = baseline;
    const auto topK =
        transformed<std::int64_t>(run.topK, [](const auto& row) { return row.first; });
    if (!topK.empty()) completed.topK = accuracyOf(pairing.baseline, topK).topK;
    const std::vector<Score> earlier = scoresOf(completed);
    for (const Score& score : scoresOf(run)) {
        const auto same = std::ranges::find_if(earlier, [&](const Score& other) {
            return other.kind == score.kind && other.key == score.key;
        });
        const bool sameScorer = pairing.answers.scorer == pairing.baseline.scorer;
        if (same == earlier.end() || (score.kind == ScoreKind::Own && !sameScorer)) continue;
        ScoreChange& change = pairing.scores.emplace_back(ScoreChange{score, same->value});
        change.interval = intervalOf(change, now, before);
    }
    pairing.changed = changedRows(pairing.answers, pairing.baseline);
    return pairing;
}

Result<Pairing> pairWithFloat(const Accuracy& run) {
    if (run.floatAnswers.empty()) return fail("the float model has not run on these samples");
    const std::vector<std::int64_t> topK(run.top5 ? 1 : 0, 5);
    Accuracy baseline = accuracyOf(LD_TRY(unpackAnswers(run.floatAnswers)), topK);
    baseline.answers = run.floatAnswers;
    return pairRuns(run, baseline);
}

}  // namespace lowerdeck
