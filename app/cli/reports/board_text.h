#pragma once

#include "app/cli/reports/table.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck::cli {

/// The device's conditions and counters, and what was sent to it.
void addBoard(Table& facts, const RunResult& result);

}  // namespace lowerdeck::cli
