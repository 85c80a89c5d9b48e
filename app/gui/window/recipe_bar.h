#pragma once

#include <QToolBar>

#include "app/gui/recipes/edit_commands.h"

namespace lowerdeck::gui {

struct ToolbarActions {
    QAction* open;
    QAction* undo;
    QAction* redo;
    QAction* options;
    QAction* deploy;
    QAction* devices;
};

/// The toolbar: the settings for the whole model, its data, the device and Deploy; and under
/// them the verdict.
QToolBar* makeRecipeBar(Session& session, EditCommands& commands, const ToolbarActions& actions,
                        QWidget* verdict);

}  // namespace lowerdeck::gui
