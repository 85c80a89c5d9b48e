#pragma once

#include "compiler_core/report/table.h"
#include "views/common/plan_index.h"

namespace lowerdeck::views {

/// A row for each operator and conversion.
report::Table nodeTableOf(const PlanIndex& planIndex, const NodeFigures& figures);

/// For programs to read: the columns' keys, English words and plain numbers. Text that a
/// spreadsheet would take for a formula gets an apostrophe in front.
QByteArray csvOf(const report::Table& table);

}  // namespace lowerdeck::views
