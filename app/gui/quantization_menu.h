#pragma once

#include "app/workbench/document/document.h"

class QMainWindow;

namespace lowerdeck::gui {

class EditCommands;

void addQuantizationMenu(QMainWindow& window, Document& document, EditCommands& edits);

}  // namespace lowerdeck::gui
