#pragma once

#include "compiler_core/backends/families.h"

namespace lowerdeck::neutron {

Family family();

}  // namespace lowerdeck::neutron
