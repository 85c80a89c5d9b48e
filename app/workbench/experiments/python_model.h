#pragma once

#include <map>
#include <string>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

struct PythonModel {
    std::string source;  // reads constants.npz beside it, whose arrays each have one row
    std::map<std::string, Tensor> constants;
};

/// A graph without state as a model file of ATen calls. Its int8 values are rounded by PT2E's
/// operators, so every ExecuTorch back end takes it with the same scales and zero points.
PythonModel asPython(const Graph& graph);

}  // namespace lowerdeck
