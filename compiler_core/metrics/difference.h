#pragma once

#include <cstddef>
#include <span>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// Values that are equal to their reference get this, which is beyond float32's precision.
inline constexpr double highestSnrDb = 200;

/// Of two sums of squares, within `highestSnrDb` either way.
double snrDbOf(double signal, double noise);

/// How far values are from their reference, pooled over all that were added.
///
/// Where the reference is not finite, as under an attention mask, nothing is compared. A value that
/// is not finite where the reference is counts as 0, and in `notFinite`.
struct Difference {
    std::size_t count = 0;
    std::size_t notFinite = 0;
    double signal = 0;   // the sum of the reference's squares
    double noise = 0;    // of the errors' squares
    double energy = 0;   // of the values' squares
    double product = 0;  // of each value times its reference
    double absoluteError = 0;
    double maxAbsoluteError = 0;

    /// Both must have the same size.
    void add(std::span<const float> actual, std::span<const float> reference);
    /// Takes any element types, and fails unless the sizes are equal.
    Result<void> add(const Tensor& actual, const Tensor& reference);
    Difference& operator+=(const Difference& other);

    [[nodiscard]] double snrDb() const { return snrDbOf(signal, noise); }
    /// 1 if both sides are all zero, and 0 if only one is.
    [[nodiscard]] double cosine() const;
    [[nodiscard]] double meanAbsoluteError() const;

    bool operator==(const Difference&) const = default;
};

double logSumExp(std::span<const float> logits);

}  // namespace lowerdeck
