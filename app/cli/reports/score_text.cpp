#include <algorithm>

#include "app/cli/reports/score_reports.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/pairing.h"

namespace lowerdeck::cli {

std::string titleOf(const Score& score) {
    switch (score.kind) {
        case ScoreKind::TopK: return fmt::format("top-{}", score.k);
        case ScoreKind::PixelAccuracy: return "pixel accuracy";
        case ScoreKind::MeanPixelAccuracy: return "mean pixel accuracy";
        case ScoreKind::MeanIou: return "mean IoU";
        case ScoreKind::PresentMeanIou: return "mean IoU of the classes that occur";
        case ScoreKind::AgnosticMeanIou: return "class-agnostic mean IoU";
        case ScoreKind::Auc: return "AUC";
        case ScoreKind::Own: return score.key;
        case ScoreKind::Agreement: return "agreement with float";
        case ScoreKind::Snr: return "SNR";
        case ScoreKind::Cosine: return "cosine";
        case ScoreKind::MaxError: return "maximum absolute error";
        case ScoreKind::MeanError: return "mean absolute error";
        case ScoreKind::Compression: return "compression ratio";
    }
    return {};
}

namespace {

std::string numberText(const Score& score, double number) {
    if (score.kind == ScoreKind::Auc) return fmt::format("{:.4f}", number);
    if (score.kind == ScoreKind::Cosine) return fmt::format("{:.6f}", number);
    const bool fixed =
        score.inPercent() || score.kind == ScoreKind::Snr || score.kind == ScoreKind::Compression;
    return fixed ? fmt::format("{:.2f}", number) : fmt::format("{:.5g}", number);
}

}  // namespace

std::string valueText(const Score& score, double value) {
    if (score.inPercent()) return numberText(score, value) + '%';
    return numberText(score, value) + (score.kind == ScoreKind::Snr ? " dB" : "");
}

namespace {

std::string signedText(const Score& score, double change) {
    return (change > 0 ? "+" : "") + numberText(score, change);
}

std::string phraseOf(const Score& score) {
    const std::string value = valueText(score, score.value);
    if (score.kind == ScoreKind::PixelAccuracy) return value + " of pixels";
    if (score.kind == ScoreKind::Agreement) return value + " same top class as the float model";
    if (score.kind != ScoreKind::Snr) return value + ' ' + titleOf(score);
    return score.value >= highestSnrDb ? "outputs equal to the float model's"
                                       : fmt::format("{:.1f} dB SNR against float", score.value);
}

std::string classText(const Answers& answers, std::int32_t number) {
    if (number == noClass) return "none";
    if (answers.task == Task::Reconstruction) return number == 0 ? "normal" : "anomalous";
    const std::string_view name = answers.nameOfClass(number);
    return name.empty() ? std::to_string(number) : std::string(name);
}

std::string classesSection(const Answers& answers) {
    const bool masks = answersWithMasks(answers.task);
    Table table("lrrrr", {"class", masks ? "pixels" : "samples", "recall", "precision", "IoU"});
    const std::vector<ClassTally> tallies = talliesOf(answers);
    for (std::int32_t number = 0; number < std::ssize(tallies); ++number) {
        const ClassTally& tally = tallies[number];
        if (!tally.occurs()) continue;
        table.add({classText(answers, number), std::to_string(tally.labelled),
                   fmt::format("{:.2f}%", tally.recall()),
                   fmt::format("{:.2f}%", tally.precision()),
                   masks ? fmt::format("{:.2f}%", tally.iou()) : ""});
    }
    return table.section("By class");
}

std::string mostConfusedSection(const Answers& answers, std::vector<Confusion> cells) {
    constexpr std::size_t shown = 20;
    std::erase_if(cells, [](const Confusion& cell) { return cell.label == cell.answer; });
    std::ranges::stable_sort(cells, std::greater(), &Confusion::count);
    cells.resize(std::min(cells.size(), shown));
    Table table("llr", {"label", "answer", "count"});
    for (const Confusion& cell : cells) {
        table.add({classText(answers, cell.label), classText(answers, cell.answer),
                   std::to_string(cell.count)});
    }
    return table.section("Most confused (the whole matrix: --json)");
}

std::string confusionSection(const Answers& answers) {
    constexpr std::size_t widest = 21;
    const std::vector<Confusion> cells = confusionOf(answers);
    std::map<std::int32_t, std::size_t> columns;
    for (const Confusion& cell : cells) columns[cell.label] = columns[cell.answer] = 0;
    if (columns.size() > widest) return mostConfusedSection(answers, cells);
    std::vector<std::string> headings{""};
    for (auto& [number, column] : columns) {
        column = headings.size();
        headings.push_back(number == noClass ? "none" : std::to_string(number));
    }
    std::map<std::int32_t, std::vector<std::string>> rows;
    for (const Confusion& cell : cells) {
        auto& row = rows.try_emplace(cell.label, headings.size(), ".").first->second;
        row[columns[cell.answer]] = std::to_string(cell.count);
    }
    Table table('l' + std::string(columns.size(), 'r'), headings);
    for (auto& [label, row] : rows) {
        const std::string name = classText(answers, label);
        row[0] = name == std::to_string(label) ? name : fmt::format("{} {}", label, name);
        table.add(row);
    }
    return table.section("Confusion matrix (a row a label, a column an answer)");
}

std::string changedSection(const Pairing& pairing, const std::string& other, bool whole) {
    constexpr std::size_t few = 8;
    const Answers& answers = pairing.answers;
    const bool masks = answersWithMasks(answers.task);
    const std::size_t shown =
        whole ? pairing.changed.size() : std::min(pairing.changed.size(), few);
    Table table("llllr", {"sample", "label", other, "now", "pixels changed"});
    for (const ChangedRow& changed : std::span(pairing.changed).first(shown)) {
        const std::size_t rows = answers.rowsPerSample();
        std::string name = answers.samples[changed.row / rows].name;
        if (rows > 1) name += fmt::format(", row {}", changed.row % rows);
        const Answer& now = answers.rows[changed.row];
        if (masks) {
            table.add({name, "", "", "", fmt::format("{:.1f}%", changed.pixels)});
        } else {
            table.add({name, answers.labelled ? classText(answers, now.label) : "",
                       classText(answers, pairing.baseline.rows[changed.row].answer),
                       classText(answers, now.answer), ""});
        }
    }
    std::string title =
        fmt::format("Changed answers: {} of {}", pairing.changed.size(), answers.rows.size());
    if (answers.labelled) {
        title += fmt::format(", {} for the worse and {} for the better",
                             pairing.countWithEffect(-1), pairing.countWithEffect(1));
    }
    return table.section(shown < pairing.changed.size() ? title + " (all: --by-class)" : title);
}

std::string pairingSections(const Result<Pairing>& pairing, const std::string& title,
                            const std::string& other, bool whole) {
    if (!pairing) return {};
    Table table("lrrrrl", {"score", "now", other, "change", "95% interval", "verdict"});
    for (const ScoreChange& change : pairing->scores) {
        const Score& score = change.score;
        const std::optional<ConfidenceInterval>& interval = change.interval;
        table.add({titleOf(score), valueText(score, score.value), valueText(score, change.baseline),
                   signedText(score, change.change()),
                   interval ? signedText(score, interval->low) + " to " +
                                  signedText(score, interval->high)
                            : "none",
                   interval ? std::string(toString(*change.verdict())) : ""});
    }
    return table.section(title) + changedSection(*pairing, other, whole);
}

}  // namespace

void addScores(Table& facts, const RunResult& result) {
    const Accuracy& accuracy = *result.accuracy;
    std::map<std::string_view, std::vector<std::string>> lines;
    for (const Score& score : scoresOf(accuracy)) {
        std::string_view line = "accuracy";
        if (score.kind == ScoreKind::MeanPixelAccuracy || score.kind == ScoreKind::PresentMeanIou ||
            score.kind == ScoreKind::AgnosticMeanIou) {
            line = "masks";
        }
        if (score.kind >= ScoreKind::Cosine) line = "against float";
        if (score.kind != ScoreKind::Compression) lines[line].push_back(phraseOf(score));
    }
    const std::string samples = counted(accuracy.samples, "sample");
    const std::string source =
        fmt::format("{}{} on {}", toString(accuracy.provenance),
                    result.simulator.empty() ? "" : " by " + result.simulator, samples);
    if (!lines.contains("accuracy")) {
        facts.add({"accuracy", fmt::format("not scored ({} ran)", samples)});
    }
    for (const auto& [title, phrases] : lines) {
        const std::string_view note = title == "accuracy" ? source : toString(accuracy.provenance);
        facts.add({std::string(title), fmt::format("{} ({})", joined(phrases), note)});
    }
    if (accuracy.compressionRatio) {
        facts.add({"compression", fmt::format("{:.2f}, the float weights' size over the program's",
                                              *accuracy.compressionRatio)});
    }
}

std::string scoreSections(const RunResult& result, bool byClass) {
    const Accuracy& accuracy = *result.accuracy;
    const Result<Answers> answers = unpackAnswers(accuracy.answers);
    if (!answers) return {};
    std::string text;
    if (byClass || answersWithMasks(answers->task)) text += classesSection(*answers);
    if (byClass) text += confusionSection(*answers);
    text += pairingSections(pairWithFloat(accuracy),
                            "Against the float model (measured with LibTorch on the same samples)",
                            "float", byClass);
    if (!result.baseline) return text;
    const std::string title = fmt::format("Against the earlier run ({} on the same samples)",
                                          toString(result.baseline->provenance));
    return text + pairingSections(pairRuns(accuracy, *result.baseline), title, "earlier", byClass);
}

}  // namespace lowerdeck::cli
