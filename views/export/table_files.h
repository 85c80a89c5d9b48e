#pragma once

#include "views/common/compiled.h"
#include "views/widgets/table.h"

namespace lowerdeck::views {

/// A row for each operator and conversion. Its headings are English and its numbers plain, for
/// programs to read.
Table nodeTableOf(const Compiled& compiled, const NodeFigures& figures);

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
QByteArray csvOf(const Table& table);
QString htmlOf(const Table& table);

}  // namespace lowerdeck::views
