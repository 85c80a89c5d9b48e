#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

const Backend& xnnpackBackend();

}  // namespace lowerdeck
