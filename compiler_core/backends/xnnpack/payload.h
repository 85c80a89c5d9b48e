#pragma once

#include "compiler_core/backends/xnnpack/fragment.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck::xnnpack {

inline constexpr std::string_view delegateId = "XnnpackBackend";

inline constexpr std::string_view halfTarget = "xnnpack-fp16";

/// XNNPACK fuses a chain of elementwise operators on int8 into one table, and corrupts its heap
/// when the chain is ten long (seen in ExecuTorch 1.5.1 and 1.6.0). This cuts chains short of that.
void limitChains(Subgraph<Dialect>& subgraph);

/// The call that XnnpackBackend loads, without its inputs.
DelegateCall writePayload(const Subgraph<Dialect>& subgraph, bool floatIsHalf = false);

/// The operators of a serialized XNNPACK graph. Shapes are as XNNPACK sees them, so mostly NHWC.
Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);

/// Appends the events that XNNPACK's profiler may report for one of a node's operators. It may
/// exchange an operator for a faster one, and split a clamp off or a concatenation up.
void expectEvents(std::vector<DelegateOperator>& events, ValueId node, Kind kind,
                  std::size_t inputCount, bool clamps);

}  // namespace lowerdeck::xnnpack
