#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::ethos_u {

struct TosaFile {
    Bytes bytes;
    std::vector<DelegateOperator> operators;  // one for each of the file's, constants included
    bool hasFloats = false;
    bool hasIntegers = false;
};

/// TOSA 1.0, with the partition's inputs and outputs in their order. Nothing in it depends on the
/// rest of the graph, so an unchanged partition keeps its bytes across edits.
TosaFile writeTosa(const Graph& graph, const Partition& partition,
                   std::span<const Lowered> lowered);

}  // namespace lowerdeck::ethos_u
