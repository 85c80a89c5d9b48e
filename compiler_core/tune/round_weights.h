#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/context.h"

namespace lowerdeck {

/// `Coarseness::allowances`, by the layers' keys.
using ErrorAllowances = std::map<Hash, std::vector<float>>;

/// Solves each quantized layer in turn (see `solveLayer`), on what the layers solved before it make
/// of the samples. Early layers, whose tensors are large, see only as many samples as `memory`
/// bytes hold. There must be at least two samples.
Result<TunedLayers> roundWeights(const TuningContext& context, std::span<const Tensors> samples,
                                 const Progress& progress,
                                 std::size_t memory = std::size_t{512} << 20,
                                 const ErrorAllowances& allowances = {});

}  // namespace lowerdeck
