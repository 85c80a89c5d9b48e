#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler_core/metrics/difference.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// How far one value of a graph is from a reference, pooled over samples.
struct Gap {
    Difference difference;
    std::optional<double> step;   // of the value's integers, if it has any
    double largestReference = 0;  // in magnitude, of those that are finite

    Result<void> add(const Tensor& actual, const Tensor& reference);
    [[nodiscard]] double snrDb() const { return difference.snrDb(); }
    /// The largest error, to the nearest whole step.
    [[nodiscard]] std::optional<double> steps() const;
};

/// Whether a node's gap to its simulation on the same inputs is more than any order of arithmetic
/// or look-up table explains. docs/layer-errors.md gives the bounds.
bool isBeyondRounding(const Gap& own, const Plan& plan, ValueId id, bool floatIsHalf);

/// The class that each row or pixel of an output stands for. There are none if it has no classes.
std::vector<std::int64_t> classesOf(const Tensor& output);

/// Counts the rows or pixels whose class differs.
struct ClassChanges {
    std::size_t changed = 0;
    std::size_t total = 0;

    void add(const Tensor& actual, const Tensor& reference);
    [[nodiscard]] std::optional<double> percent() const;
};

}  // namespace lowerdeck
