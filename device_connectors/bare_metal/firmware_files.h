#pragma once

#include "compiler_core/boards/board.h"
#include "device_connectors/device.h"

namespace lowerdeck::bare_metal {

/// Names without their prefix, and values as C spells them.
using Macros = std::vector<std::pair<std::string, std::string>>;

/// Writes what a firmware needs to compile the program in: model.pte, model_pte.h, model_config.h,
/// kernels.txt, the harness's sources, a CMake fragment and a README, all or none. A file that has
/// not changed is left alone, so that the firmware's build stays incremental. Returns the paths.
Result<std::vector<Path>> writeFirmwareFiles(const Path& folder, const Bytes& program,
                                             const ProgramFacts& facts, const Board& board,
                                             const Macros& preprocessing = {});

}  // namespace lowerdeck::bare_metal
