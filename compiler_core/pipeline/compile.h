#pragma once

// The pipeline:
//
//     importModel ─▶ Model ─▶ simplify ─▶ calibrate ─▶ Statistics      slow, done once
//                      └──────── compile(model, statistics, recipe)    pure, milliseconds
//                                   └─▶ Plan ─▶ runVendorCompilers ─▶ link ─▶ Program

#include <stop_token>

#include "compiler_core/ir/model.h"
#include "compiler_core/program/plan.h"
#include "compiler_core/program/program.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/recipe/recipe.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {

/// The float graph in canonical form, which is the one to calibrate. It depends on the recipe only
/// in that a node with settings of its own is not fused into a neighbour, in its rewrites, and in
/// its target's fusions.
Result<Graph> simplify(const Model& model, const Recipe& recipe);

/// Fails with ErrorKind::MissingStatistics if a value needs a range that `statistics` lacks:
/// calibrate the simplified graph and call again. Safe to call from several threads.
Result<Plan> compile(const Model& model, const Statistics& statistics, const Recipe& recipe,
                     const std::stop_token& stop = {});

/// The same for a target that is not in the table; the recipe's own target is ignored.
Result<Plan> compileFor(const Target& target, const Model& model, const Statistics& seen,
                        const Recipe& recipe, const std::stop_token& stop = {});

}  // namespace lowerdeck
