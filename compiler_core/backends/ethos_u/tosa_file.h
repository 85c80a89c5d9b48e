#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::ethos_u {

/// Which operands are read behind an operator that changes nothing, which Vela cannot fuse across.
struct Barriers {
    bool atKnownFaults = true;
    std::vector<std::size_t> more;  // indices into TosaFile::seams, in order
};

/// An operand that another operator computed, and that could have a barrier.
struct Seam {
    std::string_view maker;  // "SLICE"
    std::string_view reader;
    ValueId node = 0;  // of the reader
};

struct TosaFile {
    Bytes bytes;
    std::vector<DelegateOperator> operators;  // one for each of the file's, constants included
    std::vector<Seam> seams;
    bool hasFloats = false;
    bool hasIntegers = false;
};

/// TOSA 1.0, with the partition's inputs and outputs in their order. Nothing in it depends on the
/// rest of the graph, so an unchanged partition keeps its bytes across edits.
TosaFile writeTosa(const EmitContext& context, const Barriers& barriers = {});
/// The same for nodes that are yet to be lowered.
Result<TosaFile> lowerToTosa(const Backend& backend, const Graph& graph, const Partition& partition,
                             const Recipe& recipe, const Barriers& barriers = {});

/// Lists the operators of a file that `writeTosa` wrote.
Result<std::vector<SourceOperator>> readSource(const VendorInput& source);

}  // namespace lowerdeck::ethos_u
