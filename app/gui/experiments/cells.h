#pragma once

#include "compiler_core/metrics/run_result.h"
#include "views/values/selection.h"
#include "views/widgets/table.h"

// What the experiments' tables share.

namespace lowerdeck::gui {

using Cell = views::Table::Cell;

Cell countCell(std::size_t count);
Cell percentCell(double percent);
/// Empty for 0, which stands for a size that is not known.
Cell bytesCell(std::size_t bytes);
/// Says so if it is an estimate, or leaves out what a delegate takes.
Cell ramCell(const RunResult& result, std::size_t partitions);
/// With where it came from; empty if there is none.
Cell latencyCell(const RunResult& result);
views::Selection selectionOf(const std::vector<std::string>& origins);

}  // namespace lowerdeck::gui
