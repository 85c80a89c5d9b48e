#pragma once

#include "compiler_core/backends/families.h"

namespace lowerdeck::qnn {

Family family();

}  // namespace lowerdeck::qnn
