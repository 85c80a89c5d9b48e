#pragma once

#include <span>
#include <vector>

#include "compiler_core/data/detector.h"

namespace lowerdeck {

/// From this score on a box counts as found, and is drawn.
inline constexpr float confidentScore = 0.3F;
/// Below this, a detection is kept without its box.
inline constexpr float faintScore = 0.1F;

struct Detection {
    Box box;
    float score = 0;
    std::int32_t label = 0;
    // A bit for each of COCO's IoU thresholds, from 0.5 up:
    std::uint16_t hits = 0;     // it found an object
    std::uint16_t ignored = 0;  // it lies on one that does not count

    bool operator==(const Detection&) const = default;
};

using Detections = std::vector<Detection>;

double overlapOf(const Box& first, const Box& second);
double iouOf(const Box& first, const Box& second);

/// For one row of the batch, best first, in the input's pixels, and before NMS.
Result<Detections> candidatesOf(const Detector& detector, std::span<const Tensor> outputs,
                                std::int64_t row, float minScore);

/// What COCO's protocol scores, best first and in the scene's pixels.
Result<Detections> detectionsOf(const Detector& detector, std::span<const Tensor> outputs,
                                std::int64_t row, const Scene& scene);

/// Two answers to one picture, over the confident boxes of both.
struct BoxAgreement {
    std::size_t boxes = 0;
    std::size_t matched = 0;  // the other side has that class there, with an IoU of 0.5
    /// Of each box against its nearest on the other side, from 0 to 1. See
    /// docs/reference/checks.md.
    double error = 0;

    static BoxAgreement of(std::span<const Detection> first, std::span<const Detection> second);
    BoxAgreement& operator+=(const BoxAgreement& other);
    [[nodiscard]] double percent() const;
};

}  // namespace lowerdeck
