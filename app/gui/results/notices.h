#pragma once

#include <QWidget>

#include "app/gui/recipes/edit_commands.h"
#include "views/diagnosis/problems_panel.h"

namespace lowerdeck::gui {

/// What the user must know before trusting a result: the warnings of the model, the data and the
/// run.
std::vector<views::Problem> warningsOf(const Session& session);

/// Why the vendor's compiler gave no program, unless that is only because it is not installed.
std::optional<views::Problem> vendorProblemOf(const Document& document);

/// The banners above the graph: the last failure, why the recipe does not build or has no program,
/// a tool to install, and warnings that stand for as long as their cause does.
QWidget* makeNotices(Session& session, EditCommands& commands);

}  // namespace lowerdeck::gui
