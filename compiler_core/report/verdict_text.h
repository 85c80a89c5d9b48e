#pragma once

#include "compiler_core/builder/build.h"
#include "compiler_core/report/report.h"

// What a build's check and repairs come to. docs/reference/json.md describes the JSON.

namespace lowerdeck::report {

/// "right: 24.1 dB against float, simulated on 16 samples"; nothing if there is no verdict.
Text verdictText(const Build& build);
/// "ranges narrowed: 12, nodes raised: 3"; nothing if there are no repairs.
Text repairsText(const Build& build);
/// A row for each part of each output.
Table partTable(const Verdict& verdict);
/// A row for each raised node.
Table raisedTable(const Build& build);

/// Null if there is none.
Json verdictJson(const Build& build);
Json repairsJson(const Build& build);

}  // namespace lowerdeck::report
