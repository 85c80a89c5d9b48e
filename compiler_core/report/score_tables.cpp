#include "compiler_core/report/score_tables.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/metrics/average_precision.h"

namespace lowerdeck::report {
namespace {

/// The title, and what it means.
std::pair<Text, Text> scoreWords(const Score& score) {
    const Text overAllClasses = tr("The mean over all classes; one that is absent scores 0");
    const Text againstTargets = tr("The mean over the samples, against their targets");
    const Text againstFloat = tr("The mean over the samples, against float");
    switch (score.kind) {
        case ScoreKind::TopK:
            return {tr("Top-%1", score.k),
                    score.k == 1 ? tr("How often the answer is the label")
                                 : tr("How often the label is among the %1 best scores", score.k)};
        case ScoreKind::Map:
            return {tr("mAP"), tr("COCO's mean average precision, at IoUs from 0.5 to 0.95")};
        case ScoreKind::Map50:
            return {tr("mAP at 0.5"), tr("Mean average precision, at an IoU of 0.5")};
        case ScoreKind::RecallAt1:
            return {tr("Recall at 1"), tr("How often the nearest other sample has the same label")};
        case ScoreKind::FalseAccepts:
            return {tr("False accepts"), tr("Of the clips with no keyword, those taken for one")};
        case ScoreKind::FalseRejects:
            return {tr("False rejects"), tr("Of the clips with a keyword, those not taken for it")};
        case ScoreKind::Psnr: return {tr("PSNR"), againstTargets};
        case ScoreKind::Ssim: return {tr("SSIM"), againstTargets};
        case ScoreKind::SiSdr: return {tr("SI-SDR"), againstTargets};
        case ScoreKind::TargetMae:
            return {tr("MAE"), tr("The mean absolute error against the targets")};
        case ScoreKind::TargetRmse:
            return {tr("RMSE"), tr("The root of the mean squared error against the targets")};
        case ScoreKind::Perplexity:
            return {tr("Perplexity"), tr("Of each next token of the text; lower is better")};
        case ScoreKind::WordErrorRate:
            return {tr("Word error rate"),
                    tr("Wrong, missing and extra words, against the transcripts")};
        case ScoreKind::FloatWordErrorRate:
            return {tr("Word errors to float"),
                    tr("Wrong, missing and extra words, against float")};
        case ScoreKind::NeighbourRecall:
            return {tr("Neighbour recall"),
                    tr("How many of a sample's nearest in float are still its nearest")};
        case ScoreKind::FloatPsnr: return {tr("PSNR to float"), againstFloat};
        case ScoreKind::FloatSsim: return {tr("SSIM to float"), againstFloat};
        case ScoreKind::FloatSiSdr: return {tr("SI-SDR to float"), againstFloat};
        case ScoreKind::PixelAccuracy:
            return {tr("Pixel accuracy"), tr("Of all pixels that count")};
        case ScoreKind::MeanPixelAccuracy: return {tr("Mean pixel accuracy"), overAllClasses};
        case ScoreKind::MeanIou: return {tr("Mean IoU"), overAllClasses};
        case ScoreKind::PresentMeanIou:
            return {tr("Mean IoU, present"),
                    tr("The mean over the classes in the labels or the answers")};
        case ScoreKind::AgnosticMeanIou:
            return {tr("Class-agnostic IoU"),
                    tr("The mean over the images, with all classes but 0 taken as one")};
        case ScoreKind::Auc:
            return {tr("AUC"),
                    tr("How often an anomaly is reconstructed worse than a normal sample")};
        case ScoreKind::Own: return {score.key, tr("Printed by your scorer")};
        case ScoreKind::Agreement:
            return {tr("Agreement"),
                    tr("The same classes, boxes or next tokens as the float model's")};
        case ScoreKind::Snr:
            return {tr("SNR"), tr("Against float, of the worst part of an output")};
        case ScoreKind::Cosine:
            return {tr("Cosine"), tr("Against float, of the worst part of an output")};
        case ScoreKind::MaxError: return {tr("Maximum error"), tr("Absolute, against float")};
        case ScoreKind::MeanError: return {tr("Mean error"), tr("Absolute, against float")};
        case ScoreKind::Compression: break;
    }
    return {tr("Compression"), tr("The size of the float weights over that of the program")};
}

/// Without its unit.
Text scoreNumber(const Score& score, double value) {
    if (score.isUpToOne()) return fixed(value, 4);
    if (score.kind == ScoreKind::Cosine) return cosine(value);
    if (score.inDecibels()) return fixed(value, score.kind == ScoreKind::Snr ? 1 : 2);
    return score.inPercent() || score.kind == ScoreKind::Compression ? fixed(value, 2)
                                                                     : number(value);
}

Table precisionTable(const Answers& answers, const Answers* baseline) {
    Table table{.columns = {{tr("Class")},
                            {tr("Objects")},
                            {tr("AP")},
                            {tr("AP at 0.5")},
                            {tr("Change"), {}, tr("In AP")}},
                .sortsByRow = true};
    std::map<std::int32_t, AveragePrecision> before;
    if (baseline != nullptr) before = RankedDetections(baseline->rows).byClass();
    for (const auto& [number, now] : RankedDetections(answers.rows).byClass()) {
        table.add({classText(answers, number), now.objects, percent(now.overThresholds),
                   percent(now.at50),
                   baseline != nullptr
                       ? changeText(Score(), now.overThresholds - before[number].overThresholds)
                       : Text()});
    }
    return table;
}

}  // namespace

Text changeText(const Score& score, double change) {
    return withSign(change, scoreNumber(score, std::abs(change)));
}

Text intervalCell(const ScoreChange& change) {
    if (!change.interval)
        return Text("–").tipped(tr("No interval: too few samples, or not a score by sample"));
    const auto [low, high] = *change.interval;
    return tr("%1 to %2", changeText(change.score, low), changeText(change.score, high))
        .valued(low)
        .tipped(tr("Where the change would lie on other samples like these, with 95% confidence"));
}

Text verdictCell(std::optional<ChangeVerdict> verdict) {
    if (!verdict) return {};
    if (*verdict == ChangeVerdict::WithinNoise)
        return tr("within noise").tipped(tr("Within noise: the interval holds 0"));
    return *verdict == ChangeVerdict::Worse ? tr("▼ worse") : tr("▲ better");
}

Text scoreTitle(const Score& score) {
    const auto [title, meaning] = scoreWords(score);
    return Text(title).tipped(title).tipped(meaning);
}

Text scoreText(const Score& score, double value) {
    if (score.inPercent()) return percent(value);
    if (score.kind == ScoreKind::Snr) return decibels(value);
    if (score.inDecibels()) return tr("%1 dB", fixed(value, 2)).valued(value);
    return list({scoreNumber(score, value), score.kind == ScoreKind::Compression ? "×" : ""}, "")
        .valued(value);
}

Text classText(const Answers& answers, std::int32_t number) {
    if (number == noClass) return tr("no answer");
    if (answers.task == Task::Reconstruction) return number == 0 ? tr("normal") : tr("anomalous");
    const std::string_view name = answers.nameOfClass(number);
    return name.empty() ? tr("class %1", std::to_string(number)) : name;
}

Text scoreSource(const RunResult& result) {
    Text how = result.accuracy->provenance;
    if (!result.simulator.empty()) how = tr("%1 by %2", how, phrase(result.simulator));
    return tr("%1 on %2", how, samples(result.accuracy->samples));
}

Text changedText(const Pairing& pairing) {
    Text changed =
        tr("%1 of %2 answers changed", pairing.changed.size(), pairing.answers.rows.size());
    if (!pairing.answers.labelled || pairing.changed.empty()) return changed;
    return tr("%1: %2 for the worse, %3 for the better", changed, pairing.countWithEffect(-1),
              pairing.countWithEffect(1));
}

Table scoreTable(const Accuracy& accuracy, const Pairing* pairing, Text run, Text baseline) {
    Table table{.columns = {{tr("Score")},
                            {std::move(run)},
                            {std::move(baseline)},
                            {tr("Change")},
                            {tr("95% interval")},
                            {}},
                .sortsByRow = true};
    for (const Score& score : scoresOf(accuracy)) {
        Row& row =
            table.add({scoreTitle(score), scoreText(score, score.value).from(accuracy.provenance)});
        if (pairing == nullptr) continue;
        for (const ScoreChange& change : pairing->scores) {
            if (change.score.kind != score.kind || change.score.key != score.key) continue;
            row.cells.insert(row.cells.end(),
                             {scoreText(score, change.baseline), changeText(score, change.change()),
                              intervalCell(change), verdictCell(change.verdict())});
        }
    }
    return table;
}

Table classTable(const Answers& answers, const Answers* baseline) {
    if (answers.task == Task::Detection) return precisionTable(answers, baseline);
    const bool masks = answersWithMasks(answers.task);
    Table table{.columns = {{tr("Class")},
                            {masks ? tr("Pixels") : tr("Samples")},
                            {tr("Precision")},
                            {tr("Recall")},
                            {tr("IoU")},
                            {tr("Change"), {}, masks ? tr("In IoU") : tr("In recall")}},
                .sortsByRow = true};
    const std::vector<ClassTally> tallies = talliesOf(answers);
    std::vector<ClassTally> before;
    if (baseline != nullptr) before = talliesOf(*baseline);
    before.resize(tallies.size());
    for (std::int32_t number = 0; number < std::ssize(tallies); ++number) {
        const ClassTally& now = tallies[number];
        if (!now.occurs()) continue;
        const double change =
            masks ? now.iou() - before[number].iou() : now.recall() - before[number].recall();
        table.add({classText(answers, number), now.labelled, percent(now.precision()),
                   percent(now.recall()), masks ? percent(now.iou()) : Text(),
                   baseline != nullptr ? changeText(Score(), change) : Text()});
    }
    return table;
}

}  // namespace lowerdeck::report
