#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/compiled.h"
#include "views/models/outline.h"

namespace lowerdeck::views {

/// The instructions of a presented method, with a delegate's operators under its call.
Outline instructionsOf(const Compiled& method);

}  // namespace lowerdeck::views
