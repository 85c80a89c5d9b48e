#pragma once

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Affine int8 parameters that span the range and hold zero exactly.
Quantization int8Parameters(Interval range);

/// A constant node that holds the same values under other parameters, or in float under none.
Node restored(const Node& constant, const std::optional<Quantization>& quantization,
              ConstantCache& cache);

struct QuantizedWeights {
    Node weights;  // symmetric int8, with a scale for each output channel
    Node bias;     // int32, at the input's scale times the weights'
};

/// Weights that the model quantized keep their scales. Any scale is widened until its bias fits.
Result<QuantizedWeights> quantizeWeights(const Node& weights, const Node& bias, float inputScale,
                                         ConstantCache& cache);

}  // namespace lowerdeck
