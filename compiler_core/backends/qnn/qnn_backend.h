#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// Qualcomm's Hexagon Tensor Processor. The recipe's target says which.
const Backend& qnnBackend();

}  // namespace lowerdeck
