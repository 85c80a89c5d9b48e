#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/plan_index.h"
#include "views/models/details.h"

// What the inspector says in a vendor's name. A section with nothing to say has no rows.

namespace lowerdeck::views {

Details::Section estimateOf(const Plan& plan);
Details::Section estimateOf(const Plan& plan, const ValueIds& nodes);

/// What the payload of a finished program's delegate states. `presented` shows `method`.
Details::Section factsOf(const StoredMethod& method, const PlanIndex& presented,
                         std::size_t partition);

}  // namespace lowerdeck::views
