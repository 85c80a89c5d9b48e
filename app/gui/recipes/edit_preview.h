#pragma once

#include "app/gui/recipes/edit_commands.h"
#include "views/graph/graph_view.h"

namespace lowerdeck::gui {

/// While the pointer rests on a toggle, builds what a click would, and shows the difference on a
/// card over the graph and on the nodes. It changes nothing in the document.
void addEditPreview(Document& document, EditCommands& commands, views::GraphView& graph);

}  // namespace lowerdeck::gui
