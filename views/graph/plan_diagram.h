#pragma once

#include "views/compiled.h"
#include "views/graph/diagram.h"

namespace lowerdeck::views {

/// A node for everything but the constants, and a cluster for each partition.
Diagram diagramOf(const Compiled& compiled);

}  // namespace lowerdeck::views
