#pragma once

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/program/method.h"
#include "compiler_core/recipe/recipe.h"

// Finding and calling NXP's eIQ Neutron SDK.

namespace lowerdeck::neutron {

// The files that a conversion yields.
inline constexpr const char* convertedFile = "_neutron.tflite";
inline constexpr const char* logFile = "_converter.log";
inline constexpr const char* kernelSelectionFile = "_kernel_selection.c";

/// Converts a .tflite file in a child process that works in `folder`. Without an SDK it fails with
/// ErrorKind::MissingTool, and has then started and written nothing.
Result<NamedFiles> convert(std::span<const Bytes> model, const Recipe& recipe, const Toolbox& tools,
                           const Path& folder, const Progress& progress);

}  // namespace lowerdeck::neutron
