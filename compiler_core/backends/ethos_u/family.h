#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::ethos_u {

Family family();

/// The value of an option of the recipe's Ethos-U.
std::string optionOf(const Recipe& recipe, std::string_view name);

}  // namespace lowerdeck::ethos_u
