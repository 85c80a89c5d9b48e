#pragma once

#include "compiler_core/memory/uses.h"

namespace lowerdeck {

/// Drops the copies that an address can do: a slice that lies in one piece, and a concatenation
/// whose parts can be written into their places. Then lets each elementwise kernel overwrite an
/// operand that nothing reads later.
void shareMemory(Method& method, const AccessOf& accessOf);

}  // namespace lowerdeck
