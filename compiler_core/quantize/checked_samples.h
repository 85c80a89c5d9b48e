#pragma once

#include "compiler_core/data/class_layout.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Fails, naming the sample, on a label that is not one of the graph's classes. Labels that have
/// nothing to do with its first output are let through.
Result<Sample> readChecked(DataSet& data, std::size_t index, const Graph& graph);

}  // namespace lowerdeck
