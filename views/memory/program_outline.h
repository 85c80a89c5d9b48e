#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/plan_index.h"
#include "views/models/outline.h"

namespace lowerdeck::views {

/// The instructions of a presented method, with a delegate's operators under its call.
Outline instructionsOf(const PlanIndex& method);

}  // namespace lowerdeck::views
