#pragma once

#include <QWidget>

#include "app/gui/models/file_commands.h"

namespace lowerdeck::gui {

/// What a tab shows until something is open in it.
QWidget* makeWelcomePage(FileCommands& files);

}  // namespace lowerdeck::gui
