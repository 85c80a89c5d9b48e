#pragma once

#include "compiler_core/builder/builder.h"

// Programs for microcontrollers.

namespace lowerdeck {

/// `suitedTo` the board of that name, if there is a name.
Result<Recipe> suitedToBoard(Recipe recipe, const std::string& board);

/// Writes model_pte.h, model_config.h, kernels.txt and the harness into `folder`, and returns their
/// paths. Pass what `Builder::finish` gave. With a board, it first refuses what does not fit that.
Result<std::vector<Path>> exportFirmware(const Build& build, const Path& folder,
                                         const std::string& board = {});
Result<std::vector<Path>> exportFirmware(const Program& program, const Path& folder,
                                         const std::string& board, const std::string& method);

/// The names that it may write, for the overwrite guard.
inline std::vector<std::string> firmwareEntries() {
    return {"model.pte", "model_*.h", "kernels.txt", "lowerdeck_*.h", "lowerdeck_*.cpp"};
}

}  // namespace lowerdeck
