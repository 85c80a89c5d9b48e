#pragma once

#include "app/workbench/tools/vendor_tools.h"
#include "compiler_core/report/report.h"
#include "compiler_core/targets/targets.h"

// What install and list-targets answer.

namespace lowerdeck::report {

Report toolsReport(const std::vector<VendorTool>& tools);
/// The options of each of these; with none, a line for every target.
Report targetsReport(const std::vector<const Target*>& chosen);

}  // namespace lowerdeck::report
