#pragma once

#include "device_connectors/runner/plugins/ethos_u/npu/activation.h"
#include "device_connectors/runner/plugins/ethos_u/npu/scaling.h"

namespace lowerdeck::npu {

/// The operation's one scale, as its registers give it.
Scale globalScale(const State& state);
Rounding outputRounding(const State& state);

/// Turns accumulators into the output, a row at a time: bias, scale, zero point and activation.
class OutputStage {
public:
    /// With a `scale`, it stands in for that of the registers, and no accumulators are carried.
    explicit OutputStage(State& state, std::optional<Scale> scale = {});

    /// What a U85's accumulators hold before the operation, or nothing.
    std::span<const std::int64_t> carried(std::int64_t y);
    /// Adds that to `row`.
    void addCarried(std::int64_t y);
    /// Takes `row`, and leaves it changed.
    void finish(std::int64_t y);

    std::int64_t height;
    std::int64_t width;
    std::int64_t depth;
    std::vector<std::int64_t> row;

private:
    void setChannel(std::int64_t channel, std::int64_t bias, const Scale& scale);
    void readScales();
    void scaleRow();
    void store(std::int64_t y);

    State& state_;
    std::optional<FeatureMap> carriedInput_;
    bool carriesAccumulators_ = false;
    bool keepsAccumulators_ = false;
    std::vector<std::int64_t> carried_;
    FeatureMap output_;
    Activation activation_;
    // By channel, each in an array of its own for the vector unit's sake.
    std::vector<std::int64_t> biases_, multipliers_, shifts_, positiveTerms_, negativeTerms_;
};

}  // namespace lowerdeck::npu
