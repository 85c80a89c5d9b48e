#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

struct SplitSamples {
    std::vector<Tensors> fitted;
    std::vector<Sample> heldBack;  // every fifth
};

/// As many as memory allows, from all over the set.
Result<SplitSamples> splitSamples(DataSet& data, const Graph& graph, const Progress& progress);

}  // namespace lowerdeck
