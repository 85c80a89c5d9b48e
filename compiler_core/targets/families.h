#pragma once

#include "compiler_core/backends/api/family.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {

std::span<const Family> families();

/// Null for a delegate whose payloads Lowerdeck cannot read.
const PayloadReader* findPayloadReader(std::string_view id);
const SourceReader* findSourceReader(std::string_view extension);
/// Null for a delegate that has none.
const Simulator* findSimulator(std::string_view id);

/// The same for a kernel, by its namespace.
const Simulator* findKernelSimulator(std::string_view kernel);
/// Fails if a firmware with this version of the Cortex-M kernels cannot take the method's calls.
Result<void> requireKernels(const StoredMethod& method, std::string_view version);

/// Empty for a delegate of no family.
DeviceNeeds deviceNeeds(const StoredDelegate& delegate);

// These two pass every family's readers.
Result<ProgramContents> readProgram(const Bytes& file);
Result<TraceSummary> summarize(const std::vector<TraceBlock>& blocks);

}  // namespace lowerdeck
