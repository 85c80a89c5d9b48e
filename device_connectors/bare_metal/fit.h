#pragma once

#include "compiler_core/boards/board.h"
#include "device_connectors/device.h"

// Whether a program suits a microcontroller, before anything is sent.

namespace lowerdeck::bare_metal {

/// Enough for three runs, by estimate.
std::size_t traceBufferFor(const ProgramFacts& facts);

/// How many runs fit into a trace buffer, by estimate. ExecuTorch aborts if one overflows.
std::size_t traceableRuns(const ProgramFacts& facts, std::size_t bufferBytes);

/// What the description says, as a probe's answer.
DeviceInfo infoOf(const Board& board);

/// By the memory account. An empty list and a size of 0 allow everything.
Result<void> requireFit(const ProgramFacts& facts, std::size_t programBytes, const Board& board);

}  // namespace lowerdeck::bare_metal
