#pragma once

#include "compiler_core/program/memory_plan.h"

namespace lowerdeck {

/// A plan without the method's inputs and outputs, whose memory the application lends. Memory that
/// is lent has one shape and one role, so the method gets a copy where a tensor needs more.
MemoryPlan planAroundSharedBuffers(Method& method);

}  // namespace lowerdeck
