#pragma once

#include "app/cli/scripts/script.h"

// The evaluators of aot_arm_compiler.py: --evaluate and --evaluate_config.

namespace lowerdeck::cli {

/// Checks those flags, and has the call calibrate and score as its evaluator does.
Result<void> translateEvaluator(Script& call);

/// Compares the build with the float model, and writes quant_metrics.json among the intermediates.
Result<void> evaluateForArm(Script& call, const Build& build);

}  // namespace lowerdeck::cli
