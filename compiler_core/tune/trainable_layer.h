#pragma once

#include "compiler_core/tune/context.h"

namespace lowerdeck {

/// One layer's weights and bias under Adam. The weights are kept in units of their scale, not yet
/// rounded, and their scales stay as they are.
class TrainableLayer {
public:
    /// It starts from `tuned` if that is not null, and from the float weights otherwise.
    TrainableLayer(const TuningContext& context, LayerPair pair, const TunedLayer* tuned);

    [[nodiscard]] TunedLayer rounded() const;
    /// The gradients are those at the float weights and bias. `step` counts from 1.
    void update(std::span<const float> weights, std::span<const float> bias, double rate,
                std::int64_t step);

    /// All that `update` changes.
    [[nodiscard]] Tensor state() const;
    Result<void> restore(const Tensor& state);

private:
    WeightFormat format_;
    Shape shape_;
    std::vector<float> scales_;
    float biasStep_;             // the unit in which the bias learns
    std::vector<float> values_;  // the weights and then the bias
    std::vector<float> means_;   // of the gradients, and of their squares
    std::vector<float> squares_;
    std::vector<bool> staysZero_;  // empty unless the layer is sparse
};

}  // namespace lowerdeck
