#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler_core/diagnose/executor.h"
#include "compiler_core/metrics/output_errors.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// How far one value of a graph is from a reference, pooled over samples.
struct Gap {
    Difference difference;
    std::optional<double> step;   // of the value's integers, if it has any
    double largestReference = 0;  // in magnitude, of those that are finite

    Result<void> add(const Tensor& actual, const Tensor& reference);
    Gap& operator+=(const Gap& other);
    [[nodiscard]] double snrDb() const { return difference.snrDb(); }
    /// The largest error, to the nearest whole step.
    [[nodiscard]] std::optional<double> steps() const;
};

/// Whether a node's gap to its simulation on the same inputs is more than any order of arithmetic
/// or look-up table explains. docs/reference/checks.md gives the bounds.
bool isBeyondRounding(const Gap& own, const Plan& plan, ValueId id, bool floatIsHalf);

/// Counts the rows or pixels whose class differs.
struct ClassChanges {
    std::size_t changed = 0;
    std::size_t total = 0;

    void add(const Tensor& actual, const Tensor& reference);
    [[nodiscard]] std::optional<double> percent() const;
};

/// How far a model's outputs are from their reference.
struct OutputCost {
    OutputErrors errors;
    Verdict verdict;       // of `errors`
    ClassChanges classes;  // of the first output
    std::size_t samples = 0;
    bool estimated = false;  // then `verdict` is a group's, and this is a share of its noise
    double share = 1;

    Result<void> add(const Outputs& actual, const Outputs& reference);
    /// That of the noisiest part of an output.
    [[nodiscard]] double snrDb() const;
    [[nodiscard]] double scoreDb() const;
    /// Noise over signal, by the score. Those of several layers roughly add up.
    [[nodiscard]] double relativeNoise() const { return noiseAt(scoreDb()); }
};

}  // namespace lowerdeck
