#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck {

/// What one layer reads on some samples. Both are [rows, groups, width], and their halves come from
/// different samples.
struct LayerInputs {
    Shape shape;
    std::vector<float> quantized;  // in the quantized model
    std::vector<float> exact;      // in the float model
};

/// The integer weights and the bias with which the layer, reading the quantized model's values,
/// comes nearest to the float model's result. In three steps:
///
/// 1. A ridge regression moves the weights against the errors of earlier layers, as far as the two
///    halves of the rows agree about it.
/// 2. The weights are rounded one input at a time, and those still free make up for each error.
/// 3. The bias takes up the mean of what is left.
Result<TunedLayer> solveLayer(const Tensor& weights, const Tensor& bias, WeightFormat format,
                              LayerInputs inputs, const Progress& progress);

}  // namespace lowerdeck
