#pragma once

#include "compiler_core/backends/families.h"

namespace lowerdeck::ethos_u {

Family family();

}  // namespace lowerdeck::ethos_u
