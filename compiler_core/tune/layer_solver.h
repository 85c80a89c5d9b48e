#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck {

struct RowsInBothModels {
    std::vector<float> quantized;
    std::vector<float> exact;
};

/// What one layer reads on some samples. The halves of the rows come from different samples.
struct LayerInputs {
    Shape shape;  // of `read`: [rows, groups, width]
    RowsInBothModels read;
    Interval clamp;            // that the result goes through
    RowsInBothModels addends;  // [rows, outputs], if a residual sum comes before the clamp
};

/// How a layer may be rounded more coarsely than its type requires.
struct Coarseness {
    /// For each output channel, the variance of the error that it may have. It gets the fewest
    /// levels that keep to that. With none, it gets all.
    std::span<const float> allowances;
    bool keepsZeros = false;
};

/// The integer weights and the bias with which the layer, reading the quantized model's values,
/// comes nearest to the float model's result. In three steps:
///
/// 1. A ridge regression moves the weights against the errors of earlier layers, as far as the two
///    halves of the rows agree about it.
/// 2. The weights are rounded one input at a time, and those still free make up for each error.
/// 3. The bias takes up the mean of what is left behind the clamp.
Result<TunedLayer> solveLayer(const Tensor& weights, const Tensor& bias, WeightFormat format,
                              LayerInputs inputs, const Progress& progress,
                              const Coarseness& coarseness = {});

}  // namespace lowerdeck
