#pragma once

#include "compiler_core/compress/sensitivity.h"
#include "compiler_core/compress/structure.h"

namespace lowerdeck {

/// Float weights of that structure. Each layer from the first that changes on is solved in turn,
/// so that it makes up for those before it.
Result<Replacements> restructure(const Graph& graph, const Structure& structure,
                                 const Sensitivities& sensitivities,
                                 std::span<const Tensors> samples, const Progress& progress);

}  // namespace lowerdeck
