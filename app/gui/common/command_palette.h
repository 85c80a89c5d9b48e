#pragma once

class QMenuBar;

namespace lowerdeck::gui {

/// Lets the user find any command of the menus by typing, and performs it.
void runCommandPalette(QMenuBar& menus);

}  // namespace lowerdeck::gui
