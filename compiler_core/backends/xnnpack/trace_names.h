#pragma once

#include <xnnpack/schema_generated.h>

#include <vector>

#include "compiler_core/program/method.h"

namespace lowerdeck::xnnpack {

/// Appends the events that XNNPACK's profiler may report for one of a node's operators. It may
/// exchange an operator for a faster one, and split a clamp off or a concatenation up.
void expectEvents(std::vector<DelegateOperator>& events, ValueId node, fb_xnnpack::XNodeUnion kind,
                  std::size_t inputCount, bool clamps);

}  // namespace lowerdeck::xnnpack
