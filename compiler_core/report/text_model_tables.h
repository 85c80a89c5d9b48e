#pragma once

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/report/table.h"

namespace lowerdeck::report {

/// A row for each size that was timed.
Table sizeTable(const RunResult& result);
/// "prefill 950 tokens/s · decode 88 tokens/s (measured)", or nothing.
Text ratesText(const RunResult& result);
/// The device's text for each prompt or clip, with float's below it where that differs.
Table generatedTable(const RunResult& result);

}  // namespace lowerdeck::report
