#pragma once

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/quantize/error_amplification.h"
#include "compiler_core/quantize/statistics.h"

namespace lowerdeck {

/// For each singular node, what it makes of rounding its operand, over the range that calibration
/// saw: nothing to mind in 8 bits, Steep if 16 will do, and otherwise Pole.
std::vector<Amplification> judgePoles(const Graph& graph, const Statistics& statistics,
                                      ConstantCache& constants);

}  // namespace lowerdeck
