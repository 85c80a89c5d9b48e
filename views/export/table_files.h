#pragma once

#include "compiler_core/report/table.h"
#include "views/common/compiled.h"

namespace lowerdeck::views {

/// A row for each operator and conversion.
report::Table nodeTableOf(const Compiled& compiled, const NodeFigures& figures);

/// For programs to read: the columns' keys, English words and plain numbers. Text that a
/// spreadsheet would take for a formula gets an apostrophe in front.
QByteArray csvOf(const report::Table& table);

}  // namespace lowerdeck::views
