#include "views/scoring/score_tables.h"

#include <QLocale>
#include <algorithm>

#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

/// The title, and what it means.
std::pair<QString, QString> wordsFor(const Score& score) {
    switch (score.kind) {
        case ScoreKind::TopK:
            return {
                Words::tr("Top-%1").arg(score.k),
                score.k == 1
                    ? Words::tr("How often the answer is the label")
                    : Words::tr("How often the label is among the %1 best scores").arg(score.k)};
        case ScoreKind::PixelAccuracy:
            return {Words::tr("Pixel accuracy"), Words::tr("Of all pixels that count")};
        case ScoreKind::MeanPixelAccuracy:
            return {Words::tr("Mean pixel accuracy"),
                    Words::tr("The mean over all classes; one that is absent scores 0")};
        case ScoreKind::MeanIou:
            return {Words::tr("Mean IoU"),
                    Words::tr("The mean over all classes; one that is absent scores 0")};
        case ScoreKind::PresentMeanIou:
            return {Words::tr("Mean IoU, present"),
                    Words::tr("The mean over the classes in the labels or the answers")};
        case ScoreKind::AgnosticMeanIou:
            return {Words::tr("Class-agnostic IoU"),
                    Words::tr("The mean over the images, with all classes but 0 taken as one")};
        case ScoreKind::Auc:
            return {Words::tr("AUC"),
                    Words::tr("How often an anomaly is reconstructed worse than a normal sample")};
        case ScoreKind::Own: return {text(score.key), Words::tr("Printed by your scorer")};
        case ScoreKind::Agreement:
            return {Words::tr("Agreement"), Words::tr("The same class as the float model's")};
        case ScoreKind::Snr:
            return {Words::tr("SNR"), Words::tr("Against float, of the worst output")};
        case ScoreKind::Cosine:
            return {Words::tr("Cosine"), Words::tr("Against float, of the worst output")};
        case ScoreKind::MaxError:
            return {Words::tr("Maximum error"), Words::tr("Absolute, against float")};
        case ScoreKind::MeanError:
            return {Words::tr("Mean error"), Words::tr("Absolute, against float")};
        case ScoreKind::Compression:
            return {Words::tr("Compression"),
                    Words::tr("The size of the float weights over that of the program")};
    }
    return {};
}

QString figureText(const Score& score, double number) {
    if (score.kind == ScoreKind::Auc) return QLocale().toString(number, 'f', 4);
    if (score.kind == ScoreKind::Cosine) return QLocale().toString(number, 'f', 5);
    const bool fixed =
        score.inPercent() || score.kind == ScoreKind::Snr || score.kind == ScoreKind::Compression;
    return fixed ? QLocale().toString(number, 'f', 2) : numberText(number);
}

QString changeText(const Score& score, double change) {
    if (change == 0) return figureText(score, 0);
    return (change > 0 ? "+" : "−") + figureText(score, std::abs(change));
}

Table::Cell intervalCell(const ScoreChange& change) {
    if (!change.interval) {
        return {"–", {}, Words::tr("No interval: too few samples, or not a score by sample")};
    }
    return {Words::tr("%1 to %2")
                .arg(changeText(change.score, change.interval->low),
                     changeText(change.score, change.interval->high)),
            change.interval->low,
            Words::tr("Where the change would lie on other samples like these, with 95% "
                      "confidence")};
}

Table::Cell verdictCell(const ScoreChange& change) {
    const std::optional<ChangeVerdict> verdict = change.verdict();
    if (!verdict) return {};
    if (*verdict == ChangeVerdict::WithinNoise) {
        return {Words::tr("noise"), {}, Words::tr("Within noise: the interval holds 0")};
    }
    return {*verdict == ChangeVerdict::Worse ? Words::tr("▼ worse") : Words::tr("▲ better")};
}

}  // namespace

QString scoreTitle(const Score& score) {
    return wordsFor(score).first;
}

QString scoreText(const Score& score, double value) {
    if (score.inPercent()) return percentText(value);
    if (score.kind == ScoreKind::Compression) return figureText(score, value) + "×";
    return figureText(score, value) + (score.kind == ScoreKind::Snr ? " dB" : "");
}

Table scoreTable(const Accuracy& accuracy, const Pairing* pairing, const QString& run,
                 const QString& baseline) {
    Table table{.columns = {{Words::tr("Score")}, {run, true}}};
    const bool paired = pairing != nullptr && !pairing->scores.empty();
    if (paired) {
        table.columns.insert(
            table.columns.end(),
            {{baseline, true}, {Words::tr("Change"), true}, {Words::tr("95% interval"), true}, {}});
    }
    for (const Score& score : scoresOf(accuracy)) {
        const auto [title, meaning] = wordsFor(score);
        std::vector<Table::Cell> row{{title, table.rows.size(), title + '\n' + meaning},
                                     {.text = scoreText(score, score.value),
                                      .order = score.value,
                                      .italic = accuracy.provenance != Provenance::Measured}};
        for (const ScoreChange& change : paired ? pairing->scores : std::vector<ScoreChange>()) {
            if (change.score.kind != score.kind || change.score.key != score.key) continue;
            row.push_back({scoreText(score, change.baseline), change.baseline});
            row.push_back({changeText(score, change.change()), change.change()});
            row.push_back(intervalCell(change));
            row.push_back(verdictCell(change));
        }
        row.resize(table.columns.size());
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table classTable(const Answers& answers, const Answers* baseline) {
    const bool masks = answersWithMasks(answers.task);
    Table table{.columns = {{Words::tr("Class")},
                            {masks ? Words::tr("Pixels") : Words::tr("Samples"), true},
                            {Words::tr("Precision"), true},
                            {Words::tr("Recall"), true}}};
    if (masks) table.columns.push_back({Words::tr("IoU"), true});
    if (baseline != nullptr) table.columns.push_back({Words::tr("Change"), true});
    const std::vector<ClassTally> tallies = talliesOf(answers);
    std::vector<ClassTally> before;
    if (baseline != nullptr) before = talliesOf(*baseline);
    before.resize(tallies.size());
    for (std::int32_t number = 0; number < std::ssize(tallies); ++number) {
        const ClassTally& now = tallies[number];
        if (!now.occurs()) continue;
        std::vector<Table::Cell> row{{classText(answers, number), number},
                                     {countText(static_cast<double>(now.labelled)), now.labelled},
                                     {percentText(now.precision()), now.precision()},
                                     {percentText(now.recall()), now.recall()}};
        if (masks) row.push_back({percentText(now.iou()), now.iou()});
        const double change =
            masks ? now.iou() - before[number].iou() : now.recall() - before[number].recall();
        if (baseline != nullptr) {
            row.push_back({changeText(Score(), change), change,
                           masks ? Words::tr("In IoU") : Words::tr("In recall")});
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace lowerdeck::views
