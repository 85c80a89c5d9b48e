#pragma once

#include "app/workbench/document/document.h"

class QMainWindow;

namespace lowerdeck::gui {

void addQuantizationMenu(QMainWindow& window, Document& document);

}  // namespace lowerdeck::gui
