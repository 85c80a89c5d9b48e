#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler_core/base/tensor.h"

namespace lowerdeck::importing {

/// Export follows one side of each branch on a size, and records the conditions as Python, such as
/// "(L['x'].size()[1] % 4) == 0". Throws Refused unless the inputs' shapes are known to meet them.
void checkGuards(const std::vector<std::string>& guards,
                 const std::map<std::string, Shape>& shapes);

}  // namespace lowerdeck::importing
