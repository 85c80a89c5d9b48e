#pragma once

#include "compiler_core/boards/memory_account.h"

namespace executorch_flatbuffer {
struct ExecutionPlan;
}

namespace lowerdeck {

/// What ExecuTorch's `Method::init` takes of the method pool for a verified method.
RuntimeBytes runtimeBytesOf(const executorch_flatbuffer::ExecutionPlan& method);

}  // namespace lowerdeck
