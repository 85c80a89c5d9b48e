#pragma once

#include <optional>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {

/// Of the whole program. None for a target that names no chip, and none while an Ethos-U's plan
/// awaits Vela.
std::optional<CostEstimate> costOf(const Plan& plan);

/// The same cycles on any target and at any stage, for choosing between plans. Never shown.
double roughCycles(const Plan& plan, const Target& target);

}  // namespace lowerdeck
