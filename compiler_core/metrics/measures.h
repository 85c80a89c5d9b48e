#pragma once

#include <array>
#include <span>
#include <vector>

#include "compiler_core/metrics/difference.h"
#include "compiler_core/metrics/task.h"

// How near a picture, a sound or some numbers are to their reference. docs/reference/scores.md
// defines each.

namespace lowerdeck {

/// The range that pictures like this one have: 1, 2, 255, or else its own.
double pictureRangeOf(std::span<const float> values);

/// One row of a batch against its reference. A sound may come in pieces.
class RowMeasure {
public:
    /// `shape` is the output's, and `range` a picture's.
    void add(Task task, std::span<const float> actual, std::span<const float> reference,
             const Shape& shape, double range);
    /// PSNR and SSIM; SI-SDR; or the mean absolute and the mean squared error.
    [[nodiscard]] std::array<float, 2> measures(Task task, double range) const;
    [[nodiscard]] bool isFinite() const { return difference_.notFinite == 0; }

private:
    Difference difference_;
    double sum_ = 0;
    double referenceSum_ = 0;
    double ssim_ = 0;
};

using Embedding = std::vector<float>;

/// For each embedding, the indices of its nearest by cosine, the nearest first. They are ten, or a
/// quarter of a small set, and come from at most 1,000 that are spread over the set.
std::vector<std::vector<std::size_t>> nearestNeighbours(std::vector<Embedding> embeddings);

}  // namespace lowerdeck
