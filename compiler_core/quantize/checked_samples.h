#pragma once

#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// How a label indexes an output of class scores: element [row][class][pixel] of the output goes
/// with element [row][pixel] of the label.
struct ClassLayout {
    std::int64_t rows = 1;
    std::int64_t classes = 0;
    std::int64_t pixels = 1;
};

/// None unless the output is [rows, classes] or [rows, classes, height, width], or just classes.
std::optional<ClassLayout> classLayoutOf(const TensorType& output);

/// Fails, naming the sample, on a label that is not one of the graph's classes. Labels that have
/// nothing to do with its first output are let through.
Result<Sample> readChecked(DataSet& data, std::size_t index, const Graph& graph);

}  // namespace lowerdeck
