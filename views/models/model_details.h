#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/plan_index.h"
#include "views/models/details.h"

namespace lowerdeck::views {

/// About the selection, or about the whole model if it is empty. `planIndex` may be null.
Details detailsOf(const Model& model, const Recipe& recipe, const PlanIndex* planIndex,
                  const Selection& selection);

/// The same for a method of a finished program, which has no source and no settings.
Details detailsOf(const StoredMethod& stored, const PlanIndex& method, const Selection& selection);

}  // namespace lowerdeck::views
