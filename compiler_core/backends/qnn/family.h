#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::qnn {

Family family();

}  // namespace lowerdeck::qnn
