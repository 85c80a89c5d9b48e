#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/quantize/statistics.h"

namespace lowerdeck {

/// Streams the data once through a float graph (see `simplify` in compile.h), and adds to `known` a
/// histogram for each value that has none. Memory does not grow with the number of samples.
Result<Statistics> calibrate(const Graph& graph, DataSet& data, Statistics known = {},
                             const Progress& progress = {});

}  // namespace lowerdeck
