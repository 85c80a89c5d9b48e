#pragma once

#include "compiler_core/program/method.h"

namespace lowerdeck {

/// Runs branches in another order, if that lowers the peak of live bytes. Delegate calls keep
/// theirs, and so does all that touches a state.
void orderForMemory(Method& method);

}  // namespace lowerdeck
