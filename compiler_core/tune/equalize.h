#pragma once

#include <set>

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/context.h"

namespace lowerdeck {

/// Cross-layer equalization, and the smoothing of outlier channels behind a layer norm: factors
/// that trade range between activations and the weights on either side. For each group of channels
/// it takes those with the least estimated rounding noise, which may be none. Tensors that the user
/// has clipped keep their scale.
Result<Rescalings> equalize(const TuningContext& context, std::span<const Tensors> samples,
                            const Progress& progress, const std::set<Hash>& gates = {},
                            double maxFactor = 16);

}  // namespace lowerdeck
