#pragma once

#include "compiler_core/backends/toolbox.h"
#include "compiler_core/base/places.h"

namespace lowerdeck {

/// This installation's programs, and the vendors' tools in the user's data folder.
Result<Toolbox> findToolbox();

}  // namespace lowerdeck
