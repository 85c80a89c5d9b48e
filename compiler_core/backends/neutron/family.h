#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::neutron {

Family family();

}  // namespace lowerdeck::neutron
