#pragma once

#include "compiler_core/backends/api/backend.h"

// The HTP computes floats in fp16, and without infinities.

namespace lowerdeck::qnn {

inline constexpr float largestHalf = 65504;

/// Whether the node adds a mask for softmaxes alone, under which all very low scores are alike.
bool masksSoftmax(const LoweringContext& context);

/// Fails if a float node reads a number that fp16 lacks, as far as the graph itself tells.
Result<void> requireHalfRange(const LoweringContext& context);

}  // namespace lowerdeck::qnn
