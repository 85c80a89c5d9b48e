#pragma once

#include "compiler_core/data/data_set.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

/// `count` samples that resemble the given ones: images mirrored, shifted and patched together, and
/// other floats blended. The float model answers for each, so they need no labels.
std::unique_ptr<DataSet> variationsOf(std::span<const Tensors> samples, std::size_t count);

}  // namespace lowerdeck
