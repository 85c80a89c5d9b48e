#pragma once

#include "app/workbench/document/session.h"
#include "views/export/report.h"

namespace lowerdeck::gui {

/// The document's build or program with its runs, in the graph's default look. It needs no window.
/// There is none for a trace, or while nothing is built.
std::optional<views::Export> exportOf(const Session& session);

}  // namespace lowerdeck::gui
