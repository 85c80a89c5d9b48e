#pragma once

#include "compiler_core/backends/families.h"

namespace lowerdeck::qnn {

TraceReader traceReader();

}  // namespace lowerdeck::qnn
