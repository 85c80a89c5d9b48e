#pragma once

#include "compiler_core/ir/model.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {

/// Whether it was exported with quantize and dequantize pairs, which need no calibration.
bool isAlreadyQuantized(const Model& model);

/// The recipe for another target, valid there. A precision that the target lacks becomes the
/// nearest that it has, and options that mean nothing there are dropped. A float model is quantized
/// for a target without float, unless it brings its own quantization.
Recipe withTarget(Recipe recipe, const Target& target, const Model& model);

}  // namespace lowerdeck
