#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::qnn {

TraceReader traceReader();

}  // namespace lowerdeck::qnn
