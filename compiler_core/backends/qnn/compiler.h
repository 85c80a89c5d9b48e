#pragma once

#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::qnn {

/// Has Qualcomm's SDK validate every operator of a partition and then compile it.
const VendorCompiler& sdkCompiler();

}  // namespace lowerdeck::qnn
