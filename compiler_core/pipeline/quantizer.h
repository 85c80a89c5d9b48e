#pragma once

#include <span>

#include "compiler_core/pipeline/placer.h"
#include "compiler_core/quantize/range_source.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// Gives each node the precision that was chosen for it: solves ranges over the whole graph,
/// quantizes constants, and inserts a Convert wherever two neighbours differ. With `integerIo` the
/// program's float inputs and outputs become integers. `tuning` may be null.
Result<TypedGraph> quantize(const Graph& graph, std::span<const Choice> choices,
                            const RangeSource& ranges, const Tuning* tuning, bool integerIo,
                            ConstantCache& constants);

}  // namespace lowerdeck
