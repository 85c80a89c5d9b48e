#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/metrics/answers.h"
#include "compiler_core/metrics/difference.h"
#include "compiler_core/metrics/run_result.h"

// Scores from answers. They are defined in docs/reference/scores.md.

namespace lowerdeck {

/// Of one class, in rows or in pixels. Shares are in percent, and 0 where there is nothing.
struct ClassTally {
    std::int64_t labelled = 0;
    std::int64_t answered = 0;
    std::int64_t correct = 0;

    [[nodiscard]] bool occurs() const { return labelled + answered > 0; }
    [[nodiscard]] double recall() const;
    [[nodiscard]] double precision() const;
    [[nodiscard]] double iou() const;
};

/// The cells that are not empty, by label and then by answer. There are none without labels.
std::vector<Confusion> confusionOf(const Answers& answers);
/// By class number.
std::vector<ClassTally> talliesOf(const Answers& answers);
/// Counts the cells in, or out again if `times` is -1.
void tally(std::span<ClassTally> tallies, std::span<const Confusion> cells, std::int64_t times = 1);

double pixelAccuracyOf(std::span<const ClassTally> tallies);
double meanPixelAccuracyOf(std::span<const ClassTally> tallies);
double meanIouOf(std::span<const ClassTally> tallies);
double presentMeanIouOf(std::span<const ClassTally> tallies);
/// Of all classes but 0 taken as one, in percent.
double foregroundIouOf(const Answer& row);

/// For each row, the share of the other kind's rows that its error tells it from. A tie is half.
struct ErrorPlacements {
    std::vector<double> normal;
    std::vector<double> anomalous;
};
ErrorPlacements placementsOf(const Answers& answers);
/// The corners of the ROC curve, as false and true positive rates, from (0, 0) to (1, 1).
std::vector<std::pair<double, double>> rocCurveOf(const Answers& answers);

/// All scores that follow from the answers alone. `topK` asks for others besides top-1 and top-5.
Accuracy accuracyOf(const Answers& answers, std::span<const std::int64_t> topK = {});
/// Adds SNR, cosine and absolute errors, each of the part where it is worst.
void addDifferences(Accuracy& accuracy, std::span<const Difference> outputs);
/// Keeps the float model's answers with a run that was made without them, and adds the agreement.
Result<void> addFloatAnswers(Accuracy& accuracy, const Answers& floatAnswers);

enum class ScoreKind : std::uint8_t {
    TopK,
    Map,
    Map50,
    RecallAt1,
    FalseAccepts,
    FalseRejects,
    PixelAccuracy,
    MeanPixelAccuracy,
    MeanIou,
    PresentMeanIou,
    AgnosticMeanIou,
    WordErrorRate,
    Auc,
    Perplexity,
    Psnr,
    Ssim,
    SiSdr,
    TargetMae,
    TargetRmse,
    Own,
    Agreement,
    NeighbourRecall,
    FloatWordErrorRate,
    Snr,
    FloatPsnr,
    FloatSsim,
    FloatSiSdr,
    Cosine,
    MaxError,
    MeanError,
    Compression,
};

struct Score {
    ScoreKind kind = ScoreKind::TopK;
    std::string key;  // its name in JSON, or the one that the user's scorer gave it
    double value = 0;
    std::int64_t k = 0;

    [[nodiscard]] bool inPercent() const {
        return kind < ScoreKind::Auc || kind == ScoreKind::Agreement ||
               kind == ScoreKind::NeighbourRecall || kind == ScoreKind::FloatWordErrorRate;
    }
    [[nodiscard]] bool inDecibels() const {
        using enum ScoreKind;
        return isAmong(kind, {Snr, Psnr, SiSdr, FloatPsnr, FloatSiSdr});
    }
    [[nodiscard]] bool isUpToOne() const {
        return isAmong(kind, {ScoreKind::Auc, ScoreKind::Ssim, ScoreKind::FloatSsim});
    }
    [[nodiscard]] bool lowerIsBetter() const {
        using enum ScoreKind;
        return isAmong(kind, {FalseAccepts, FalseRejects, TargetMae, TargetRmse, Perplexity,
                              WordErrorRate, FloatWordErrorRate});
    }
};

/// Those that the run has, the most telling first.
std::vector<Score> scoresOf(const Accuracy& accuracy);

/// The score that a mean of `termsOf` gives.
double scoreOfMean(ScoreKind kind, double mean);
/// What each row adds to a score that follows from a mean over rows. Rows that do not count are
/// left out, and all are for any other score.
std::vector<double> termsOf(const Answers& answers, ScoreKind kind);

/// A score that has a member of its own, besides top-1 and top-5.
struct ScoreField {
    ScoreKind kind;
    std::string_view key;
    std::optional<double> Accuracy::*member;
};
std::span<const ScoreField> scoreFields();

}  // namespace lowerdeck
