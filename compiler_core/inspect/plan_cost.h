#pragma once

#include <optional>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// The estimates of a plan's partitions together. None until a vendor's compiler has given one.
std::optional<CostEstimate> costOf(const Plan& plan);

}  // namespace lowerdeck
