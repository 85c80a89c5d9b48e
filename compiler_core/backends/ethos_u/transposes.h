#pragma once

#include "compiler_core/backends/api/common.h"

namespace lowerdeck::ethos_u {

/// A U55 swaps the first two of three dimensions in one command, and Vela spells any other
/// transpose as one command for each slice. These are the cheapest such swaps that do a transpose,
/// each with the shape that it sees. There are none if the transpose is best left as it is.
Result<std::vector<Permutation>> transposesOnU55(bool isInt32, const Shape& shape,
                                                 const Shape& order, ConstantCache& constants);

}  // namespace lowerdeck::ethos_u
