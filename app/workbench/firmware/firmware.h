#pragma once

#include "compiler_core/builder/builder.h"

// Programs for microcontrollers.

namespace lowerdeck {

/// Writes model_pte.h, model_config.h, kernels.txt and the harness into `folder`, and returns their
/// paths. Pass what `Builder::finish` gave. It first refuses what does not fit the recipe's board,
/// or with none the device's.
Result<std::vector<Path>> exportFirmware(const Build& build, const Path& folder,
                                         const std::string& deviceBoard = {});
/// Of the recipe, only its board and limits count.
Result<std::vector<Path>> exportFirmware(const Program& program, const Path& folder,
                                         const Recipe& recipe, const std::string& method);

/// The names that it may write, for the overwrite guard.
inline std::vector<std::string> firmwareEntries() {
    return {"model.pte",       "model_*.h",       "kernels.txt",        "lowerdeck_*.h",
            "lowerdeck_*.cpp", "lowerdeck.cmake", "lowerdeck_README.md"};
}

}  // namespace lowerdeck
