#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::ethos_u {

Family family();

}  // namespace lowerdeck::ethos_u
