#pragma once

#include "compiler_core/program/contents.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// Of a finished program's method.
MemoryAccount accountOf(const ProgramContents& program, const StoredMethod& method);

/// The same of a plan, whose program has this size; 0 if it has none yet.
MemoryAccount accountOf(const Plan& plan, std::size_t programBytes);

}  // namespace lowerdeck
