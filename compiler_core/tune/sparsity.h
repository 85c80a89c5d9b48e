#pragma once

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// Whether two of every four neighbouring input channels have a zero, in a layer's float weights.
bool isTwoOfFour(const Tensor& weights);

}  // namespace lowerdeck
