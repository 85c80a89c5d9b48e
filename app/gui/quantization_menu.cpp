#include "app/gui/quantization_menu.h"

namespace lowerdeck::gui {

void addQuantizationMenu(QMainWindow& /*window*/, Document& /*document*/, EditCommands& /*edits*/) {
}

}  // namespace lowerdeck::gui
