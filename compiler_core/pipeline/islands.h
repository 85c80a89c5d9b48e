#pragma once

#include "compiler_core/pipeline/lowering.h"

namespace lowerdeck {

/// The few small nodes at either end of a model that alone keep an NPU's work from being one call,
/// such as those that prepare a mask.
Demotions islands(const TypedGraph& typed, std::span<const Partition> runs, const Target& target);

}  // namespace lowerdeck
