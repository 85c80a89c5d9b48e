#pragma once

#include "compiler_core/boards/board.h"
#include "device_connectors/device.h"

// What an export tells the firmware's build, and its author.

namespace lowerdeck::bare_metal {

/// `kernels` are plain names, with commas between them.
std::string cmakeFragment(std::string_view kernels);
std::string firmwareReadme(const ProgramFacts& facts, const Board& board);

}  // namespace lowerdeck::bare_metal
