#pragma once

#include "compiler_core/builder/build.h"
#include "compiler_core/report/text.h"

namespace lowerdeck::report {

/// For each exported node that still runs, the first node of the plan that computes it.
ValueIds primaryNodes(const Plan& plan);

/// "30 of 31 ops on XNNPACK · 2 partitions", of `primaryNodes`. A finished program has no target.
Text placementText(const Plan& plan, const ValueIds& nodes, const Target* target);
Text placementText(const Build& build);

/// "XNNPACK #1"
std::string partitionName(const Plan& plan, std::size_t partition);

}  // namespace lowerdeck::report
