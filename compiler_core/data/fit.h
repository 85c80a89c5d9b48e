#pragma once

// How stored values become what the model takes. Each fit is worked out from the first record, and
// the others are held to it.

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

class InputFit {
public:
    static Result<InputFit> find(const Shape& stored, const TensorSpec& input, DataLayout layout);

    /// Fails if the settings are senseless. Returns whether they apply: integer inputs are left
    /// alone, and so are those that lack the channels which mean and std are given for.
    Result<bool> normalizeWith(const Preprocessing& preprocessing);

    /// For a record that is the whole input, at another size.
    void resize(const Shape& shape);

    /// How many records make one call: 1, or the batch size.
    [[nodiscard]] std::size_t recordsPerSample() const { return recordsPerSample_; }
    /// How many rows of the batch one record holds.
    [[nodiscard]] std::int64_t rowsPerRecord() const;
    [[nodiscard]] const std::optional<Message>& layoutWarning() const { return layoutWarning_; }

    /// One record's part of the input, in its type and order.
    [[nodiscard]] Result<Tensor> convert(const Tensor& stored) const;
    /// A picture of any size in the input's order, as a target is, with the input's values.
    [[nodiscard]] Tensor normalizedAlike(const Tensor& picture) const;
    [[nodiscard]] Tensor assemble(std::span<const Bytes> parts) const;

private:
    [[nodiscard]] Tensor normalized(const Tensor& values, std::size_t channelStride) const;

    TensorSpec input_;
    Shape stored_;
    Shape part_;  // the input's shape, with a batch of 1 if a record is a row
    std::size_t recordsPerSample_ = 1;
    bool channelsLast_ = false;
    std::optional<Message> layoutWarning_;

    std::optional<std::size_t> reversedAxis_;  // for BGR
    float scale_ = 1;
    std::vector<float> mean_;  // empty if the values stay as they are
    std::vector<float> std_;
    std::optional<std::size_t> channelAxis_;  // if they differ by channel
};

/// Whether or not the label is made of class numbers.
Result<void> requireFiniteLabel(const Tensor& stored);

class LabelFit {
public:
    /// Nothing if the label is not made of class numbers.
    static std::optional<LabelFit> find(const Tensor& stored, std::int64_t rows);

    /// Or else masks.
    [[nodiscard]] bool holdsClasses() const { return oneHot_ || shape_.size() == 1; }
    /// int64, with axis 0 counting the record's rows.
    [[nodiscard]] Result<Tensor> convert(const Tensor& stored) const;

private:
    Shape stored_;
    Shape shape_;
    bool oneHot_ = false;
};

}  // namespace lowerdeck
