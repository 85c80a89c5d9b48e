#pragma once

#include "compiler_core/backends/backend.h"

namespace lowerdeck {

const Backend& xnnpackBackend();

}  // namespace lowerdeck
