#pragma once

#include <optional>
#include <span>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/data/scene.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// How a model's outputs hold boxes. docs/reference/data.md lists the heads.
struct Detector {
    DetectorHead head = DetectorHead::Yolo;
    ImageSize input;
    std::int64_t rows = 1;  // of the batch
    std::int64_t anchors = 0;
    /// With any background class in front. It is 0 for a head that gives class numbers.
    std::int64_t classes = 0;
    bool anchorsLast = false;  // [values, anchors], as YOLOv8 has them
    std::size_t boxesOutput = 0;
    /// The others with an item for each anchor: scores and perhaps classes, in either order.
    std::vector<std::size_t> otherOutputs;
    std::optional<double> nmsIou;  // with none, the head's usual one
    /// Class numbers may count from 0 or 1. The data's class for each, the way that is not assumed.
    std::vector<std::int64_t> otherClasses;

    /// Whether it has chosen and sorted its boxes itself, so that their places mean nothing.
    [[nodiscard]] bool selects() const { return classes == 0; }
};

/// For a model that is known to be a detector. Fails if its outputs fit no head, or not `head`.
Result<Detector> detectorOf(std::span<const TensorSpec> inputs, std::span<const TensorSpec> outputs,
                            std::optional<DetectorHead> head = {});

/// Only if the shapes alone make it likely.
std::optional<Detector> likelyDetector(std::span<const TensorSpec> inputs,
                                       std::span<const TensorSpec> outputs);

}  // namespace lowerdeck
