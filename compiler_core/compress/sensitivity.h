#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/context.h"

namespace lowerdeck {

/// What a layer reads, and how much its errors count.
struct LayerSensitivity {
    /// For each output channel: the noise at the model's outputs, over their signal, from an error
    /// of variance 1 in it.
    Tensor gains;
    Tensor inputCovariance;   // between the channels; empty for a layer in groups
    Tensor outputCovariance;  // likewise, in front of any clamp
    Tensor inputVariances;    // [groups, width]
};

/// By the layers' keys.
using Sensitivities = std::map<Hash, LayerSensitivity>;

/// From the gradients of seeded random sums of the outputs, so with no labels.
Result<Sensitivities> measureSensitivities(const TuningContext& context,
                                           std::span<const Tensors> samples,
                                           const Progress& progress);

}  // namespace lowerdeck
