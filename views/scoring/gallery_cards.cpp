#include "views/scoring/gallery_cards.h"

#include <QLocale>
#include <algorithm>
#include <functional>

#include "compiler_core/metrics/average_precision.h"
#include "compiler_core/report/score_tables.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

std::size_t rowsPerSample(const Answers& answers) {
    return std::max<std::size_t>(answers.rowsPerSample(), 1);
}

double percentCorrect(const Answer& row) {
    ClassTally all;
    for (const Confusion& cell : row.pixels) {
        all.labelled += cell.count;
        all.correct += cell.label == cell.answer ? cell.count : 0;
    }
    return all.labelled == 0 ? 100 : all.recall();
}

double snrOf(const Answers& answers, std::size_t row) {
    const AnsweredSample& sample = answers.samples[row / rowsPerSample(answers)];
    return snrDbOf(sample.signal, sample.noise);
}

void addMasks(GalleryCard& card, const Review& review) {
    const Answers& answers = *review.answers;
    const auto add = [&](const QString& title, const Answer& row) {
        card.overlays.push_back({title, row.mask});
        if (!answers.labelled) return;
        card.tip += '\n' + Words::tr("%1: %2 of the pixels are right")
                               .arg(title, percentText(percentCorrect(row), 1));
    };
    const Answer& now = answers.rows[card.row];
    if (answers.labelled) card.overlays.push_back({Words::tr("Label"), now.labelMask});
    if (review.pairing) add(review.baseline, review.pairing->baseline.rows[card.row]);
    add(review.run, now);
}

void addBoxes(GalleryCard& card, const Review& review) {
    const Answers& answers = *review.answers;
    const auto add = [&](const QString& title, BoxOverlay boxes) {
        QStringList names;
        for (const DrawnBox& box : boxes) names << localized(report::classText(answers, box.label));
        names.sort();
        card.tip += '\n' + Words::tr("%1: %2").arg(title, names.isEmpty() ? "–" : names.join(", "));
        card.overlays.push_back({title, {}, std::move(boxes)});
    };
    const Answer& now = answers.rows[card.row];
    card.isLarge = true;
    if (answers.labelled) add(Words::tr("Label"), overlayOf(now.objects, now.input));
    if (review.pairing)
        add(review.baseline, overlayOf(review.pairing->baseline.rows[card.row], answers.labelled));
    add(review.run, overlayOf(now, answers.labelled));
}

/// The first score of a row that is measured against its target.
Score measureOf(const Answers& answers, std::size_t row) {
    ScoreKind kind = ScoreKind::TargetMae;
    if (answers.task == Task::Picture) kind = ScoreKind::Psnr;
    if (answers.task == Task::Waveform) kind = ScoreKind::SiSdr;
    if (answers.task == Task::NextTokens) kind = ScoreKind::Perplexity;
    if (answers.task == Task::Transcripts) kind = ScoreKind::WordErrorRate;
    return {.kind = kind, .value = scoreOfMean(kind, answers.rows[row].againstTarget[0])};
}

void addClasses(GalleryCard& card, const Review& review) {
    const Answers& answers = *review.answers;
    const auto add = [&](const QString& title, const Answer& row) {
        if (row.answer != noClass || answers.task != Task::Reconstruction) {
            card.lines << Words::tr("%1: %2").arg(
                title, localized(report::classText(answers, row.answer)));
        }
        if (answers.task != Task::Reconstruction) return;
        card.tip +=
            '\n' + Words::tr("%1: a mean squared error of %2").arg(title, numberText(row.error));
    };
    const Answer& now = answers.rows[card.row];
    add(review.run, now);
    if (review.pairing) add(review.baseline, review.pairing->baseline.rows[card.row]);
    if (answers.labelled)
        card.lines << Words::tr("Label: %1").arg(localized(report::classText(answers, now.label)));
}

GalleryCard cardOf(const Review& review, std::size_t row) {
    const Answers& answers = *review.answers;
    const std::size_t rows = rowsPerSample(answers);
    QString name = text(answers.samples[row / rows].name);
    if (rows > 1) name = Words::tr("%1, row %2").arg(name, QString::number(row % rows));
    GalleryCard card{.row = row};
    if (answersWithMasks(answers.task)) {
        addMasks(card, review);
    } else if (answers.task == Task::Detection) {
        addBoxes(card, review);
    } else if (answers.givesAnswers()) {
        addClasses(card, review);
    }
    card.tip.prepend((QStringList(name) + card.lines).join('\n'));
    if (card.lines.isEmpty()) card.lines << name;
    if (answers.labelled && isMeasured(answers.task)) {
        const Score score = measureOf(answers, row);
        card.lines << localized(
            report::list({report::scoreTitle(score), report::scoreText(score, score.value)}, " "));
    }
    if (!answers.labelled && answers.besideFloat && answers.task != Task::Transcripts) {
        card.lines << Words::tr("SNR %1 dB").arg(QLocale().toString(snrOf(answers, row), 'f', 1));
    }
    return card;
}

