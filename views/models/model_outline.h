#pragma once

#include "views/common/plan_index.h"
#include "views/models/outline.h"

namespace lowerdeck::views {

/// The model's modules and operators. Ticks follow the recipe at once; badges follow the last
/// build, if there is one.
Outline outlineOf(const Model& model, const Recipe& recipe, const PlanIndex* planIndex);

/// Whether the recipe's target has a back end that nodes could be taken from.
bool canDelegate(const Recipe& recipe);

}  // namespace lowerdeck::views
