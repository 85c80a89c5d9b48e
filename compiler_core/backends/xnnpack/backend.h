#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::xnnpack {

const Backend& backend();
Family family();

}  // namespace lowerdeck::xnnpack
