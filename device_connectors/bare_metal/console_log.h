#pragma once

#include "compiler_core/boards/board.h"
#include "device_connectors/device.h"

// From a firmware's console to a job's report.

namespace lowerdeck::bare_metal {

/// Appends, and drops the oldest text of a console that never falls silent.
void appendConsole(std::string& log, std::string_view text);

/// The error, with the console's complaints or else its last lines. Cancel stays as it is.
Error withConsole(Error error, std::string_view console, const ConsolePatterns& patterns);

std::chrono::nanoseconds timeOfCycles(std::uint64_t cycles, double clockHz);

/// Adds one run's times, counters and trace. Cycles become a time only if the clock is known.
void addConsoleFigures(JobReport& report, const ConsoleReport& console, const Board& board);

}  // namespace lowerdeck::bare_metal
