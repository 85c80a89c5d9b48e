#pragma once

#include "compiler_core/boards/board.h"
#include "compiler_core/report/report.h"

// What firmware and boards answer.

namespace lowerdeck::report {

Report firmwareReport(const std::string& folder, const std::vector<Path>& files);
Report boardsReport(const std::vector<Board>& boards);
/// All that its description says.
Report boardReport(const Board& board);

}  // namespace lowerdeck::report
