#pragma once

#include <map>
#include <span>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// What a model's first output is, judging by its type and the labels' shape.
enum class Task : std::uint8_t {
    ClassScores,  // a row of scores for each label
    Classes,      // the class numbers themselves
    MaskScores,   // [N, classes, H, W] for a mask
    Mask,         // a class number for each pixel
};

/// Fails, with the reason, if such labels say nothing about such an output.
Result<Task> taskOf(const TensorSpec& output, const Shape& label,
                    std::span<const TensorSpec> inputs);

/// Scores outputs one sample at a time, in constant memory.
class Scorer {
public:
    /// Outputs that are equal to the reference get this, which is beyond float32's precision.
    static constexpr double highestSnrDb = 200;
    /// The mask value for pixels that do not count, besides negative ones.
    static constexpr std::int64_t ignoredPixel = 255;

    /// Fails on a label that is not one of the model's classes. Of equal scores the first wins, as
    /// with `argmax`.
    Result<void> addLabelled(Task task, const Tensor& output, const Tensor& label);
    /// `reference` holds the float model's outputs.
    Result<void> addCompared(std::span<const Tensor> outputs, std::span<const Tensor> reference,
                             std::span<const TensorSpec> inputs);

    [[nodiscard]] Accuracy accuracy() const;
    [[nodiscard]] std::vector<Error> warnings() const;

private:
    struct Share {
        std::size_t hits = 0;
        std::size_t total = 0;

        void add(bool hit);
        [[nodiscard]] std::optional<double> percent() const;
    };
    struct Energy {
        double signal = 0;
        double noise = 0;
    };

    Result<void> addScores(const Tensor& output, std::span<const std::int64_t> labels);
    Result<void> addMaskScores(const Tensor& output, std::span<const std::int64_t> labels);
    void addPixel(std::int64_t predicted, std::int64_t label);
    [[nodiscard]] Error outOfRange(std::int64_t label, std::int64_t classes) const;

    std::size_t samples_ = 0;
    std::size_t samplesWithNan_ = 0;
    Share top1_;
    Share top5_;
    Share agreement_;
    Share pixels_;
    std::map<std::int64_t, Share> overlaps_;  // intersection and union, by class
    std::vector<Energy> energies_;            // by output
};

}  // namespace lowerdeck
