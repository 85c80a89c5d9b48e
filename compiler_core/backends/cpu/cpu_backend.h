#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// ExecuTorch's portable kernels, which end every target's list.
const Backend& cpuBackend();

}  // namespace lowerdeck
