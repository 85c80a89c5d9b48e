#pragma once

#include "compiler_core/backends/vendor_compiler.h"

namespace lowerdeck::ethos_u {

const VendorCompiler& vela();

}  // namespace lowerdeck::ethos_u
