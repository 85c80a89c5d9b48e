#pragma once

#include <QWidget>

#include "compiler_core/boards/board_profile.h"

namespace lowerdeck::gui {

/// Asks for the board's title, chip, clock and memory, or takes them from a board file. False if
/// the user cancels.
bool editBoardProfile(BoardProfile& board, std::string& target, QWidget* parent);

}  // namespace lowerdeck::gui
