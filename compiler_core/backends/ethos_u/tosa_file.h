#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::ethos_u {

struct TosaFile {
    Bytes bytes;
    std::vector<DelegateOperator> operators;  // one for each of the file's, constants included
    bool hasFloats = false;
    bool hasIntegers = false;
};

/// TOSA 1.0, with the partition's inputs and outputs in their order. Nothing in it depends on the
/// rest of the graph, so an unchanged partition keeps its bytes across edits.
TosaFile writeTosa(const EmitContext& context);

/// Lists the operators of a file that `writeTosa` wrote.
Result<std::vector<SourceOperator>> readSource(const VendorInput& source);

}  // namespace lowerdeck::ethos_u
