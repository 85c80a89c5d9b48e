#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/metrics/answers.h"
#include "compiler_core/metrics/output_errors.h"

namespace lowerdeck {

/// Reads the answers from a program's outputs, one sample at a time. No output is kept.
class Scorer {
public:
    /// The class names also give the number of classes where the output does not.
    Scorer(Task task, bool labelled, std::vector<std::string> classNames = {});

    /// Fails on a label that is not one of the model's classes. Of equal scores the first wins, as
    /// with `argmax`, and scores with a NaN among them give no answer.
    Result<void> add(const CheckedSample& sample, std::span<const Tensor> outputs);
    /// The same, for a run beside the float model, whose outputs go to `floatScorer`.
    Result<void> add(const CheckedSample& sample, std::span<const Tensor> outputs,
                     std::span<const Tensor> floatOutputs, Scorer& floatScorer);

    [[nodiscard]] Answers answers() const;
    /// From the float model, for each part of each output.
    [[nodiscard]] std::vector<Difference> differences() const;
    [[nodiscard]] std::vector<Message> warnings() const;

private:
    Result<void> addClassScores(const Sample& sample, const Tensor& output);
    Result<void> addClasses(const Sample& sample, const Tensor& output);
    Result<void> addReconstruction(const Sample& sample, const Tensor& output);
    void addMasks(const Sample& sample, const Tensor& output);
    void readPixels(const Tensor& output);
    std::vector<std::int32_t> countedPixels(const Sample& sample, std::int64_t classes);
    /// The number of classes, for an output that holds class numbers.
    [[nodiscard]] std::int32_t classLimit() const;
    [[nodiscard]] std::int64_t rowCount(const Sample& sample, const Tensor& output) const;

    Answers answers_;
    std::vector<std::int32_t> latest_;  // the last sample's class for each row or pixel
    OutputErrors errors_;
    std::size_t samplesWithNan_ = 0;
    std::optional<Message> strayPixel_;
};

}  // namespace lowerdeck
