#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::xnnpack {

Family family();

}  // namespace lowerdeck::xnnpack
