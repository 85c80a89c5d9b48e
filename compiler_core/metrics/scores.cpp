#include "compiler_core/metrics/scores.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "compiler_core/base/text.h"
#include "compiler_core/metrics/average_precision.h"

namespace lowerdeck {
namespace {

template <typename Part, typename Whole>
double percent(Part part, Whole whole) {
    return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

template <typename Item, typename Value>
double meanOver(std::span<const Item> items, Value value) {
    double sum = 0;
    for (const Item& item : items) sum += std::invoke(value, item);
    return items.empty() ? 0 : sum / static_cast<double>(items.size());
}

double topKOf(const Answers& answers, std::int64_t k) {
    const auto hit = [&](const Answer& row) { return row.rank < k; };
    return percent(std::ranges::count_if(answers.rows, hit), answers.rows.size());
}

std::vector<float> sortedErrors(const Answers& answers, std::int32_t label) {
    std::vector<float> errors;
    for (const Answer& row : answers.rows) {
        if (row.label == label) errors.push_back(row.error);
    }
    std::ranges::sort(errors);
    return errors;
}

double shareBelow(std::span<const float> sorted, float value) {
    const auto equal = std::ranges::equal_range(sorted, value);
    const auto halves = 2 * (equal.begin() - sorted.begin()) + std::ssize(equal);
    return static_cast<double>(halves) / static_cast<double>(2 * sorted.size());
}

void addMaskScores(Accuracy& accuracy, const Answers& answers) {
    const std::vector<ClassTally> tallies = talliesOf(answers);
    if (std::ranges::none_of(tallies, &ClassTally::occurs)) return;
    accuracy.pixelAccuracy = pixelAccuracyOf(tallies);
    accuracy.meanPixelAccuracy = meanPixelAccuracyOf(tallies);
    accuracy.meanIou = meanIouOf(tallies);
    accuracy.presentMeanIou = presentMeanIouOf(tallies);
    accuracy.agnosticMeanIou = meanOver<Answer>(answers.rows, foregroundIouOf);
}

void addClassScores(Accuracy& accuracy, const Answers& answers,
                    std::span<const std::int64_t> topK) {
    accuracy.top1 = topKOf(answers, 1);
    if (answers.task != Task::ClassScores) return;
    if (answers.classes > 5 || isAmong(5, topK)) accuracy.top5 = topKOf(answers, 5);
    for (const std::int64_t k : topK) {
        if (k != 1 && k != 5) accuracy.topK[k] = topKOf(answers, k);
    }
}

double agreementOf(const Answers& answers, const Answers& floatAnswers) {
    std::size_t same = 0;
    for (std::size_t i = 0; i < answers.rows.size(); ++i) {
        const std::int32_t answer = answers.rows[i].answer;
        same += answer == floatAnswers.rows[i].answer && answer != noClass ? 1 : 0;
    }
    return percent(same, answers.rows.size());
}

/// Such as "_silence_", "unknown" and "_background_noise_".
bool isNoKeyword(const Answers& answers, std::int32_t number) {
    std::string name = lowered(answers.nameOfClass(number));
    std::erase_if(name,
                  [](char letter) { return letter == '_' || letter == ' ' || letter == '-'; });
    return isAmong<std::string_view>(name, {"silence", "unknown", "noise", "background",
                                            "backgroundnoise", "other", "negative"});
}

std::optional<double> termOf(const Answers& answers, const Answer& row, ScoreKind kind) {
    using enum ScoreKind;
    const Task task = answers.task;
    const auto when = [](bool counts, double term) {
        return counts ? std::optional(term) : std::nullopt;
    };
    const bool keywords = answers.spotsKeywords && answers.labelled;
    switch (kind) {
        case FalseAccepts:
            return when(keywords && isNoKeyword(answers, row.label),
                        isNoKeyword(answers, row.answer) ? 0 : 100);
        case FalseRejects:
            return when(keywords && !isNoKeyword(answers, row.label),
                        row.answer == row.label ? 0 : 100);
        case RecallAt1:
            return when(answers.labelled && task == Task::Embedding,
                        row.answer == row.label ? 100 : 0);
        case Psnr:
        case Ssim:
            return when(answers.labelled && task == Task::Picture,
                        row.againstTarget.at(kind == Ssim ? 1 : 0));
        case SiSdr: return when(answers.labelled && task == Task::Waveform, row.againstTarget[0]);
        case TargetMae:
        case TargetRmse:
            return when(answers.labelled && task == Task::Regression,
                        row.againstTarget.at(kind == TargetRmse ? 1 : 0));
        case NeighbourRecall:
            return when(answers.besideFloat && task == Task::Embedding && answers.rows.size() > 2,
                        row.againstFloat[0]);
        case FloatPsnr:
        case FloatSsim:
            return when(answers.besideFloat && task == Task::Picture,
                        row.againstFloat.at(kind == FloatSsim ? 1 : 0));
        case FloatSiSdr:
            return when(answers.besideFloat && task == Task::Waveform, row.againstFloat[0]);
        case Perplexity:
            return when(answers.labelled && task == Task::NextTokens, row.againstTarget[0]);
        case WordErrorRate:
            return when(answers.labelled && task == Task::Transcripts, row.againstTarget[0]);
        case FloatWordErrorRate:
            return when(answers.besideFloat && task == Task::Transcripts, row.againstFloat[0]);
        default: return {};
    }
}

}  // namespace

double scoreOfMean(ScoreKind kind, double mean) {
    if (kind == ScoreKind::Perplexity) return std::exp(mean);
    return kind == ScoreKind::TargetRmse ? std::sqrt(std::max(mean, 0.0)) : mean;
}

std::vector<double> termsOf(const Answers& answers, ScoreKind kind) {
    std::vector<double> terms;
    const bool ofKeywords = kind == ScoreKind::FalseAccepts || kind == ScoreKind::FalseRejects;
    if (ofKeywords && !answers.spotsKeywords) return terms;
    for (const Answer& row : answers.rows) {
        if (const std::optional<double> term = termOf(answers, row, kind)) terms.push_back(*term);
    }
    return terms;
}

double ClassTally::recall() const {
    return percent(correct, labelled);
}

double ClassTally::precision() const {
    return percent(correct, answered);
}

double ClassTally::iou() const {
    return percent(correct, labelled + answered - correct);
}

std::vector<Confusion> confusionOf(const Answers& answers) {
    if (!answers.labelled || !confusesClasses(answers.task)) return {};
    std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t> counts;
    for (const Answer& row : answers.rows) {
        if (!answersWithMasks(answers.task)) ++counts[{row.label, row.answer}];
        for (const Confusion& cell : row.pixels) counts[{cell.label, cell.answer}] += cell.count;
    }
    std::vector<Confusion> cells;
    cells.reserve(counts.size());
    for (const auto& [pair, count] : counts) cells.push_back({pair.first, pair.second, count});
    return cells;
}

void tally(std::span<ClassTally> tallies, std::span<const Confusion> cells, std::int64_t times) {
    for (const Confusion& cell : cells) {
        tallies[cell.label].labelled += times * cell.count;
        if (cell.answer != noClass) tallies[cell.answer].answered += times * cell.count;
        if (cell.answer == cell.label) tallies[cell.label].correct += times * cell.count;
    }
}

std::vector<ClassTally> talliesOf(const Answers& answers) {
    std::vector<ClassTally> tallies(answers.labelled ? answers.classes : 0);
    tally(tallies, confusionOf(answers));
    return tallies;
}

double pixelAccuracyOf(std::span<const ClassTally> tallies) {
    ClassTally all;
    for (const ClassTally& one : tallies) {
        all.labelled += one.labelled;
        all.correct += one.correct;
    }
    return all.recall();
}

double meanPixelAccuracyOf(std::span<const ClassTally> tallies) {
    return meanOver(tallies, &ClassTally::recall);
}

double meanIouOf(std::span<const ClassTally> tallies) {
    return meanOver(tallies, &ClassTally::iou);
}

double presentMeanIouOf(std::span<const ClassTally> tallies) {
    const auto present = std::ranges::count_if(tallies, &ClassTally::occurs);
    if (present == 0) return 0;
    return meanIouOf(tallies) * static_cast<double>(tallies.size()) / static_cast<double>(present);
}

double foregroundIouOf(const Answer& row) {
    std::int64_t both = 0;
    std::int64_t either = 0;
    for (const Confusion& cell : row.pixels) {
        both += cell.label > 0 && cell.answer > 0 ? cell.count : 0;
        either += cell.label > 0 || cell.answer > 0 ? cell.count : 0;
    }
    return percent(both, either);
}

ErrorPlacements placementsOf(const Answers& answers) {
    const std::vector<float> normal = sortedErrors(answers, 0);
    const std::vector<float> anomalous = sortedErrors(answers, 1);
    ErrorPlacements placements;
    if (normal.empty() || anomalous.empty()) return placements;
    for (const Answer& row : answers.rows) {
        if (row.label == 1) {
            placements.anomalous.push_back(shareBelow(normal, row.error));
        } else {
            placements.normal.push_back(1 - shareBelow(anomalous, row.error));
        }
    }
    return placements;
}

std::vector<std::pair<double, double>> rocCurveOf(const Answers& answers) {
    std::map<float, std::array<std::size_t, 2>, std::greater<>> byError;
    std::array<std::size_t, 2> totals{};
    for (const Answer& row : answers.rows) {
        ++byError[row.error].at(row.label == 1 ? 1 : 0);
        ++totals.at(row.label == 1 ? 1 : 0);
    }
    if (totals[0] == 0 || totals[1] == 0) return {};
    std::vector<std::pair<double, double>> curve{{0, 0}};
    std::array<std::size_t, 2> flagged{};
    for (const auto& [error, counts] : byError) {
        flagged = {flagged[0] + counts[0], flagged[1] + counts[1]};
        curve.emplace_back(percent(flagged[0], totals[0]) / 100,
                           percent(flagged[1], totals[1]) / 100);
    }
    return curve;
}

Accuracy accuracyOf(const Answers& answers, std::span<const std::int64_t> topK) {
    Accuracy accuracy{.samples = answers.samples.size(), .own = answers.own};
    const bool masks = answersWithMasks(answers.task);
    if (answers.besideFloat && (masks || answers.task == Task::NextTokens)) {
        accuracy.agreement =
            100 * meanOver<AnsweredSample>(answers.samples, &AnsweredSample::agreement);
    }
    for (const ScoreField& field : scoreFields()) {
        const std::vector<double> terms = termsOf(answers, field.kind);
        if (terms.empty()) continue;
        accuracy.*field.member = scoreOfMean(field.kind, meanOver<double>(terms, std::identity()));
    }
    if (!answers.labelled) return accuracy;
    if (const auto mean = answers.task == Task::Detection ? RankedDetections(answers.rows).mean()
                                                          : std::nullopt) {
        accuracy.map = mean->overThresholds;
        accuracy.map50 = mean->at50;
    }
    if (answersWithClasses(answers.task)) addClassScores(accuracy, answers, topK);
    if (masks) addMaskScores(accuracy, answers);
    if (answers.task == Task::Reconstruction) {
        const std::vector<double> shares = placementsOf(answers).anomalous;
        if (!shares.empty()) accuracy.auc = meanOver<double>(shares, std::identity());
    }
    return accuracy;
}

void addDifferences(Accuracy& accuracy, std::span<const Difference> outputs) {
    for (const Difference& output : outputs) {
        if (output.count == 0) continue;  // float gave nothing finite, which is not "exact"
        accuracy.snrDb = std::min(accuracy.snrDb.value_or(highestSnrDb), output.snrDb());
        accuracy.cosine = std::min(accuracy.cosine.value_or(1), output.cosine());
        accuracy.maxError = std::max(accuracy.maxError.value_or(0), output.maxAbsoluteError);
        accuracy.meanError = std::max(accuracy.meanError.value_or(0), output.meanAbsoluteError());
    }
}

Result<void> addFloatAnswers(Accuracy& accuracy, const Answers& floatAnswers) {
    const Answers answers = LD_TRY(unpackAnswers(accuracy.answers));
    if (answers.model != floatAnswers.model) return fail("the model has changed since that run");
    LD_TRY(requirePaired(answers, floatAnswers));
    accuracy.floatAnswers = pack(floatAnswers);
    if (answersWithClasses(answers.task)) accuracy.agreement = agreementOf(answers, floatAnswers);
    BoxAgreement boxes;
    for (std::size_t i = 0; i < answers.rows.size(); ++i)
        boxes += BoxAgreement::of(answers.rows[i].detections, floatAnswers.rows[i].detections);
    if (boxes.boxes > 0) accuracy.agreement = boxes.percent();
    return {};
}

std::span<const ScoreField> scoreFields() {
    static constexpr auto fields = std::to_array<ScoreField>({
        {ScoreKind::PixelAccuracy, "pixel_accuracy", &Accuracy::pixelAccuracy},
        {ScoreKind::MeanPixelAccuracy, "mean_pixel_accuracy", &Accuracy::meanPixelAccuracy},
        {ScoreKind::MeanIou, "mean_iou", &Accuracy::meanIou},
        {ScoreKind::PresentMeanIou, "present_mean_iou", &Accuracy::presentMeanIou},
        {ScoreKind::AgnosticMeanIou, "class_agnostic_mean_iou", &Accuracy::agnosticMeanIou},
        {ScoreKind::Auc, "auc", &Accuracy::auc},
        {ScoreKind::Map, "map", &Accuracy::map},
        {ScoreKind::Map50, "map50", &Accuracy::map50},
        {ScoreKind::FalseAccepts, "false_accepts", &Accuracy::falseAccepts},
        {ScoreKind::FalseRejects, "false_rejects", &Accuracy::falseRejects},
        {ScoreKind::RecallAt1, "recall_at_1", &Accuracy::recallAt1},
        {ScoreKind::Psnr, "psnr_db", &Accuracy::psnrDb},
        {ScoreKind::Ssim, "ssim", &Accuracy::ssim},
        {ScoreKind::SiSdr, "si_sdr_db", &Accuracy::siSdrDb},
        {ScoreKind::TargetMae, "mae", &Accuracy::targetMae},
        {ScoreKind::TargetRmse, "rmse", &Accuracy::targetRmse},
        {ScoreKind::Perplexity, "perplexity", &Accuracy::perplexity},
        {ScoreKind::WordErrorRate, "word_error_rate", &Accuracy::wordErrorRate},
        {ScoreKind::FloatWordErrorRate, "word_error_rate_to_float", &Accuracy::floatWordErrorRate},
        {ScoreKind::NeighbourRecall, "neighbour_recall", &Accuracy::neighbourRecall},
        {ScoreKind::FloatPsnr, "psnr_to_float_db", &Accuracy::floatPsnrDb},
        {ScoreKind::FloatSsim, "ssim_to_float", &Accuracy::floatSsim},
        {ScoreKind::FloatSiSdr, "si_sdr_to_float_db", &Accuracy::floatSiSdrDb},
        {ScoreKind::Agreement, "agreement", &Accuracy::agreement},
        {ScoreKind::Snr, "snr_db", &Accuracy::snrDb},
        {ScoreKind::Cosine, "cosine", &Accuracy::cosine},
        {ScoreKind::MaxError, "max_absolute_error", &Accuracy::maxError},
        {ScoreKind::MeanError, "mean_absolute_error", &Accuracy::meanError},
        {ScoreKind::Compression, "compression_ratio", &Accuracy::compressionRatio},
    });
    return fields;
}

std::vector<Score> scoresOf(const Accuracy& accuracy) {
    std::map<std::int64_t, double> topK = accuracy.topK;
    if (accuracy.top1) topK[1] = *accuracy.top1;
    if (accuracy.top5) topK[5] = *accuracy.top5;
    std::vector<Score> scores;
    scores.reserve(topK.size());
    for (const auto& [k, value] : topK) {
        scores.push_back({ScoreKind::TopK, fmt::format("top{}", k), value, k});
    }
    for (const auto& [name, value] : accuracy.own) scores.push_back({ScoreKind::Own, name, value});
    for (const ScoreField& field : scoreFields()) {
        const std::optional<double>& value = accuracy.*field.member;
        if (value) scores.push_back({field.kind, std::string(field.key), *value});
    }
    std::ranges::stable_sort(scores, {}, &Score::kind);
    return scores;
}

}  // namespace lowerdeck
