#pragma once

#include <optional>
#include <vector>

#include "compiler_core/metrics/intervals.h"
#include "compiler_core/metrics/scores.h"

// A run against a baseline that saw the same samples: the float model, or another run.

namespace lowerdeck {

enum class ChangeVerdict : std::uint8_t { Better, Worse, WithinNoise };

/// "better", "worse" or "within noise".
std::string_view toString(ChangeVerdict verdict);

struct ScoreChange {
    Score score;
    double baseline = 0;
    /// Of the change. There is none for too few samples, or for a score that is not kept by sample.
    std::optional<ConfidenceInterval> interval;

    [[nodiscard]] double change() const { return score.value - baseline; }
    [[nodiscard]] std::optional<ChangeVerdict> verdict() const;
};

/// A row whose answer is not the baseline's.
struct ChangedRow {
    std::size_t row = 0;
    int effect = 0;     // by the label: 1 if it is better now, -1 if worse, or 0
    double pixels = 0;  // the percentage of a small mask, or of the boxes, that differs
};

struct Pairing {
    Answers answers;
    Answers baseline;
    std::vector<ScoreChange> scores;  // those that both have
    /// The worse first, and then the better; masks by how much of them differs.
    std::vector<ChangedRow> changed;

    [[nodiscard]] std::size_t countWithEffect(int effect) const;
};

/// Each fails, with the reason, unless both sides kept answers to the same samples.
Result<Pairing> pairRuns(const Accuracy& run, const Accuracy& baseline);
Result<Pairing> pairWithFloat(const Accuracy& run);

}  // namespace lowerdeck