/// The rows for which `weight` has a value, the heaviest first.
GalleryPage pageOf(const Review& review,
                   const std::function<std::optional<double>(std::size_t row)>& weight,
                   std::size_t& count) {
    const Answers& answers = *review.answers;
    std::vector<std::pair<double, std::size_t>> chosen;
    for (std::size_t row = 0; row < answers.samples.size() * rowsPerSample(answers); ++row) {
        if (const std::optional<double> value = weight(row)) chosen.emplace_back(-*value, row);
    }
    count = chosen.size();
    std::ranges::sort(chosen);
    chosen.resize(std::min(count, GalleryPage::maxCards));
    GalleryPage page;
    for (const auto& [order, row] : chosen) page.cards.push_back(cardOf(review, row));
    return page;
}

QString number(std::size_t count) {
    return countText(static_cast<double>(count));
}

GalleryPage captioned(GalleryPage page, std::size_t count, const QString& caption) {
    page.caption =
        count > page.cards.size()
            ? Words::tr("%1; the first %2 are shown").arg(caption, number(page.cards.size()))
            : caption;
    return page;
}

}  // namespace

GalleryPage changedPage(const Review& review) {
    if (!review.pairing) return {};
    const Pairing& pairing = *review.pairing;
    GalleryPage page;
    for (const ChangedRow& changed : pairing.changed) {
        if (page.cards.size() == GalleryPage::maxCards) break;
        page.cards.emplace_back(cardOf(review, changed.row)).effect = changed.effect;
    }
    return captioned(std::move(page), pairing.changed.size(),
                     localized(report::changedText(pairing)));
}

GalleryPage worstPage(const Review& review) {
    const Answers& answers = *review.answers;
    const bool masks = answersWithMasks(answers.task);
    const auto badness = [&](std::size_t index) -> std::optional<double> {
        if (!answers.labelled) {
            return answers.besideFloat ? std::optional(-snrOf(answers, index)) : std::nullopt;
        }
        const Answer& row = answers.rows[index];
        if (masks) return -percentCorrect(row);
        if (isMeasured(answers.task)) {
            const Score score = measureOf(answers, index);
            return score.lowerIsBetter() ? score.value : -score.value;
        }
        if (answers.task == Task::Detection)
            return mistakesIn(row) > 0 ? std::optional<double>(mistakesIn(row)) : std::nullopt;
        return row.answer != row.label ? std::optional<double>(row.rank) : std::nullopt;
    };
    std::size_t count = 0;
    GalleryPage page = pageOf(review, badness, count);
    QString caption = Words::tr("The samples that are furthest from float");
    if (answers.labelled && isMeasured(answers.task)) {
        caption = Words::tr("The samples that are furthest from their targets");
    } else if (answers.labelled && answers.task == Task::Detection) {
        caption = Words::tr("%1 of %2 pictures have missed objects, or false boxes (dotted)")
                      .arg(number(count), number(answers.rows.size()));
    } else if (answers.labelled) {
        caption = masks ? Words::tr("The masks with the fewest right pixels")
                        : Words::tr("%1 of %2 answers are wrong")
                              .arg(number(count), number(answers.rows.size()));
    }
    return captioned(std::move(page), count, caption);
}

GalleryPage cellPage(const Review& review, std::int32_t label, std::int32_t answer) {
    const Answers& answers = *review.answers;
    const auto share = [&](std::size_t index) -> std::optional<double> {
        const Answer& row = answers.rows[index];
        for (const Confusion& cell : row.pixels) {
            if (cell.label == label && cell.answer == answer) return cell.count;
        }
        return row.label == label && row.answer == answer ? std::optional(1.0) : std::nullopt;
    };
    std::size_t count = 0;
    GalleryPage page = pageOf(review, share, count);
    const QString caption = Words::tr("Labelled %1, answered %2: %3")
                                .arg(localized(report::classText(answers, label)),
                                     localized(report::classText(answers, answer)), number(count));
    return captioned(std::move(page), count, caption);
}

}  // namespace lowerdeck::views
