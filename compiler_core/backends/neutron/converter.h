#pragma once

#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::neutron {

/// NXP's converter, and the payload that is made of its result.
const VendorCompiler& converter();

}  // namespace lowerdeck::neutron
