#pragma once

#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::ethos_u {

const VendorCompiler& vela();

}  // namespace lowerdeck::ethos_u
