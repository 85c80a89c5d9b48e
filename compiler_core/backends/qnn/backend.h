#pragma once

#include "compiler_core/backends/api/family.h"
#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::qnn {

Family family();
/// Qualcomm's Hexagon Tensor Processor. The recipe's target says which.
const Backend& backend();
/// Has Qualcomm's SDK validate every operator of a partition and then compile it.
const VendorCompiler& sdkCompiler();
TraceReader traceReader();

}  // namespace lowerdeck::qnn
